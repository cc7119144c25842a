"""The one error that bad input raises."""


class RollError(ValueError):
    """Input that cannot be rolled. `field` names the culprit, or is empty."""

    def __init__(self, problem: str, field: str = "", label: str = "") -> None:
        super().__init__(f"{field}: {problem}" if field else problem)
        self.problem = problem
        self.field = field
        self.label = label  # the field as a form names it

    @property
    def labelled(self) -> str:
        """The message for someone who sees a form, and no field's name."""
        return f"{self.label}: {self.problem}" if self.label else self.problem


def quoted(text: str) -> str:
    """Someone's input, kept to one short line for a message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:24])
    return f"“{line}…”" if len(text) > 24 else f"“{line}”"
