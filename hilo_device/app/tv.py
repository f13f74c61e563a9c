"""The TV: joins the board's painter to the HDMI socket."""

from hilo_device.console.board import Board
from hilo_device.hal.events import Post
from hilo_device.hal.hdmi import Hdmi, Painter
from hilo_device.hal.ports import Clock, Tv
from hilo_device.settings.model import Settings


class MockTv:
    """Keeps the board that is on show."""

    def __init__(self) -> None:
        self.board = Board("", asleep=True)

    def show(self, board: Board) -> None:
        self.board = board

    def close(self) -> None:
        self.board = Board("", asleep=True)


def open_tv(settings: Settings, clock: Clock, post: Post) -> Tv[Board] | None:
    """The TV, whether or not one is plugged in yet. It animates in real time, not by `clock`."""
    return Hdmi(board_painter, post) if settings.tv.enabled else None


def board_painter(size: tuple[int, int]) -> Painter:
    """Called in the TV's process, so that the table's never imports pygame."""
    from hilo_device.views.tv import BoardPainter

    return BoardPainter(size)
