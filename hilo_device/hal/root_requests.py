"""How the table asks for what only root may do. `hilo_device.system.requests` answers.

A request is one JSON message, with any stream passed open, so root never opens a path that the
table names. The answer is one word.
"""

import json
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import IO

SOCKET = Path("/run/hilo-requests.sock")
MAX_SIZE = 4096  # bytes in a message
MAX_FILES = 16
TIMEOUT = 6 * 3600  # seconds; files are made as they are copied, and a Pi Zero is slow


def ask(
    address: Path,
    request: Mapping[str, object],
    answered: Callable[[str], None],
    stream: IO[bytes] | None = None,
) -> None:
    """Returns at once. `answered` is called on another thread, with "" if there was no answer."""

    def exchange() -> str:
        with ExitStack() as opened:
            if stream:
                opened.enter_context(stream)
            root = opened.enter_context(socket.socket(socket.AF_UNIX))
            root.settimeout(TIMEOUT)
            root.connect(str(address))
            descriptors = [stream.fileno()] if stream else []
            socket.send_fds(root, [json.dumps(request).encode()], descriptors)
            return root.recv(MAX_SIZE).decode()

    def run() -> None:
        try:
            answer = exchange()
        except OSError:
            answer = ""
        answered(answer)

    threading.Thread(target=run, name="request", daemon=True).start()
