"""A table: who has a seat, and what the GM and the players do there."""
