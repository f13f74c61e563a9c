"""What Hi-Lo's scenes share: the game's public view, and sips and points in words."""

from hilo_device.console.context import Context
from hilo_device.console.scenes.pages import TotalsPage, paged
from hilo_device.games.cards.table import CardsView, Count
from hilo_device.words import say, say_n


def cards_view(context: Context) -> CardsView:
    view = context.view.in_play
    assert isinstance(view, CardsView)
    return view


def owed_text(owed: Count) -> str:
    """Such as "4 sips" or "2 sips +3 pts"."""
    sips = say_n("{count} sip", "{count} sips", owed.sips)
    if owed.sips and owed.points:
        return f"{sips} +" + say_n("{count} pt", "{count} pts", owed.points)
    return sips if owed.sips else say_n("{count} point", "{count} points", owed.points)


def totals(context: Context) -> list[TotalsPage]:
    """Everyone's count, in seat order."""
    view = cards_view(context)
    all_on_points = view.all_on_points and not any(c.sips for c in view.counts.values())

    def total(count: Count) -> str:
        if all_on_points or not count.points:
            return str(sum(count))
        # Translators: one letter marks points, as "p = points" explains.
        points = say("{count}p", count=count.points)
        return f"{count.sips}+{points}" if count.sips else points

    rows = tuple((context.tag(player), total(count)) for player, count in view.counts.items())
    note = (
        ""
        if view.game.over
        else say_n("{count} card left", "{count} cards left", view.game.to_play)
    )
    if all_on_points:
        return paged(say("Points"), rows, note)
    if any(count.points for count in view.counts.values()):
        note = "  ".join((say("p = points"), note)).strip()
    return paged(say("Sips"), rows, note)
