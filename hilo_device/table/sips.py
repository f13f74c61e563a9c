"""The night's tab: how many sips each person has had, over all of tonight's games."""

from collections.abc import Collection

from hilo_device.table.change import Change
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.state import TableState


def in_game(state: TableState) -> dict[str, int]:
    """The sips from the game in play that count towards the cap. They are not on the tab yet."""
    return logic_in_play(state).sips(state) if state.play else {}


def total(state: TableState, player: str) -> int:
    return state.notes.tab.get(player, 0) + in_game(state).get(player, 0)


def drinkers(state: TableState) -> list[str]:
    return list({**state.notes.tab, **in_game(state)})


def add_game_to_tab(change: Change) -> None:
    tab = change.state.notes.tab
    change.note(tab={**tab, **{p: total(change.state, p) for p in in_game(change.state)}})


def forget(change: Change, players: Collection[str]) -> None:
    """Clear these players' sips, so that their cap starts again."""
    if change.state.play:
        logic_in_play(change.state).forget_sips(change, players)
    notes = change.state.notes
    change.note(
        tab={player: sips for player, sips in notes.tab.items() if player not in players},
        last_sips={player: sip for player, sip in notes.last_sips.items() if player not in players},
        people=tuple(s for s in notes.people if s.id not in players or s.id in notes.points),
    )
