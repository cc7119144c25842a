"""The one way in, `submit`, and the one way out, `projection`, for calls, fights and tables."""
