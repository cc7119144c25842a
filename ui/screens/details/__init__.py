"""A finished roll: its result at a glance, and the dialog that has all of it."""
