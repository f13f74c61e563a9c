"""Who may use the owner's page: whoever scanned the latest code first, for half an hour."""

import os
import threading
from collections.abc import Callable
from random import SystemRandom

from hilo_device.frozen import FrozenStruct
from hilo_device.table.phones import CODE_LETTERS

CODE_LENGTH = 10  # 47 bits; with more, the page's URL might not fit the OLED's QR code
CODE_LASTS = 2 * 60
PAGE_LASTS = 30 * 60


class _Secret(FrozenStruct):
    text: str = ""
    until: float = 0.0

    def matches(self, given: str, now: float) -> bool:
        from hmac import compare_digest  # imported late, to keep start-up quick

        live = bool(self.text) and now < self.until
        return live and given.isascii() and compare_digest(given, self.text)


class OwnerAccess:
    """Nothing is stored, so a restart closes the page. Any thread may call this."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._lock = now, threading.Lock()
        self._code = self._token = _Secret()

    @property
    def code_is_live(self) -> bool:
        return self._now() < self._code.until

    @property
    def seconds_left(self) -> float:
        """Until the owner's page closes; 0 if it is not open."""
        return max(0, self._token.until - self._now())

    def new_code(self) -> str:
        """Any earlier code, and any open page, stops working."""
        code = "".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH))
        with self._lock:
            self._code, self._token = _Secret(code, self._now() + CODE_LASTS), _Secret()
        return code

    def enter(self, code: str) -> str | None:
        """Trade the code for the page's cookie token. None if it is wrong, expired or used."""
        with self._lock:
            if not self._code.matches(code, self._now()):
                return None
            token = _Secret(os.urandom(16).hex(), self._now() + PAGE_LASTS)
            self._code, self._token = _Secret(), token
            return token.text

    def admits(self, token: str) -> bool:
        return self._token.matches(token, self._now())

    def close(self) -> None:
        with self._lock:
            self._code = self._token = _Secret()
