"""Reports a part's fault once when it appears, and once when it clears."""

from hilo_device.hal.events import PartStatus, Post
from hilo_device.hal.faults import Fault, Part


class FaultReporter:
    def __init__(self, part: Part, post: Post) -> None:
        self._part, self._post = part, post
        self.fault: Fault | None = None

    def report(self, fault: Fault | None) -> None:
        if fault != self.fault:
            self.fault = fault
            self._post(PartStatus(self._part, fault))
