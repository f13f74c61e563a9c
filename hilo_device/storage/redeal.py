"""Takes the hidden card out of a game, so that a copy of it can leave the table."""

from collections.abc import Sequence
from random import SystemRandom

from hilo_device.engine.log import open_play
from hilo_device.engine.moves import Move
from hilo_device.errors import HiloError
from hilo_device.games.cards.moves import Answered, CardPlay, Dealt, Revealed
from hilo_device.games.cards.rules import true_answer
from hilo_device.storage.codec import Entry, encode
from hilo_device.storage.last_game import replay


def redealt(entries: Sequence[Entry]) -> list[Entry]:
    """With each unrevealed card drawn again, from those that fit what was said."""
    moves = replay(entries)[0]
    fresh = list(entries[: len(moves)])  # a move that cannot be replayed might be a deal
    for at, deck in _unrevealed(moves):
        card = SystemRandom().choice(deck)
        fresh[at] = encode(Dealt(card), fresh[at].date, fresh[at].date_is_true)
    if len(replay(fresh)[0]) < len(moves):
        raise HiloError("the hidden card could not be taken out of the game in play")
    return fresh


def _unrevealed(moves: Sequence[Move]) -> list[tuple[int, list[int]]]:
    """Each such deal's place and cards. Undo can bring back one that is no longer in hand."""
    play = open_play(moves[0]) if moves else None
    if not isinstance(play, CardPlay):
        return []
    deals: dict[int, tuple[int, list[int]]] = {}
    for at, move in enumerate(moves[1:], 1):
        before, play = play, play.apply(move)
        if isinstance(move, Dealt):
            possible = before.game.possible
            deals[play.deal_number] = at, [card for card in play.game.unseen if card in possible]
        elif before.hidden is None or before.deal_number not in deals:
            continue
        elif isinstance(move, Answered):
            guess, deck = before.game.guesses[0], deals[before.deal_number][1]
            told = true_answer(guess, before.hidden)
            deck[:] = [card for card in deck if true_answer(guess, card) == told]
        elif isinstance(move, Revealed):
            del deals[before.deal_number]
    return list(deals.values())
