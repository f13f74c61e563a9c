"""A guest with a phone's browser. They find things by their labels, as a screen reader would."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from hilo_device.games.cards.rules import RANK_NAMES
from tests.support.served import PATIENCE
from tests.web.wording import Wording

expect.set_options(timeout=PATIENCE * 1000)

UNCOVERED = """(card) => {
  const all = [card, ...document.querySelectorAll(".tip, .stamp")];
  for (const each of all) each.style.pointerEvents = "auto";
  const { x, y, width, height } = card.getBoundingClientRect();
  const onTop = (at) => document.elementFromPoint(x + width / 2, y + height * at);
  const seen = [0.2, 0.4, 0.6].map(onTop);
  for (const each of all) each.style.pointerEvents = "";
  return seen.every((each) => card.contains(each));
}"""


class Guest:
    def __init__(
        self,
        browser,
        table,
        size=(390, 700),
        path=None,
        port=None,
        language="en",
        fonts=True,
        **options,
    ):
        self.say = Wording(language)
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"has_touch": True, "reduced_motion": "reduce", "locale": language, **options}
        self.context = browser.new_context(viewport=viewport, **options)
        if not fonts:  # which the server takes seconds to make
            self.context.route("**/*.woff", lambda route: route.abort())
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note_refusal)
        self.page.goto(f"http://hilo.test:{port or table.port}{path or '/' + table.code}")

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def button(self, label):
        """By the start of its label, or by a pattern for all of it."""
        start = re.escape(label) if isinstance(label, str) else rf"{label.pattern}(?=$|[\s,])"
        return self.page.get_by_role("button", name=re.compile(f"^(✓ )?{start}"))

    def tap(self, *labels):
        for label in labels:
            self.button(label).first.tap()
        return self

    def pile(self, rank):
        return self.tap(self.say("cards.pile", rank=self.say[f"rank.{rank}"]))

    def choose(self, **options):
        for label, choice in options.items():
            self.page.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
        return self

    def sit(self, name):
        self.page.get_by_label(self.say["join.name"]).fill(name)
        self.tap(self.say("join.sit"))
        expect(self.page.locator("header bdi")).to_have_text(name)
        return self

    def reads(self, text):
        expect(self.page.locator("#page")).to_contain_text(text)
        return self

    def goes_on_to(self, text):
        """Tap past any result that is on show, until the page has this text."""
        result = self.page.locator(".revealing.landed .actions button")
        wanted = self.page.locator("#page:not(.revealing)", has_text=text)
        expect(result.or_(wanted)).to_be_visible()
        if result.is_visible():
            # Someone else's result may close by itself first.
            with suppress(PlaywrightTimeout):
                result.tap(timeout=5000)
        return self.reads(text)

    def peek(self):
        self.button("Hold to see").hover()
        self.page.mouse.down()
        face = self.page.locator(".peek [role=img]")
        name = face.get_attribute("aria-label")
        assert face.evaluate(UNCOVERED)
        self.page.mouse.up()
        return next(rank for rank in RANK_NAMES if RANK_NAMES[rank] == name)
