from rules import *  # noqa: F403 (the wheel puts that package here instead)
