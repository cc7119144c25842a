"""Sending links and files, and taking in pasted ones."""
