"""The manual's examples run, and its links lead somewhere, and its pictures are generated."""

import doctest
import re
from pathlib import Path

import pytest
from PIL import Image

from docs import animate, overview, stills
from hardware import manual
from tests.views.tv.test_pictures import ALLOWED, worst_difference
from translations import catalogues

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
CODE = ("benchmarks", "firmware", "hardware", "hilo_device", "training")


@pytest.mark.parametrize("page", ["library.md", "developers/developing.md"])
def test_the_python_sessions_are_true(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert (failed, tried > 10) == (0, True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "hardware/README.md"], ids=lambda page: page.stem
)
def test_links_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in readme] == []


def test_the_pages_that_the_code_names_exist():
    sources = [file for folder in CODE for file in (ROOT / folder).rglob("*.py")]
    text = "".join(file.read_text("utf-8") for file in sources)
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_menu_items_that_the_manual_names_are_on_a_screen():
    """They are in bold. So are buttons' names, in capitals, and phrases that end in a stop."""
    said = {message.id for message in catalogues.read("de")}
    pages = [page for page in PAGES if page.parent.name in ("players", "owners")]
    text = " ".join(word for page in pages for word in page.read_text("utf-8").split())
    bold = re.findall(r"\*\*(.+?)\*\*", text)
    items = {words for words in bold if not re.search(r"[A-Z]{4}|[.,:]$", words)}
    assert len(items) > 30
    assert items - said == set()


def drawn_by_the_kit(file):
    with Image.open(file) as picture:
        return file.name.startswith("kit-") and manual.LABELS in picture.info


def test_every_picture_is_shown_and_has_a_generator():
    targets = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    shown = {file for file in targets if file.suffix in (".png", ".gif", ".jpg", ".svg")}
    assert shown == set(manual.PICTURES.resolve().iterdir())
    screens = {*stills.STILLS, animate.FILE.name, overview.FILE.name}
    assert {file.name for file in shown if not drawn_by_the_kit(file)} == screens


@pytest.mark.parametrize("name", [name for name in stills.STILLS if name != "camera-seen.png"])
def test_the_screens_in_the_manual_are_todays(name):
    difference = worst_difference(stills.STILLS[name](), manual.PICTURES / name)
    assert difference <= ALLOWED, "run `make pictures`"
