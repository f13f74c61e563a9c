"""What a repair could not bring back. The database remembers it, for `hilo export`."""

from typing import NamedTuple

from hilo_device.storage.codec import from_json, to_json

MAX_LISTED = 500  # games in one loss
MAX_REMEMBERED = 100  # losses


class Loss(NamedTuple):
    games: tuple[int, ...] = ()  # the numbers of the games that lost moves, up to MAX_LISTED
    total: int = 0  # how many games lost moves
    in_play: bool = False  # the unfinished game lost moves, and so has been ended
    latest: bool = False  # newer games may have been lost with no trace
    notes: bool = False
    kept_as: str = ""  # the damaged file's name, once it has been set aside
    told: bool = False  # the table showed this loss and play went on, so it is not shown again

    @property
    def anything(self) -> bool:
        return bool(self.total or self.latest or self.notes)

    def with_game(self, game: int) -> "Loss":
        if game in self.games:
            return self
        return self._replace(games=(*self.games, game)[:MAX_LISTED], total=self.total + 1)


UNKNOWN = Loss(latest=True, notes=True)


def losses_text(losses: list[Loss]) -> str:
    return to_json([loss._asdict() for loss in losses[-MAX_REMEMBERED:]])


def losses_from(text: str) -> list[Loss]:
    return [Loss(**{**loss, "games": tuple(loss["games"])}) for loss in from_json(text)]


def describe(loss: Loss) -> str:
    """The loss in English, for the log and the command line."""
    lost = []
    if loss.games:
        more = f" and {loss.total - len(loss.games)} more" if loss.total > len(loss.games) else ""
        numbers = ", ".join(map(str, sorted(loss.games)))
        lost.append(f"moves of game{'s' * (loss.total > 1)} {numbers}{more}")
    if loss.latest:
        lost.append("any later moves and games")
    if loss.notes:
        lost.append("some of the table's notes (PIN, settings, tab or records)")
    what = f"Lost: {'; '.join(lost)}." if lost else "Nothing was lost."
    return f"{what} The damaged file is kept as {loss.kept_as}." if loss.kept_as else what
