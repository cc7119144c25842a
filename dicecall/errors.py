"""The error that a command reports in one line."""


class CommandError(Exception):
    """Something that the user can put right."""
