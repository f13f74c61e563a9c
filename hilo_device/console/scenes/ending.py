"""The end of a game: who won, the ranking, the standings, the awards, initials, and a rematch."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hilo_device.console.board import Board, Podium, Standing
from hilo_device.console.context import Context
from hilo_device.console.scene import Go, Next, Scene
from hilo_device.console.scenes.seats import SpellInitials
from hilo_device.console.scenes.standings import pages_of
from hilo_device.console.screens import (
    NO_KEYS,
    Body,
    Fireworks,
    Poster,
    Screen,
    Tally,
    in_pages,
    tagged,
)
from hilo_device.engine.rules import Game
from hilo_device.table import house_records
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.regulars import SignRecord
from hilo_device.table.scoring import Unsigned
from hilo_device.texts import feats, standings
from hilo_device.texts.seats import seat_name, seat_names, shown_seat
from hilo_device.words import key, say, say_n

FRAME = 0.1
OPENING_FRAMES = 15  # presses are ignored for this long, so a late tap cannot skip the winner
FIREWORKS_FRAMES = 45
PAGE_SECONDS = 4.0
ROWS_A_PAGE = 4


class Ending(Scene):
    """Its pages turn by themselves. A game played to its end stays open here, to allow undo."""

    guarded = is_ending = True
    repeats = False

    def __init__(self, context: Context, ranked_by: str, score_text: Callable[[int], str]) -> None:
        super().__init__(context)
        outcome = context.view.outcome
        assert outcome
        self.ran_its_course = self.has_menu = context.view.in_play is not None
        self.leaders, self.ranked_by, self._ranking = outcome.leaders, ranked_by, outcome.ranking
        self.podium = podium = Podium(
            tuple(map(shown_seat, outcome.leaders)) if outcome.finished else (),
            tuple(
                Standing(row.place, shown_seat(row.seat), score_text(row.score))
                for row in outcome.ranking
            ),
            tuple(map(feats.award, outcome.awards)),
        )
        totals = standings.after_game(context.view.standings) if outcome.ranking else []
        self.lead = totals[0].note if totals else ""
        self.group = tuple(
            Standing(line.place, shown_seat(line.seat), standings.gain_and_points(line))
            for each in totals
            for line in each.lines
            if line.seat
        )
        self.ranking_pages = len(in_pages(podium.ranking, ROWS_A_PAGE))
        self.pages: list[tuple[str, Body]] = [
            *((ranked_by, _tally(page)) for page in in_pages(podium.ranking, ROWS_A_PAGE)),
            *(page for each in totals for page in pages_of(each, standings.gain_and_points)),
            *(
                (
                    say("New house record!") if honour.new_record else honour.title,
                    Poster("cup", ", ".join(map(tagged, honour.seats)), honour.what),
                )
                for honour in podium.awards
            ),
        ]
        self.at, self.frame = 0, 0 if podium.winners else FIREWORKS_FRAMES
        self.timeout = FRAME if podium.winners else PAGE_SECONDS

    @property
    def stale(self) -> bool:
        """A phone that sits or leaves closes the game, but that is no reason to leave its end."""
        view = self.context.view
        just_closed = view.ended and view.outcome and view.outcome.ranking == self._ranking
        return super().stale and not just_closed

    @property
    def asking(self) -> Unsigned | None:
        """Once the winner has been shown, the pages wait while a record wants initials."""
        return next(iter(self.context.view.unsigned), None) if self.at else None

    def screen(self) -> Screen:
        if record := self.asking:
            poster = Poster("cup", tagged(record.seat), record.feat.describe(record.score))
            title = say("New house record!") if record.ever else say("Best tonight")
            return Screen(title, poster, (key("Rematch"), key("Initials"), key("Skip")))
        keys = (key("Rematch"), key("Finish"), key("More") if self.pages else "")
        if self.at:
            return Screen(*self.pages[self.at - 1], keys)
        winners = self.podium.winners
        if not winners:
            poster = Poster("cup", say("Game over"), self._who_leads())
            return Screen(say("Stopped early") if self.leaders else "Hi-Lo Table", poster, keys)
        title = say("The winner is") if len(winners) == 1 else say("The winners are")
        body = Fireworks(tuple(map(tagged, winners)), "", self.frame)
        opening = self.ran_its_course and self.frame < OPENING_FRAMES
        return Screen(title, body, NO_KEYS if opening else keys)

    def board(self) -> Board:
        board = self._result()
        if record := self.asking:
            detail = say(
                "{name}, that is a record! Add your initials?", name=seat_name(record.seat)
            )
            return replace(board, detail=detail)
        if self.group and self.at > self.ranking_pages:
            return replace(
                board, detail=self.lead, podium=self.podium._replace(standings=self.group)
            )
        return board

    def _result(self) -> Board:
        names = [seat_name(seat) for seat in self.podium.winners]
        if not names:
            return Board(say("Game over"), self._who_leads(), podium=self.podium)
        if len(names) == 1:
            headline = say("Game over: {name} wins!", name=names[0])
        elif len(names) <= 3:
            headline = say("Game over: {names} win!", names=", ".join(names))
        else:
            headline = say_n(
                "Game over: {count} player shares the win!",
                "Game over: {count} players share the win!",
                len(names),
            )
        return Board(headline, f"{self.ranked_by}.", podium=self.podium)

    def game_on_show(self) -> Game | None:
        return None

    def on_arrow(self, step: int) -> Next:
        if step < 0:
            return self.send(Rematch())
        if record := self.asking:
            self.context.send(SignRecord(record.seat.id, None))
            return None
        self.at, self.frame = (self.at + 1) % (len(self.pages) + 1), FIREWORKS_FRAMES
        self.timeout = PAGE_SECONDS
        return None

    def on_select(self) -> Next:
        if record := self.asking:
            return _Initials(self, partial(self._sign, record), "")
        return self.send(EndGame()) if self.context.view.in_play else Go.ON

    def on_back(self) -> Next:
        return Go.UNDO if self.context.view.in_play else Go.ON

    def on_timeout(self) -> Next:
        if self.frame >= FIREWORKS_FRAMES:
            return None if self.asking else self.on_arrow(1)
        if self.frame == 0:
            self.context.sound("win")
        self.frame += 1
        return None

    def _sign(self, record: Unsigned, initials: str | None) -> Next:
        if record in self.context.view.unsigned:  # their phone may have answered meanwhile
            if not self.context.send(SignRecord(record.seat.id, initials)):
                return None
            if initials:
                self.context.announce(_held_by(initials), "win")
        return self

    def _who_leads(self) -> str:
        if len(self.leaders) > 2:
            return say_n(
                "{count} player shares the lead.",
                "{count} players share the lead.",
                len(self.leaders),
            )
        names = seat_names(self.leaders)
        return say("In the lead: {names}.", names=names) if names else say("Thanks for playing.")


class _Initials(SpellInitials):
    @property
    def stale(self) -> bool:
        return isinstance(self.parent, Scene) and self.parent.stale


class EndingAlone(Ending):
    """For someone who had nobody to beat: the game's own picture, and one press to go again."""

    def __init__(self, context: Context, body: Body, board: Board) -> None:
        super().__init__(context, "", str)
        self.body, self.result, self.timeout = body, board, None
        view = context.view
        assert view.outcome
        self.title = board.headline
        for won in view.outcome.awards:
            if won.score > house_records.best(view.records_tonight, won.feat):
                self.title = (
                    say("New house record!") if won.house_record else say("Tonight's record!")
                )
                context.sound("win")

    @property
    def asking(self) -> Unsigned | None:
        return next(iter(self.context.view.unsigned), None)

    def screen(self) -> Screen:
        rest = (key("Initials"), key("Skip")) if self.asking else (key("Finish"), "")
        return Screen(self._signed() or self.title, self.body, (key("Again"), *rest))

    def _signed(self) -> str:
        initials = next(iter(self.context.table.state.notes.initials.values()), "")
        return _held_by(initials) if initials else ""

    def board(self) -> Board:
        if self.asking:
            return replace(self.result, detail=say("That is a record! Add your initials?"))
        return replace(self.result, detail=self._signed() or self.result.detail)

    def game_on_show(self) -> Game | None:
        return Scene.game_on_show(self)


def _held_by(initials: str) -> str:
    return say("Record holder: {name}", name=initials)


def _tally(standings: Sequence[Standing]) -> Tally:
    rows = tuple((f"{row.place or '-'} {tagged(row.seat)}", row.score) for row in standings)
    return Tally(
        rows, "" if all(row.place for row in standings) else say("- missed part of the game")
    )
