"""The Dicecall command line. The rules are in `dicecall.rules`."""
