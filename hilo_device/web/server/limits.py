"""Limits on connections, sizes and rates."""

import time
from collections import OrderedDict

CONNECTIONS, CONNECTIONS_EACH = 256, 96  # in all, and from one address
SOCKETS, SOCKETS_EACH = 48, 24
SOCKETS_A_PHONE = 4
HEADER_BYTES = 8 * 1024
BODY_BYTES = 64 * 1024
MESSAGE_BYTES = 2 * 1024
NESTING = 8  # levels of lists and objects in a message
IDLE_SECONDS = 10  # for a request to arrive whole
SILENT_SECONDS = 20  # before a silent socket is dropped; a page pings every 3 seconds
UNREAD_MESSAGES = 64  # waiting to go to one page, before its socket is closed

# Rates, each as (how many a second, how many in a burst).
REQUESTS = 100, 500  # from one address
MESSAGES = 30, 60  # on one socket
WRONG_CODES = 10 / 60, 10  # from one address
ALL_WRONG_CODES = 30 / 60, 60
MOST_ADDRESSES = 1024  # whose rates are tracked


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, most: float) -> None:
        self._per_second, self._most = per_second, most
        self._left, self._at = most, time.monotonic()

    @property
    def used_up(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left < 1

    def take(self) -> bool:
        if self.used_up:
            return False
        self._left -= 1
        return True


class Allowances:
    """An `Allowance` for each address. The one unheard for longest is forgotten first."""

    def __init__(self, per_second: float, most: float) -> None:
        self._rate = per_second, most
        self._each: OrderedDict[str, Allowance] = OrderedDict()

    def of(self, address: str) -> Allowance:
        allowance = self._each.setdefault(address, Allowance(*self._rate))
        self._each.move_to_end(address)
        if len(self._each) > MOST_ADDRESSES:
            self._each.popitem(last=False)
        return allowance
