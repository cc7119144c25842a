"""What the page knows and stores. Pure Python, tested without a browser."""
