"""Build steps that run inside Pyodide, whose bytecode differs from the host’s."""
