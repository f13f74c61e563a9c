"""The first screen, and the questions that follow a pause or a restart.

The scenes that these lead to are imported when first opened, which keeps start-up short.
"""

from collections.abc import Callable
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context, scenes_of
from hilo_device.console.dialogs import Choices, cover_poster
from hilo_device.console.scene import Go, Item, Nested, Next, Scene
from hilo_device.console.screens import Poster, Screen
from hilo_device.registry import KINDS, cover
from hilo_device.table.groups import SameGroup
from hilo_device.texts.seats import seat_names
from hilo_device.web.status import PhoneStatus
from hilo_device.words import key, say


class SamePeople(Nested):
    """Asked before a game that follows a long pause. Yes keeps the last group's names and sips."""

    guarded = True
    repeats = False

    def __init__(
        self,
        home: Scene,
        same: Callable[[], Next],
        new: Callable[[], Next],
        regulars: Callable[[], Next],
    ) -> None:
        super().__init__(home.context, home)
        self.same, self.new, self.regulars = same, new, regulars
        self.names = seat_names(self.context.view.last_group)

    def screen(self) -> Screen:
        poster = Poster(None, say("Same people?"), self.names)
        right = key("Regulars") if self.context.view.standings.regulars else key("No, new")
        return Screen(say("Who is playing?"), poster, (key("No, new"), key("Yes"), right))

    def board(self) -> Board:
        return Board(say("Are you the people who played last?"), self.names)

    def on_arrow(self, step: int) -> Next:
        return self.regulars() if step > 0 and self.context.view.standings.regulars else self.new()

    def on_select(self) -> Next:
        self.context.send(SameGroup())
        return self.same()


INVITE_AFTER = 3.0  # seconds without a press until the first screen shows the phones' QR code


def ways_to_play() -> list[tuple[str, bool]]:
    """For each game's poster, the game and whether one press starts it."""
    ways = []
    for kind in KINDS:
        ways += [(kind, True), (kind, False)] if cover(kind).in_turns else [(kind, False)]
    return ways


def _poster(kind: str, at_once: bool) -> Poster:
    icon, in_turns = cover(kind).icon, cover(kind).in_turns
    if in_turns and not at_once:
        # Translators: on the OLED, in large letters: a group plays, one after another.
        return Poster(icon, say("Take turns"), say(in_turns))
    return cover_poster(kind)


class Home(Scene):
    """A poster for each game, then Learn, the standings once there are any, and Menu."""

    guarded = has_menu = True
    may_go_back = False
    at = 0
    inviting = False  # the QR code is shown over the first poster; the buttons work as before

    @property
    def timeout(self) -> float | None:  # type: ignore[override]
        return INVITE_AFTER if self.context.phones != PhoneStatus() and not self.at else None

    def on_timeout(self) -> Next:
        self.inviting = True
        return None

    def screen(self) -> Screen:
        if self.inviting:
            from hilo_device.console.scenes.phones import invitation_screen

            if invitation := invitation_screen(self.context, cover(KINDS[0]).title):
                return invitation
        posters = self._posters()
        self.at = min(self.at, len(posters) - 1)
        poster = posters[self.at]._replace(page=self.at, pages=len(posters))
        select = key("Play") if self.at < len(ways_to_play()) else key("Open")
        return Screen(say("Choose a game"), poster, ("◀", select, "▶"))

    def board(self) -> Board:
        posters = self._posters()
        choices = tuple((poster.word, "") for poster in posters)
        return Board(say("Choose a game"), posters[self.at].text, choices=choices, chosen=self.at)

    def on_arrow(self, step: int) -> Next:
        self.inviting = False
        self.at = (self.at + step) % len(self._posters())
        return None

    def on_select(self) -> Next:
        self.inviting = False
        if self.at < len(ways := ways_to_play()):
            kind, at_once = ways[self.at]
            return self._walk_up(kind) if at_once else self._set_up(kind)
        if self.at >= len(self._posters()) - 1:
            return Go.MENU
        if self.at > len(ways):
            from hilo_device.console.scenes.standings import StandingsMenu

            return StandingsMenu(self)
        items = [
            Item(cover(kind).title, partial(self._teach, kind), say(cover(kind).played_with))
            for kind in KINDS
        ]
        return Choices(self, say("How to play"), items)

    def _teach(self, kind: str) -> Next:
        from hilo_device.console.scenes.pages import Lesson

        return Lesson(self, scenes_of(kind).lesson)

    def _walk_up(self, kind: str) -> Next:
        from hilo_device.table.walk_up import WalkUp

        return self.send(WalkUp(kind, scenes_of(kind).start_command(self.context.settings)))

    def _set_up(self, kind: str) -> Next:
        from hilo_device.console.scenes.setup import how_many, who_is_here

        count = partial(how_many, self, scenes_of(kind))
        if self.context.view.in_play:
            return count(new_group=True)
        if not self.context.view.group_in_doubt:
            return count()
        regulars = partial(who_is_here, self, scenes_of(kind), new_group=True)
        return SamePeople(
            self, lambda: count().on_select(), partial(count, new_group=True), regulars
        )

    def _posters(self) -> list[Poster]:
        leaders = Poster("cup", say("Standings"), say("Who leads tonight, and lately."))
        return [
            *(_poster(*way) for way in ways_to_play()),
            Poster("book", say("Learn"), say("How to play, in one minute.")),
            *([leaders] if self.context.view.standings.worth_showing else []),
            Poster("gear", say("Menu"), say("Sound, faults and the owner's settings.")),
        ]


class NewGroupsHome(Home):
    """The first screen, in front of a game that other people left open."""

    has_menu, may_go_back = False, True

    def on_back(self) -> Next:
        return Go.ON


class GoOn(Scene):
    """A game is open after a restart, or after so long a pause that other people may be here."""

    guarded = has_menu = True
    repeats = may_go_back = False

    def __init__(self, context: Context, after_pause: bool = False) -> None:
        super().__init__(context)
        self.after_pause = after_pause
        self.title = say("Is this your game?") if after_pause else say("Your game was saved")
        self._in_doubt = context.view.group_in_doubt

    @property
    def stale(self) -> bool:
        """The question is dropped if someone answers it on a phone."""
        return super().stale or (self._in_doubt and not self.context.view.group_in_doubt)

    def screen(self) -> Screen:
        new = key("Not ours") if self.context.view.group_in_doubt else ""
        end = key("Finish") if self._over else key("End it")
        return Screen(self.title, self._poster(), (end, key("Go on"), new))

    def on_arrow(self, step: int) -> Next:
        from hilo_device.console.scenes.menu import ask_to_end
        from hilo_device.table.ending import EndGame

        if step < 0 and self._over:
            return self.send(EndGame())
        return ask_to_end(self) if step < 0 else NewGroupsHome(self.context)

    def on_select(self) -> Next:
        self.context.send(SameGroup())
        return Go.RESUME

    @property
    def _over(self) -> bool:
        return self.context.view.outcome is not None

    def _poster(self) -> Poster:
        game = self.context.game
        assert game
        names = seat_names(self.context.view.seats)
        whose = names if self.after_pause else ""
        if self._over:
            return Poster("cup", say("Game over"), whose or say("It has ended. Go on to see how."))
        return Poster(game.cover.icon, say("Go on?"), whose or game.progress(self.context))
