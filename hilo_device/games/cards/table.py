"""How Hi-Lo plugs into the table: dealing, what each seat sees, and undo."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hilo_device.engine.moves import Joined, Left, Undone
from hilo_device.engine.play import Play
from hilo_device.engine.rules import changed, pick
from hilo_device.frozen import FrozenStruct
from hilo_device.games.cards import fair_seats
from hilo_device.games.cards.moves import (
    Answered,
    CardFeat,
    CardPlay,
    CardsOpened,
    Conceded,
    Dealt,
    Deck,
    Guessed,
    PassedOver,
    Recounted,
    Revealed,
)
from hilo_device.games.cards.rules import CardGame, CardRules, true_answer
from hilo_device.games.cards.sips import (
    all_on_points,
    log_limits,
    on_points,
    restart_caps,
    towards_cap,
    upgrade_limits,
)
from hilo_device.settings.model import Settings
from hilo_device.table.change import Change
from hilo_device.table.commands import BaseReason, Event, Reason, Refusal
from hilo_device.table.game_logic import GameLogic, GameView, SeatChange, Undoable, UndoStep
from hilo_device.table.notes import Unit
from hilo_device.table.notices import Happening
from hilo_device.table.outcome import Outcome, awards, ranking
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState
from hilo_device.table.views import PublicView, SeatView
from hilo_device.words import lazy_text


class CardUndo(Undoable):
    GUESS = (lazy_text("Undo the guess"), lazy_text("Undone: the guess"))
    ANSWER = (
        lazy_text("Undo the answer"),
        lazy_text("Undone: the answer"),
        lazy_text("Undo the answer?"),
        lazy_text("The game's history will show it."),
    )
    CARD = (
        lazy_text("Undo the card"),
        lazy_text("Undone: the card"),
        lazy_text("Undo the card?"),
        lazy_text("What it cost is undone too."),
    )
    TURN = (
        lazy_text("Undo the turn"),
        lazy_text("Undone: the turn"),
        lazy_text("Undo the turn?"),
        lazy_text("It starts again with a fresh card."),
    )
    REAL_TURN = (
        lazy_text("Undo the turn"),
        lazy_text("Undone: the turn"),
        lazy_text("Undo the turn?"),
        lazy_text("The dealer must draw again."),
    )
    RECOUNT = (lazy_text("Undo the recount"), lazy_text("Undone: the recount"))
    ENDING = (lazy_text("Undo the ending"), lazy_text("Undone: the ending"))


class Count(NamedTuple):
    sips: int
    points: int


class CardsView(GameView):
    kind = "cards"

    game: CardGame
    real_deck: bool
    counts: Mapping[str, Count]
    units: Mapping[str, Unit]  # what each seat's next loss will be counted in
    all_on_points: bool  # so no seat can choose sips
    owed: Count  # what the last reveal cost, or what the dealer paid to give up
    capped: frozenset[str]  # seats that would drink, but have reached the cap
    offering_to_stop: bool  # the dealer can only lose, and is being asked whether to stop
    callers: frozenset[str]  # who has called the card in hand, but not what
    last_calls: Mapping[str, int]  # the calls on the card last revealed
    right_calls: Mapping[str, int]  # how many cards each seat has called rightly


class CardSecrets(FrozenStruct):
    """What one seat may see and the others may not."""

    card: int | None = None  # the hidden card, for the dealer alone
    call: int | None = None  # what this seat has called it

    def __repr__(self) -> str:
        return "CardSecrets(...)"  # so that no log line can show the card


class FreshCard(Event):
    """With a real deck: the card in hand may be known, so it goes back and another is drawn."""


class CardLogic(GameLogic):
    kind = "cards"
    fewest_seats = 2
    has_bots = True
    practice_bots = 2

    def view(self, state: TableState) -> CardsView:
        play = card_play(state)
        game, last = play.game, _before_dealing(play)
        drinking = {player for player in game.players if play.sips_of(player, 1)}
        return CardsView(
            game=game,
            showing_result=isinstance(last.move, Revealed),
            runs=play.feats.runs,
            real_deck=play.real_deck,
            counts={player: _count_of(play, player) for player in game.drinks},
            units={player: "sips" if player in drinking else "points" for player in game.players},
            all_on_points=all_on_points(state.settings, state.notes.unit),
            owed=_owed(last, play),
            capped=frozenset(
                p for p in game.players if p not in drinking and not on_points(state, p)
            ),
            offering_to_stop=_offering_to_stop(state),
            callers=frozenset(play.calls),
            last_calls=play.last_calls,
            right_calls={
                player: play.feats.score(CardFeat.CALLS, player) for player in game.drinks
            },
        )

    def private(self, state: TableState, seat: str) -> CardSecrets:
        play = card_play(state)
        dealing = seat == play.game.dealer and seat not in play.bots
        return CardSecrets(play.hidden if dealing else None, play.calls.get(seat))

    def position(self, state: TableState) -> object:
        play = card_play(state)
        # Who else sits is left out, so that coming and going disturbs nobody's turn.
        game = play.game
        turn = game.dealer, game.guesser, game.guesses, game.told
        return turn, game.left, game.over, play.numbered, state.game_memory

    def make_automatic_moves(self, change: Change) -> None:
        play = card_play(change.state)
        log_limits(change, play)
        if play.hidden and len(play.game.guesses) == 2:
            change.make(Revealed(play.hidden))
        while seat := self._away_and_awaited(change.state):
            game = card_play(change.state).game
            if seat == game.guesser:
                change.tell(Happening.PASSED_OVER, seat)
            elif play.real_deck:
                change.tell(Happening.DECK_PASSED, seat)
            self.go_on_without(change, seat)
        play = card_play(change.state)
        game = play.game
        if not (game.over or game.guesses or play.real_deck or play.card_is_secret):
            change.make(Dealt(change.draw("card", game.unseen)))

    def outcome(self, state: TableState) -> Outcome:
        play = card_play(state)
        game = play.game
        scores = {state.seat(player): owed for player, owed in game.drinks.items() if game.last}
        places = tuple(
            row._replace(by_unit=_count_of(play, row.seat.id))
            for row in ranking(scores, game.contenders, lowest_wins=True)
        )
        return Outcome(game.over, places, awards(play, list(scores), state.notes))

    def again(self, change: Change, ended: Play, seats: Sequence[Seat]) -> CardsOpened:
        assert isinstance(ended, CardPlay)
        return opening(change, seats, None, ended.opened.rules, ended.opened.deck)

    def left(self, change: Change, before: TableState) -> None:
        _ask_for_fresh_card(change, card_play(before))

    def everyone(self, state: TableState) -> tuple[str, ...]:
        return tuple(card_play(state).game.drinks)

    def between_turns(self, state: TableState) -> bool:
        game = card_play(state).game
        return not (game.guesses or game.over)

    def takes_bots(self, state: TableState) -> bool:
        return not card_play(state).real_deck

    def awaited(self, state: TableState) -> Sequence[str]:
        play = card_play(state)
        game = play.game
        asked = _offering_to_stop(state) and game.dealer not in play.bots
        # A real deck needs a dealer before anyone guesses.
        undealt = play.real_deck and game.dealer in state.notes.away
        return (game.dealer if asked or undealt or not game.awaits_guess else game.guesser,)

    def can_go_on_without(self, state: TableState, seat: str) -> bool:
        """The table can answer for its own deck. Otherwise it takes a dealer and a guesser."""
        play = card_play(state)
        others = set(play.game.players) - {seat, *state.notes.away}
        if seat == play.game.guesser:
            return bool(others - {play.game.dealer})
        return not play.real_deck or _offering_to_stop(state) or len(others) >= 2

    def go_on_without(self, change: Change, seat: str) -> None:
        play = card_play(change.state)
        game = play.game
        if seat == game.dealer and _offering_to_stop(change.state):
            change.update(game_memory=seat)
        elif seat == game.dealer and play.hidden:
            told = true_answer(game.guesses[0], play.hidden)
            change.make(Answered(told) if told else Revealed(play.hidden))
        else:
            if game.guesses:  # the turn starts again, with a card that nobody knows
                change.make(Undone(moves_this_turn(play), recorded=True))
            change.make(PassedOver(seat))
            if play.real_deck and (game.guesses or seat == game.dealer):
                change.events.append(FreshCard())

    def _away_and_awaited(self, state: TableState) -> str | None:
        if not state.notes.away or state.deserted or card_play(state).game.over:
            return None
        [seat] = self.awaited(state)
        return seat if seat in state.notes.away and self.can_go_on_without(state, seat) else None

    def undo_step(self, state: TableState, seat: str | None) -> UndoStep | BaseReason:
        step = _last_step(card_play(state))
        if step is None:
            return Reason.NOTHING_TO_UNDO
        return step if seat in (None, step.seat) else Reason.NOT_YOUR_SEAT

    def undo(self, change: Change, step: UndoStep) -> None:
        before = card_play(change.state)
        super().undo(change, step)
        if step.what is CardUndo.REAL_TURN:
            change.events.append(FreshCard())
        elif step.what is SeatChange.LEAVING:
            _ask_for_fresh_card(change, before)

    def holds_secret(self, state: TableState, seat: str) -> bool:
        play = card_play(state)
        return seat == play.game.dealer and not play.real_deck

    def admit_phone(self, state: TableState, phone: str, seat: str) -> None:
        fair_seats.require_fair(state, phone, seat)

    def watch_phones(self, change: Change) -> None:
        fair_seats.update_ties(change, card_play(change.state))

    def sips(self, state: TableState) -> dict[str, int]:
        return towards_cap(card_play(state))

    def forget_sips(self, change: Change, players: Collection[str]) -> None:
        restart_caps(change, card_play(change.state), players)

    def upgrade(self, change: Change, play: Play) -> None:
        upgrade_limits(change, card_play(change.state))


def nobody_drinks(view: PublicView, settings: Settings) -> bool:
    """In the game of Hi-Lo that is in play, or else in the next one."""
    play = view.in_play
    return play.all_on_points if isinstance(play, CardsView) else all_on_points(settings)


def secrets_of(view: SeatView) -> CardSecrets:
    return view.private if isinstance(view.private, CardSecrets) else CardSecrets()


def card_play(state: TableState) -> CardPlay:
    if not isinstance(state.play, CardPlay):
        raise Refusal(Reason.NOT_NOW)
    return state.play


def opening(
    change: Change, seats: Sequence[Seat], dealer: str | None, rules: CardRules, deck: Deck
) -> CardsOpened:
    """A game's first move. With no dealer, one is drawn. With bots, the deck is virtual."""
    players = tuple(seat.id for seat in seats)
    bots = tuple(seat.id for seat in seats if seat.bot)
    dealer = dealer or pick(players, change.randrange)
    return CardsOpened(players, dealer, rules, "virtual" if bots else deck, bots)


def moves_this_turn(play: CardPlay) -> int:
    return len(play.game.guesses) + bool(play.game.told)


def _count_of(play: CardPlay, player: str) -> Count:
    sips = play.sips(player)
    return Count(sips, play.game.drinks[player] - sips)


def _offering_to_stop(state: TableState) -> bool:
    game = card_play(state).game
    declined = state.game_memory  # `PlayOn` keeps there the dealer who chose not to stop
    return game.stuck and not game.guesses and game.dealer not in (declined, *state.notes.away)


def _ask_for_fresh_card(change: Change, before: CardPlay) -> None:
    if before.real_deck and before.game.dealer != card_play(change.state).game.dealer:
        change.events.append(FreshCard())


def _owed(play: CardPlay, now: CardPlay) -> Count:
    """What the move that led to `play` cost."""
    before = changed(play.before or play, limits=now.limits)
    owed = sum(play.game.drinks.values()) - sum(before.game.drinks.values())
    sips = sum(now.sips(player) - before.sips(player) for player in play.game.drinks)
    return Count(sips, owed - sips)


def _before_dealing(play: CardPlay) -> CardPlay:
    """The play before whatever the table does by itself between two turns."""
    between = Dealt | PassedOver | Joined | Left
    return next(earlier for earlier in play.history() if not isinstance(earlier.move, between))


def _last_step(play: CardPlay) -> UndoStep | None:
    moves, last = 1, play
    while isinstance(last.move, Dealt | PassedOver) and last.before:
        moves, last = moves + 1, last.before
    if last.before is None:
        return None
    game = last.before.game
    match last.move:
        case Answered() | Revealed() if not play.real_deck:
            return UndoStep(CardUndo.TURN, None, moves + moves_this_turn(last.before), True)
        case Revealed():
            return UndoStep(CardUndo.CARD, game.dealer, moves, recorded=True)
        case Answered():
            return UndoStep(CardUndo.ANSWER, game.dealer, moves, recorded=True)
        case Guessed() if play.guess_was_answered:
            return UndoStep(CardUndo.REAL_TURN, game.dealer, moves_this_turn(play), recorded=True)
        case Guessed():
            return UndoStep(CardUndo.GUESS, game.guesser, moves)
        case Recounted():
            return UndoStep(CardUndo.RECOUNT, game.dealer, moves)
        case Conceded():
            return UndoStep(CardUndo.ENDING, game.dealer, moves)
        case Joined():
            return UndoStep(SeatChange.JOINING, None, moves)
        case Left():
            return UndoStep(SeatChange.LEAVING, None, moves)
    return None


LOGIC = CardLogic()
