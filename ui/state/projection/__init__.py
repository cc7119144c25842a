"""The one way out. Every link and message is made here, so this decides what players may know.

They never get a secret step's numbers, a held step, a hidden foe or its dice, a foe's numbers or
vitals, a roll made behind the screen, an outcome that is not shown, or another's private word.
"""
