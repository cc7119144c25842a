"""Thin adapters, and the only code that touches the browser."""
