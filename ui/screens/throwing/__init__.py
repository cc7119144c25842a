"""Rolling the dice when a button is tapped, and animating them."""
