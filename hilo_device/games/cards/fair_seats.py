"""A phone keeps to one seat in a game, so that none can see a card and then guess or call it.

Being at a seat when a card is dealt ties a phone to it for the game. Taking the dealer's seat later
in the turn ties it until that card is played, so a wrong tap can be put right. A tie binds while
its seat is in the game. The card itself never changes, so a dealer cannot fish for a better one.
"""

from hilo_device.engine.moves import Opened
from hilo_device.games.cards.moves import CardPlay, Dealt
from hilo_device.table.change import Change
from hilo_device.table.commands import Reason, require
from hilo_device.table.notes import Tie
from hilo_device.table.state import TableState

MOST_TIES = 200  # after which no further phone can sit down


def require_fair(state: TableState, phone: str, seat: str) -> None:
    ties = state.notes.ties
    require(_may_hold(state, phone, seat), Reason.HAD_ANOTHER_SEAT)
    require(len(ties) < MOST_TIES or any(tie.phone == phone for tie in ties), Reason.TABLE_FULL)


def update_ties(change: Change) -> None:
    """After every command."""
    play = change.state.play
    if not isinstance(play, CardPlay) or play.real_deck:
        if change.state.notes.ties:
            change.note(ties=frozenset())
        return
    new_game = any(isinstance(move, Opened) for move in change.moves)
    dealt = any(isinstance(move, Dealt) for move in change.moves)
    played = play.exposed - {play.deal_number}
    ties = {tie for tie in change.state.notes.ties if not new_game and tie.deal not in played}
    change.note(ties=frozenset(ties))
    # Undo can bring back a seat, and its card, after its phone has moved to another.
    phones = {p: s for p, s in change.state.notes.phones.items() if _may_hold(change.state, p, s)}
    for phone, seat in phones.items():
        if dealt:
            ties.add(Tie(phone, seat))
        elif seat == play.game.dealer and Tie(phone, seat) not in ties:
            ties.add(Tie(phone, seat, play.deal_number))
    change.note(phones=phones, ties=frozenset(ties))


def _may_hold(state: TableState, phone: str, seat: str) -> bool:
    others = {tie.seat for tie in state.notes.ties if tie.phone == phone} - {seat}
    return not (state.play and others.intersection(state.play.game.players))
