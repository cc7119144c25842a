"""Scripts for contributors: the benchmark and the pictures."""
