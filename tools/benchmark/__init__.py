"""`python -m tools.benchmark` measures Dicecall beside two other pages in one run."""
