"""The one screen from which a GM runs a night, with or without a fight or a table."""
