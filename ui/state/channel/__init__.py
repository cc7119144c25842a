"""The messages between a table's devices, with no network in it. See docs/protocol.md."""
