"""Phones of the group that were away as a game began, and so lost their seats.

They may sit again with no code. After a short absence they also get their seniority back, so that
the host's place does not stay with someone who joined the group later.
"""

from hilo_device.engine.moves import Opened
from hilo_device.table.change import Change
from hilo_device.table.state import TableState

SHORT_ABSENCE = 10 * 60  # seconds, from the start of the first game that was missed
MOST_LEFT_OUT = 16


def update(change: Change, before: TableState) -> None:
    """Called after every command, once each phone has gained or lost its seat."""
    notes = change.state.notes
    if notes.left_out and notes.phone_code != before.notes.phone_code:
        change.note(left_out={})
        return
    if any(isinstance(move, Opened) for move in change.moves):
        _remember(change, list(before.notes.phones))
    for phone in notes.left_out:
        if phone in notes.phones:
            _welcome_back(change, phone)


def _remember(change: Change, seated: list[str]) -> None:
    state = change.state
    lost = {
        phone: tuple(seated[at + 1 :])
        for at, phone in enumerate(seated)
        if phone not in state.notes.phones
    }
    left_out = dict([*state.notes.left_out.items(), *lost.items()][-MOST_LEFT_OUT:])
    times = {**state.left_out_at, **dict.fromkeys(lost, change.now)}
    change.note(left_out=left_out)
    change.update(left_out_at={phone: at for phone, at in times.items() if phone in left_out})


def _welcome_back(change: Change, phone: str) -> None:
    state, notes = change.state, change.state.notes
    change.note(left_out={p: juniors for p, juniors in notes.left_out.items() if p != phone})
    juniors = [other for other in notes.phones if other in notes.left_out[phone]]
    if not juniors or change.now - state.left_out_at.get(phone, 0.0) > SHORT_ABSENCE:
        return
    order = [other for other in notes.phones if other != phone]
    order.insert(order.index(juniors[0]), phone)
    change.note(phones={each: notes.phones[each] for each in order})
    if any(notes.phones[junior] not in notes.newcomers for junior in juniors):
        change.note(newcomers=tuple(s for s in notes.newcomers if s != notes.phones[phone]))
