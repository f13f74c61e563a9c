"""An upgrade as the running table sees it. The menu and the page share this."""

import os
import socket
import threading
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import IO, NamedTuple

from hilo_device.hal.upgrades import AskRoot, Held, Places, Source, UpgradeResult


class Stage(Enum):
    RECEIVING = auto()
    CHECKING = auto()
    INSTALLING = auto()


class Progress(NamedTuple):
    stage: Stage
    result: UpgradeResult | None = None  # None until the stage has ended


class Upgrades:
    """No method waits, and any thread may call them."""

    def __init__(
        self,
        ask: AskRoot,
        places: Places,
        on_loop: Callable[[Callable[[], None]], None],
        faults: Callable[[], list[str]],
        show_question: Callable[[Held], None],
    ) -> None:
        """`on_loop` runs a function on the loop's thread, and draws the screens again."""
        self._ask, self._places, self._on_loop, self._faults = ask, places, on_loop, faults
        self._show_question = show_question
        self._lock = threading.RLock()
        self.requests = 0  # only a request can change the files that are held
        self._upload: socket.socket | None = None
        self._sent = self._size = 0
        self.progress: Progress | None = None

    def held(self, which: Held) -> str | None:
        return which.version(self._places.store)

    @property
    def busy(self) -> bool:
        """An upload does not count, as its phone may have left."""
        return self.progress in (Progress(Stage.CHECKING), Progress(Stage.INSTALLING))

    def check(self, source: Source) -> None:
        self._start(Stage.CHECKING, {"upgrade": "check", "from": source.name})

    def install(self, held: Held) -> None:
        request = {"upgrade": "install", "held": held.value, "faults": self._faults()}
        self._start(Stage.INSTALLING, request)

    def propose(self, held: Held) -> None:
        """Ask at the table whether to install.

        An upgrade runs as root and the owner's page is not encrypted, so the page never installs.
        """
        self._on_loop(lambda: self._show_question(held))

    def begin_upload(self, size: int) -> None:
        with self._lock:
            if self.busy:
                return
            self.end_upload()
            ours, roots = socket.socketpair()
            ours.setblocking(False)
            request = {"upgrade": "check", "from": Source.PAGE.name, "size": size}
            self._start(Stage.RECEIVING, request, os.fdopen(roots.detach(), "rb"))
            self._upload, self._sent, self._size = ours, 0, size

    def upload(self, start: int, piece: bytes) -> int | None:
        """Pass on as much as root will take now. Returns where to go on from; None to stop."""
        with self._lock:
            if not self._upload:
                return None
            try:
                if start == self._sent:
                    self._sent += self._upload.send(piece)
            except BlockingIOError:
                pass
            except OSError:  # root has refused the file, and its answer will say why
                self._size = 0
            if self._sent < self._size:
                return self._sent
            self.end_upload()
            return None

    def end_upload(self) -> None:
        with self._lock:
            if self._upload:
                self._upload.close()
                self._upload = None
                if self._sent >= self._size and self.progress == Progress(Stage.RECEIVING):
                    self.progress = Progress(Stage.CHECKING)

    def _start(
        self, stage: Stage, request: Mapping[str, object], file: IO[bytes] | None = None
    ) -> None:
        def answered(result: UpgradeResult) -> None:
            with self._lock:
                # An install that has worked goes on until the Pi restarts.
                restarting = stage is Stage.INSTALLING and result is UpgradeResult.DONE
                if number == self.requests and not restarting:
                    self.progress = Progress(stage, result)

        with self._lock:
            if self.busy:
                return
            self.end_upload()
            number = self.requests = self.requests + 1
            self.progress = Progress(stage)
        self._ask(request, lambda result: self._on_loop(lambda: answered(result)), file)
