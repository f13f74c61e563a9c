"""The first screen, and the questions that follow a pause or a restart."""

from collections.abc import Callable
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Choices, Title, poster_board
from hilo_device.console.game_screens import GameScreens
from hilo_device.console.games import GAMES, game_in_play
from hilo_device.console.scene import Go, Item, Nested, Next, Scene
from hilo_device.console.scenes import phones
from hilo_device.console.scenes.menu import ask_to_end
from hilo_device.console.scenes.pages import Lesson
from hilo_device.console.scenes.setup import how_many
from hilo_device.console.screens import Poster, Screen, translated
from hilo_device.table.groups import SameGroup
from hilo_device.texts.seats import seat_names
from hilo_device.web.status import PhoneStatus
from hilo_device.words import key, lazy_text, say


class SamePeople(Nested):
    """Between games. GUESS says yes, which forgets nothing."""

    guarded = True
    repeats = False

    def __init__(self, home: Scene, same: Callable[[], Next], new: Callable[[], Next]) -> None:
        super().__init__(home.context, home)
        self.same, self.new = same, new
        self.names = seat_names(self.context.view.last_group)

    def screen(self) -> Screen:
        poster = Poster(None, say("Same people?"), self.names)
        return Screen(say("Who is playing?"), poster, (key("No, new"), key("Yes"), key("No, new")))

    def board(self) -> Board:
        return Board(say("Are you the people who played last?"), self.names)

    def on_arrow(self, step: int) -> Next:
        return self.new()

    def on_select(self) -> Next:
        self.context.send(SameGroup())
        return self.same()


INVITE_AFTER = 3.0


class Home(Scene):
    guarded = has_menu = True
    may_go_back = False
    at = 0
    POSTERS = (
        *(game.poster for game in GAMES),
        Poster("book", lazy_text("Learn"), lazy_text("How to play, in one minute.")),
        Poster("gear", lazy_text("Menu"), lazy_text("Sound, faults and the owner's settings.")),
    )

    inviting = False  # the QR code stands in for the first poster, and the buttons do as ever

    @property
    def timeout(self) -> float | None:  # type: ignore[override]
        return INVITE_AFTER if self.context.phones != PhoneStatus() and not self.at else None

    def on_timeout(self) -> Next:
        self.inviting = True
        return None

    def screen(self) -> Screen:
        if self.inviting and (invitation := phones.invitation_screen(self.context, "Hi-Lo")):
            return invitation
        poster = translated(self.POSTERS[self.at])._replace(page=self.at, pages=len(self.POSTERS))
        select = key("Play") if self.at < len(GAMES) else key("Open")
        return Screen(say("Choose a game"), poster, ("◀", select, "▶"))

    def board(self) -> Board:
        choices = tuple((say(poster.word), "") for poster in self.POSTERS)
        return Board(
            say("Choose a game"), say(self.POSTERS[self.at].text), choices=choices, chosen=self.at
        )

    def on_arrow(self, step: int) -> Next:
        self.inviting = False
        self.at = (self.at + step) % len(self.POSTERS)
        return None

    def on_select(self) -> Next:
        self.inviting = False
        if self.at < len(GAMES):
            return self._set_up(GAMES[self.at])
        if self.at > len(GAMES):
            return Go.MENU
        items = [
            Item(game.poster.word, partial(Lesson, self, game.lesson), say(game.played_with))
            for game in GAMES
        ]
        return Choices(self, say("How to play"), items)

    def _set_up(self, game: GameScreens) -> Next:
        count = partial(how_many, self, game.kind, game.few_players, game.set_up)
        if self.context.view.in_play:
            return count(new_group=True)
        if not self.context.view.group_in_doubt:
            return count()
        return SamePeople(self, lambda: count().on_select(), partial(count, new_group=True))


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
        self.title = say("Is this your game?") if after_pause else say("Your game is safe")
        self._in_doubt = context.view.group_in_doubt

    @property
    def stale(self) -> bool:
        """A phone may answer the question too."""
        return super().stale or (self._in_doubt and not self.context.view.group_in_doubt)

    def screen(self) -> Screen:
        new = key("Not ours") if self.context.view.group_in_doubt else ""
        return Screen(self.title, self._poster(), (key("End it"), key("Go on"), new))

    def board(self) -> Board:
        return poster_board(Title(self.title), self._poster())

    def on_arrow(self, step: int) -> Next:
        return ask_to_end(self) if step < 0 else NewGroupsHome(self.context)

    def on_select(self) -> Next:
        self.context.send(SameGroup())
        return Go.RESUME

    def _poster(self) -> Poster:
        game = game_in_play(self.context)
        assert game
        names = seat_names(self.context.view.seats)
        text = names if self.after_pause and names else game.progress(self.context)
        return Poster(game.poster.icon, say("Go on?"), text)
