"""How much of what a Hi-Lo player owes is sips, and how much is points.

Past the nightly cap, or for a player who chose points or is away, it is owed in points.
"""

from collections.abc import Collection
from typing import Any

from hilo_device.games.cards.moves import CardPlay, SipLimit
from hilo_device.games.cards.settings import CardSettings
from hilo_device.settings.model import Settings
from hilo_device.table.change import Change
from hilo_device.table.notes import Unit
from hilo_device.table.state import TableState


def all_on_points(settings: Settings, chosen: Unit | None = None) -> bool:
    """Whether nobody drinks. `chosen` is the unit of the game in play, if there is one."""
    usual = settings.of(CardSettings)
    return usual.lock_points or (chosen or usual.unit) == "points"


def on_points(state: TableState, player: str) -> bool:
    everyone = all_on_points(state.settings, state.notes.unit)
    absent = state.seat(player).bot or player in state.notes.away
    return everyone or absent or player in state.notes.points


def log_limits(change: Change, play: CardPlay) -> None:
    """Log each seat's limit if it has changed, by a setting, a choice or the player's tab."""
    state = change.state
    notes, cap = state.notes, state.settings.of(CardSettings).nightly_cap
    for player in play.game.players:
        left = max(0, cap - notes.tab.get(player, 0)) if cap else None
        old = play.limits.get(player)
        most = 0 if on_points(state, player) else left
        limit = SipLimit(player, most, old.night if old else notes.night, old.earlier if old else 0)
        if limit != old:
            change.make(limit)


def towards_cap(play: CardPlay) -> dict[str, int]:
    """Each player's sips in this game since theirs were last cleared."""
    sips = {p: play.counted.get((p, limit.night), 0) for p, limit in play.limits.items()}
    return {player: count for player, count in sips.items() if count}


def restart_caps(change: Change, play: CardPlay, players: Collection[str]) -> None:
    """Sips are counted by night, so moving a player on to the next night clears theirs."""
    for player, old in play.limits.items():
        if player in players:
            change.make(SipLimit(player, old.most, old.night + 1, old.earlier))


def upgrade_limits(change: Change, play: CardPlay) -> None:
    """Add the limits that formats 1 and 2 did not log."""
    outdated = change.state.notes.outdated
    if not play.limits and play.game.last:
        _count_sips(change, play, outdated.get("ruled-off"))
    if "played-at" in outdated:
        _forget_earlier_nights(change, play)


def _count_sips(change: Change, play: CardPlay, frozen: Any) -> None:
    """Work out how much of each count was sips, which format 1 did not log.

    Its note, `frozen`, has each player's count and sips at the last change of unit or cap.
    """
    state, tab = change.state, dict(change.state.notes.tab)
    for player, count in play.game.drinks.items():
        match frozen.get(player) if isinstance(frozen, dict) else None:
            case [int(earlier), int(drunk)]:
                pass
            case _:
                earlier = drunk = 0
        since = 0 if on_points(state, player) else count - earlier
        if cap := state.settings.of(CardSettings).nightly_cap:
            since = min(since, cap - tab.get(player, 0) - drunk)
        sips = min(count, drunk + max(0, since))
        tab[player] = tab.get(player, 0) + sips
        change.make(SipLimit(player, 0, state.notes.night, earlier=sips))
    change.note(tab=tab)


def _forget_earlier_nights(change: Change, play: CardPlay) -> None:
    """Format 2 left anyone who had quit the game on an old night. Move them to tonight."""
    tonight = change.state.notes.night
    for player, old in play.limits.items():
        if old.night < tonight:
            change.make(SipLimit(player, old.most, tonight, old.earlier))
