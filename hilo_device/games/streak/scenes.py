"""Streak at the buttons: LOWER and HIGHER call, and GUESS looks at the cards that have gone."""

from collections.abc import Sequence
from dataclasses import replace

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.scene import GameScene, Go, Next, Scene
from hilo_device.console.scenes.ending import EndingAlone
from hilo_device.console.scenes.pages import LessonPage, TotalsPage, paged
from hilo_device.console.screens import NO_KEYS, Poster, Screen
from hilo_device.engine.moves import Move
from hilo_device.games.streak.bodies import FaceUp, Figures, Gone, card_at
from hilo_device.games.streak.moves import RunBegun, Turned
from hilo_device.games.streak.table import BeginRun, CallNext, StartStreak, StreakView
from hilo_device.hal.ports import Cue
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Event
from hilo_device.texts.seats import rank_sign
from hilo_device.words import key, lazy_text, say

FRAME, FRAMES = 0.08, 6  # as long as the TV takes to turn a card
LAST_CARD_STAYS = 1.5  # seconds with no keys, so that a late call cannot skip a record

_VERDICTS = {
    "right": lazy_text("Right! Next card?"),
    "equal": lazy_text("Equal. Next card?"),
}
_CUES: dict[str, Cue] = {"right": "hit", "equal": "turn", "wrong": "miss"}
_LESSON = (
    lazy_text("Is the next card higher or lower? Aces are low."),
    lazy_text("A right call adds one. An equal card adds nothing."),
    lazy_text("A wrong call ends the run. The longest run wins."),
)


def _view(context: Context) -> StreakView:
    view = context.view.in_play
    assert isinstance(view, StreakView)
    return view


class RunScene(GameScene):
    """One player's card and run, which the OLED and the TV show alike."""

    repeats = False

    def __init__(self, context: Context, player: str | None) -> None:
        super().__init__(context)
        assert player
        self.view, self.player = _view(context), player
        self.game = self.view.game
        self.run, self.best = self.game.runs.get(player, 0), self.view.best
        self.who = context.tag(player) if len(self.game.players) > 1 else ""

    def board(self) -> Board:
        title = self.screen().title
        headline = f"{self.context.name(self.player)}: {title}" if self.who else title
        return Board(headline, player=self.player, body=Figures(self.run, self.best))


class Ready(RunScene):
    guarded = True

    def screen(self) -> Screen:
        body = FaceUp(None, 0, self.best)
        return Screen(say("Your run"), body, ("", key("Start"), ""), self.who)

    def on_select(self) -> Next:
        return self.send(BeginRun())


class Calling(RunScene):
    looking = False

    def screen(self) -> Screen:
        game = self.game
        if self.looking:
            keys = key("Lower"), key("Back"), key("Higher")
            return Screen(say("Cards played"), Gone(game), keys, self.who)
        verdict = game.last.verdict if game.last and len(game.seen) > 1 else None
        title = say(_VERDICTS[verdict]) if verdict else say("Higher or lower?")
        body = FaceUp(card_at(game), self.run, self.best)
        return Screen(title, body, (key("Lower"), key("Cards"), key("Higher")), self.who)

    def on_arrow(self, step: int) -> Next:
        return self.send(CallNext("higher" if step > 0 else "lower"))

    def on_select(self) -> Next:
        self.looking = not self.looking
        return None


class Turning(RunScene):
    """The card's moment. No word, figure or sound gives it away before it lands."""

    timeout = FRAME

    def __init__(self, context: Context) -> None:
        turn = _view(context).game.last
        assert turn
        super().__init__(context, turn.player)
        self.turn, self.frames = turn, FRAMES
        self.run, self.best = self.run - (turn.verdict == "right"), self.view.best_before

    def screen(self) -> Screen:
        before, rank = map(rank_sign, self.game.seen[-2:])
        if self.frames and self.turn.call == "higher":
            title = say("Higher than {rank}?", rank=before)
        elif self.frames:
            title = say("Lower than {rank}?", rank=before)
        elif self.turn.verdict == "wrong":
            title = say("Out! {rank} after {before}", rank=rank, before=before)
        else:
            title = say("The whole deck!")
        body = FaceUp(card_at(self.game), self.run, self.best, self.frames)
        return Screen(title, body, NO_KEYS, self.who)

    def board(self) -> Board:
        return replace(super().board(), result=True)

    def on_timeout(self) -> Next:
        if not self.frames:
            return Go.ON
        self.frames -= 1
        if self.frames:
            return None
        self.run, self.best = self.game.runs[self.player], self.view.best
        self.timeout = LAST_CARD_STAYS
        self.context.sound(_CUES[self.turn.verdict])
        return Go.ON if self.game.runner else None


class StreakScenes(GameScenes):
    kind = "streak"
    ranked_by = lazy_text("Longest run wins")
    if_ended = lazy_text("The runs so far are kept.")
    if_away = lazy_text("You may lose your run")

    def start_command(self, settings: Settings) -> Command:
        return StartStreak()

    def lesson(self, context: Context) -> Sequence[LessonPage]:
        title, texts = self.cover.title, map(say, _LESSON)
        return [LessonPage(title, Poster("streak", "", text), Board(title, text)) for text in texts]

    def scene(self, context: Context, resuming: bool) -> Scene:
        view = _view(context)
        game = view.game
        if resuming and view.showing_result and not game.runner:
            return Turning(context)
        if view.player:
            return (Calling if game.runner else Ready)(context, view.player)
        if len(game.runs) > 1 or len(game.players) > 1 or not game.last:
            return self.ending(context)
        run = game.runs[game.last.player]
        body, figures = FaceUp(card_at(game), run, view.best), Figures(run, view.best)
        return EndingAlone(context, body, Board(say("A run of {score}", score=run), body=figures))

    def react(self, context: Context, event: Event | Move) -> Scene | None:
        if isinstance(event, RunBegun):
            context.sound("turn")
        return Turning(context) if isinstance(event, Turned) else None

    def totals(self, context: Context) -> Sequence[TotalsPage]:
        rows = tuple((context.tag(player), str(run)) for player, run in _view(context).runs.items())
        return paged(say(self.ranked_by), rows) if len(context.view.seats) > 1 else ()

    def complete_board(self, context: Context, board: Board) -> Board:
        view = _view(context)
        figures = Figures(view.runs.get(view.player or "", 0), view.best)
        return replace(board, body=board.body or figures)


SCENES = StreakScenes()
