"""Hi-Lo on phones: the commands that a page may send, and the view that it is sent."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, ClassVar

from msgspec import Meta

from hilo_device.games.cards import commands as c
from hilo_device.games.cards.advice import coach_guess, hit_chance
from hilo_device.games.cards.rules import RANKS, CardGame
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.cards.table import CardsView, FreshCard, nobody_drinks, secrets_of
from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.views import SeatView
from hilo_device.texts.seats import suit_of
from hilo_device.web.game_page import GamePage, PageCommand, Sender
from hilo_device.web.questions import Shown

Rank = Annotated[int, Meta(ge=RANKS[0], le=RANKS[-1])]


class _Guess(PageCommand, frozen=True):
    rank: Rank

    def for_table(self, sender: Sender) -> Command:
        return c.Guess(self.rank)


class _Call(PageCommand, frozen=True):
    rank: Rank

    def for_table(self, sender: Sender) -> Command:
        return c.CallCard(self.rank)


class _Answer(PageCommand, frozen=True):
    said: c.Said

    def for_table(self, sender: Sender) -> Command:
        return c.Answer(self.said)


class _Show(PageCommand, frozen=True):
    rank: Rank

    def for_table(self, sender: Sender) -> Command:
        return c.ShowCard(self.rank)


class _Redraw(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return c.RestartTurn()


class _PlayOn(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return c.PlayOn()


class _Concede(PageCommand, frozen=True):
    mercy: bool

    def for_table(self, sender: Sender) -> Command:
        return c.Concede(self.mercy)


class _Points(PageCommand, frozen=True):
    never_late = True

    on: bool

    def for_table(self, sender: Sender) -> Command:
        return c.ChooseUnit(sender.seat, "points" if self.on else "sips")


class CardPage(GamePage):
    commands: ClassVar = {
        "guess": _Guess,
        "call": _Call,
        "answer": _Answer,
        "show": _Show,
        "redraw": _Redraw,
        "play-on": _PlayOn,
        "concede": _Concede,
    }
    lobby_commands: ClassVar = {"points": _Points}
    news: ClassVar = {c.Bluffed: "bluff", FreshCard: "fresh-card"}

    def options(self, settings: Settings) -> Sequence[str]:
        unit = () if settings.of(CardSettings).lock_points else ("cards.unit",)
        return ("cards.quick", *unit, "cards.deck", "cards.preset")

    def start(self, settings: Settings, first: str | None) -> Command:
        cards = settings.of(CardSettings)
        return c.StartCards(first, cards.rules, cards.deck, cards.unit)

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        view = shown.views.public.in_play
        assert isinstance(view, CardsView)
        game, rules = view.game, view.game.rules
        return {
            "cardRules": {
                "cards": rules.cards,
                "fullDeck": rules.full_deck,
                "misses": rules.misses_to_pass,
                "passesTo": rules.deck_passes_to,
                "dealerPays": rules.dealer_pays,
                "realDeck": view.real_deck,
                "coach": shown.settings.of(CardSettings).coach,
            },
            "turn": {
                "left": game.left,
                "toPlay": game.to_play,
                "misses": game.misses,
                "stakes": None if game.over else _stakes(view),
                "possible": game.possible,
                "dealer": places[game.dealer],
                "guesser": places[game.guesser],
                "guesses": game.guesses,
                "told": game.told,
                "awaitsGuess": game.awaits_guess,
                "atRisk": game.miss_takes_deck,
                "stuck": game.stuck and not game.guesses,
                "offering": view.offering_to_stop,
                "deckSum": game.deck_sum,
                "advice": _advice(game) if game.awaits_guess else None,
            },
            "callers": sorted(places[player] for player in view.callers),
            "countdown": shown.countdown,
            "reveal": _reveal(view, places) if view.showing_result else None,
            "conceded": _conceded(view, places),
            "contenders": sorted(places[player] for player in game.contenders),
            "counts": [
                [*view.counts[player], view.right_calls[player], int(player in view.capped)]
                for player in places
            ],
        }

    def always(self, shown: Shown) -> Json:
        return {"allOnPoints": nobody_drinks(shown.views.public, shown.settings)}

    def private(self, view: SeatView) -> Json:
        play = view.public.in_play
        assert isinstance(play, CardsView)
        own = secrets_of(view)
        card = own.card and [own.card, suit_of(own.card, play.game.left[own.card - 1])]
        return {"card": card, "call": own.call}


PAGE = CardPage()


def _advice(game: CardGame) -> Json:
    return {
        "best": coach_guess(game),
        "chances": [round(100 * hit_chance(game, rank)) for rank in RANKS],
    }


def _stakes(view: CardsView) -> Json:
    """The least and the most that a hit would cost the dealer, and a miss the guesser."""
    game = view.game
    ranks, tries = game.possible, (2,) if game.told else (1, 2)
    hits = [game.rules.hit_cost(rank, guesses) for rank in ranks for guesses in tries]
    # After an answer, the second guess and the card lie on one side of the first guess.
    sides = [ranks] if game.told else [ranks[1:], ranks[:-1]]
    gaps = [high - low for side in sides for low, high in combinations(side, 2)]
    return {
        "hit": [min(hits), max(hits), view.units[game.dealer]],
        "miss": [min(gaps), max(gaps), view.units[game.guesser]] if gaps else None,
    }


def _conceded(view: CardsView, places: dict[str, int]) -> Json | None:
    ending = view.game.ending
    if ending not in ("gave-up", "mercy"):
        return None
    return {"dealer": places[view.game.dealer], "owed": view.owed if ending == "gave-up" else None}


def _reveal(view: CardsView, places: dict[str, int]) -> Json:
    turn = view.game.last
    assert turn
    return {
        "card": [turn.card, suit_of(turn.card, view.game.left[turn.card - 1] + 1)],
        "guess": turn.guesses[-1],
        "first": len(turn.guesses) == 1,
        "dealer": places[turn.dealer],
        "guesser": places[turn.guesser],
        "loser": places[turn.loser],
        "owed": view.owed,
        "deckTo": places[turn.deck_to] if turn.deck_to else None,
        "calls": [[places[player], rank] for player, rank in view.last_calls.items()],
        "calledBy": [places[p] for p, rank in view.last_calls.items() if rank == turn.card],
    }
