"""Bundled with the library, so Python runs it first. The page turns collection on again."""

import gc

gc.disable()  # nearly everything that start-up makes is kept, so collecting only costs time
