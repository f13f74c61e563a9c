"""What Hi-Lo-In's scenes share: the game's public view, and bets and chips in words."""

from collections.abc import Mapping

from hilo_device.console.context import Context
from hilo_device.console.scenes.pages import TotalsPage, paged
from hilo_device.console.screens import Faces, signed
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.games.dice.spots import Roll
from hilo_device.games.dice.table import DiceView
from hilo_device.words import say, say_n


def two_of_three() -> tuple[str, str]:
    """A title and a reason for the rule that a player may back only two of Hi, Lo and In."""
    return say("Pick two at most"), say("A bet on all of Hi, Lo and In could never lose.")


def dice_view(context: Context) -> DiceView:
    view = context.view.in_play
    assert isinstance(view, DiceView)
    return view


def roll_of(faces: Faces) -> Roll:
    return Roll((faces[0], faces[1]), faces[2])


def listed(stakes: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        say("{stake} on {spot}", stake=stake, spot=spot_label(spot))
        for spot, stake in stakes.items()
    )


def totals(context: Context) -> list[TotalsPage]:
    game = dice_view(context).game
    rounds = say_n("{count} round", "{count} rounds", game.rounds)
    if not game.chips:
        return paged(say("Chips are on the mat"), (), rounds)
    purses = tuple((context.tag(p), str(purse + game.staked(p))) for p, purse in game.chips.items())
    standings = tuple((context.tag(player), signed(game.standing(player))) for player in game.chips)
    refills = say("Refills are taken off") if game.refills else ""
    if game.banker is None:
        bank = say_n(
            "Bank {bank} after {count} round",
            "Bank {bank} after {count} rounds",
            game.rounds,
            bank=signed(game.bank),
        )
    else:
        bank = rounds if game.over else say("{name} has the bank", name=context.tag(game.banker))
    return [
        *paged(say("Chips"), purses, bank),
        *paged(say("Profit"), standings, refills),
    ]
