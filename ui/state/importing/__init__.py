"""Imports a backup in two passes: one that checks the whole file, and one that writes."""
