"""Sips or points. The nightly cap changes the unit that is shown, never the count."""

from collections.abc import Collection

from hilo_device.games.cards.moves import CardPlay, SipLimit
from hilo_device.table.change import Change
from hilo_device.table.state import TableState


def all_on_points(state: TableState) -> bool:
    cards = state.settings.cards
    unit = state.notes.unit if isinstance(state.play, CardPlay) else None
    return cards.lock_points or (unit or cards.unit) == "points"


def on_points(state: TableState, player: str) -> bool:
    return all_on_points(state) or state.seat(player).bot or player in state.notes.points


def log_limits(change: Change, play: CardPlay) -> None:
    """Log each seat's limit if it has changed, by a setting, a choice or the player's tab."""
    state = change.state
    notes, cap = state.notes, state.settings.cards.nightly_cap
    for player in play.game.players:
        left = max(0, cap - notes.tab.get(player, 0)) if cap else None
        old = play.limits.get(player)
        most = 0 if on_points(state, player) else left
        limit = SipLimit(player, most, old.night if old else notes.night, old.earlier if old else 0)
        if limit != old:
            change.make(limit)


def in_game(state: TableState) -> dict[str, int]:
    """The sips from the game in play that count towards the cap. They are not on the tab yet."""
    return _unforgotten(state.play) if isinstance(state.play, CardPlay) else {}


def total(state: TableState, player: str) -> int:
    return state.notes.tab.get(player, 0) + in_game(state).get(player, 0)


def drinkers(state: TableState) -> list[str]:
    return list({**state.notes.tab, **in_game(state)})


def add_game_to_tab(change: Change, play: CardPlay) -> None:
    tab = dict(change.state.notes.tab)
    for player, sips in _unforgotten(play).items():
        tab[player] = tab.get(player, 0) + sips
    change.note(tab=tab)


def forget(change: Change, players: Collection[str]) -> None:
    """Their cap starts again. In the game in play, each begins a night of their own."""
    play, notes = change.state.play, change.state.notes
    for player, old in play.limits.items() if isinstance(play, CardPlay) else ():
        if player in players:
            change.make(SipLimit(player, old.most, old.night + 1, old.earlier))
    change.note(
        tab={player: sips for player, sips in notes.tab.items() if player not in players},
        last_sips={player: sip for player, sip in notes.last_sips.items() if player not in players},
        people=tuple(s for s in notes.people if s.id not in players or s.id in notes.points),
    )


def _unforgotten(play: CardPlay) -> dict[str, int]:
    sips = {p: play.counted.get((p, limit.night), 0) for p, limit in play.limits.items()}
    return {player: count for player, count in sips.items() if count}
