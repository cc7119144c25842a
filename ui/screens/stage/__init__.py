"""The shared stage: everyone's dice, what came of them, and the feed of all that."""
