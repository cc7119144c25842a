"""The one way out. Every link and message is made here, and only this folder knows what is secret.

Players never get a secret step's numbers, a held step, a hidden foe, a foe's numbers or vitals, the
dice of the GM's rolls in a fight, a secret outcome that is not shown, or another's private word.
"""
