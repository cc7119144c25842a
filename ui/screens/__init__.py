"""One module for each screen, loaded on first use."""
