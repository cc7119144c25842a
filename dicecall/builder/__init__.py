"""Builds the static site from a checkout. A wheel carries the result instead of this."""
