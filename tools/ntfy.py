"""Runs the real ntfy server on loopback, for tests and benchmarks."""

import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNLIMITED = ("--visitor-request-limit-exempt-hosts", "127.0.0.1")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running_ntfy(*options: str, port: int = 0, slow_to_store: bool = False) -> Iterator[str]:
    if not (program := shutil.which("ntfy")):
        raise RuntimeError("ntfy is not on PATH. conda-forge has it.")
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "server.yml"  # in place of the machine's own
        # Its cache in memory would end a stream that opens while a message is being stored.
        options_in_file = [
            f"cache-file: {folder}/cache.db",
            "cache-startup-queries: pragma journal_mode = WAL; pragma synchronous = off;",
        ]
        if slow_to_store:  # as on ntfy.sh, a while after the message is passed on
            options_in_file += ["cache-batch-size: 150", "cache-batch-timeout: 1500ms"]
        config.write_text("\n".join(options_in_file))
        command = [program, "serve", "--config", str(config), "--listen-http", f"127.0.0.1:{port}"]
        with subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) as server:
            try:
                while server.poll() is None:
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.05)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.kill()
