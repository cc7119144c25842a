"""The form that sets up a roll, wherever one is made."""
