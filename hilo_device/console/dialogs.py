"""The general scenes that most others are built from: a list, a dial, a question, a message."""

import textwrap
from collections.abc import Callable, Sequence

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.scene import Go, Item, Nested, Next, Scene, arrows, stepped
from hilo_device.console.screens import Dial, Icon, Listing, Poster, Screen, in_pages
from hilo_device.engine.rules import changed
from hilo_device.frozen import FrozenStruct
from hilo_device.words import key, say


class Title(FrozenStruct):
    """A title about one player. The OLED shows the name as a tag, and the TV a whole sentence."""

    text: str
    who: str = ""
    sentence: str = ""
    player: str | None = None  # the player's id

    @property
    def headline(self) -> str:
        return self.sentence or self.text


def about(context: Context, player: str, text: str, sentence: str) -> Title:
    """`sentence` has a field for the player's name."""
    return Title(text, context.tag(player), sentence.format(name=context.name(player)), player)


def cover_poster(kind: str) -> Poster:
    """A game's icon, title and summary."""
    cover = registry.cover(kind)
    return Poster(cover.icon, cover.title, say(cover.summary))


class Dialog(Nested):
    """A scene with a `Title`, of which the TV shows the long form."""

    title = Title("")

    def board(self) -> Board:
        return changed(super().board(), headline=self.title.headline, player=self.title.player)


class Menu(Dialog):
    """A list to choose from. `items` is called for every frame, so their values are current."""

    heading = ""  # a title that is a constant, marked with `lazy_text`
    at = 0
    _label = ""  # under the cursor, as last drawn

    def __init__(self, context: Context, parent: Scene | Go) -> None:
        super().__init__(context, parent)
        if self.heading:
            self.title = Title(say(self.heading))

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def screen(self) -> Screen:
        items = self.items()
        self.at = min(self.at, len(items) - 1)
        self._label = items[self.at].label
        rows = tuple((item.label, item.value) for item in items)
        body = Listing(rows, self.at, items[self.at].note)
        return Screen(self.title.text, body, ("▲", key("Choose"), "▼"), self.title.who)

    def keep_place(self) -> None:
        labels = [item.label for item in self.items()]
        if self._label in labels and labels[self.at : self.at + 1] != [self._label]:
            self.at = labels.index(self._label)

    def on_arrow(self, step: int) -> Next:
        self.at = (self.at + step) % len(self.items())
        return None

    def on_select(self) -> Next:
        return self.items()[self.at].action()


class Choices(Menu):
    """A menu whose items never change."""

    def __init__(self, parent: Scene, title: str, items: Sequence[Item], at: int = 0) -> None:
        super().__init__(parent.context, parent)
        self.title, self.at = Title(title), at
        self._items = [*items, Item(say("Back"), self.on_back)]

    def items(self) -> Sequence[Item]:
        return self._items


class Pick(Nested):
    """Choose one of a row of values, each shown large."""

    def __init__(
        self,
        parent: Scene,
        title: str,
        dials: Sequence[Dial],
        at: int,
        picked: Callable[[int], Next],
        select: str = "",
    ) -> None:
        super().__init__(parent.context, parent)
        self.title, self.dials, self.at, self.picked = title, dials, at, picked
        self.select = select or key("OK")

    def screen(self) -> Screen:
        return Screen(
            self.title, self.dials[self.at], arrows(self.at, len(self.dials), self.select)
        )

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.dials))
        return None

    def on_select(self) -> Next:
        return self.picked(self.at) or self.parent


class Ask(Dialog):
    """A question. GUESS answers yes, and both LOWER and HIGHER answer no."""

    guarded = True
    repeats = False

    def __init__(
        self,
        context: Context,
        parent: Scene | Go,
        title: Title,
        poster: Poster,
        yes: Callable[[], Next],
    ) -> None:
        super().__init__(context, parent)
        self.title, self.poster, self.yes = title, poster, yes

    def screen(self) -> Screen:
        return Screen(
            self.title.text, self.poster, (key("No"), key("Yes"), key("No")), self.title.who
        )

    def on_arrow(self, step: int) -> Next:
        return self.parent

    def on_select(self) -> Next:
        return self.yes() or self.parent


class Tell(Nested):
    """Something to read, a page at a time if it is long."""

    guarded = True
    LINE, LINES = 18, 4  # letters and lines that fit beside an icon

    def __init__(
        self, context: Context, parent: Scene | Go, title: str, text: str, icon: Icon = "warning"
    ) -> None:
        super().__init__(context, parent)
        self.title, self.text, self.icon, self.at = title, text, icon, 0
        lines = textwrap.wrap(text, self.LINE, break_on_hyphens=False) or [""]
        self.pages = [" ".join(page) for page in in_pages(lines, self.LINES)]

    def screen(self) -> Screen:
        pages = len(self.pages)
        poster = Poster(self.icon, "", self.pages[self.at], self.at, pages if pages > 1 else 0)
        return Screen(self.title, poster, arrows(self.at, pages, key("OK")))

    def board(self) -> Board:
        return Board(self.title, self.text)

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.pages))
        return None
