"""Takes the secrets out of an unfinished game, so that a copy of it can leave the table."""

from collections.abc import Sequence

from hilo_device.engine.log import log_of
from hilo_device.errors import HiloError
from hilo_device.storage.codec import Entry, encode
from hilo_device.storage.last_game import replay


def redealt(entries: Sequence[Entry]) -> list[Entry]:
    """The same game, with each secret that has not been revealed drawn again."""
    moves, play = replay(entries)
    if play is None:
        return []
    fresh = list(entries[: len(moves)])  # drop what cannot be replayed, as it might hold a secret
    for at, move in log_of(play.kind).replace_secrets(moves).items():
        fresh[at] = encode(move, fresh[at].date, fresh[at].date_is_true)
    if len(replay(fresh)[0]) < len(moves):
        raise HiloError("the hidden card could not be taken out of the game in play")
    return fresh
