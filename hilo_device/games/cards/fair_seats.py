"""A phone keeps to one seat in a game, so that none can see a card and then guess or call it.

Being at a seat when a card is dealt ties a phone to it for the game. Taking the dealer's seat later
in the turn ties it until that card is played, so a wrong tap can be put right. A tie binds while
its seat is in the game. The card itself never changes, so a dealer cannot fish for a better one.
"""

from hilo_device.engine.moves import Joined
from hilo_device.games.cards.moves import CardPlay, Dealt
from hilo_device.table.change import Change
from hilo_device.table.commands import BaseReason, Reason, require
from hilo_device.table.notes import Tie
from hilo_device.table.notices import Happening
from hilo_device.table.state import TableState
from hilo_device.words import lazy_text

MOST_TIES = 200  # limits what is stored; beyond it, no new phone can take a seat in this game


class SeatReason(BaseReason):
    HAD_ANOTHER_SEAT = lazy_text("Not this phone's seat")


def require_fair(state: TableState, phone: str, seat: str) -> None:
    ties = state.notes.ties
    require(_may_hold(state, phone, seat), SeatReason.HAD_ANOTHER_SEAT)
    require(len(ties) < MOST_TIES or any(tie.phone == phone for tie in ties), Reason.TABLE_FULL)


def update_ties(change: Change, play: CardPlay) -> None:
    """Called after every command. With a real deck no phone sees the card, so none is tied."""
    if play.real_deck:
        return
    dealt = any(isinstance(move, Dealt) for move in change.moves)
    played = play.exposed - {play.deal_number}
    ties = {tie for tie in change.state.notes.ties if tie.deal not in played}
    change.note(ties=frozenset(ties))
    # Undo can bring back a seat that had left. A phone that is tied to that seat may know its
    # card, so it loses any other seat that it has taken since. A seat that joins again brings
    # back no card, so nobody can unseat a phone by sitting under its old name.
    joined = {move.player for move in change.moves if isinstance(move, Joined)}
    # A game stored by an older release has players, but no seats until start-up gives them.
    before = change.before
    seated = before.play.game.players if before.play else [seat.id for seat in before.seats]
    back = set(play.game.players) - joined - set(seated)
    phones = dict(change.state.notes.phones)
    for tie in sorted(ties):
        if tie.seat in back and phones.get(tie.phone) not in (None, tie.seat):
            change.tell(Happening.SEAT_FREED, phones.pop(tie.phone))
    for phone, seat in phones.items():
        if dealt:
            ties.add(Tie(phone, seat))
        elif seat == play.game.dealer and Tie(phone, seat) not in ties:
            ties.add(Tie(phone, seat, play.deal_number))
    change.note(phones=phones, ties=frozenset(ties))


def _may_hold(state: TableState, phone: str, seat: str) -> bool:
    others = {tie.seat for tie in state.notes.ties if tie.phone == phone} - {seat}
    return not (state.play and others.intersection(state.play.game.players))
