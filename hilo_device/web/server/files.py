"""The pages and the files that they load, read from the package, in each browser's language."""

import hashlib
import json
import re
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import unquote

from tornado.web import HTTPError

from hilo_device.link import Json
from hilo_device.web.page_words import CONTEXTS, PACKAGE, game_folders, messages
from hilo_device.web.server.guard import Guarded
from hilo_device.words import languages, own_name, say, speaking

COOKIE = "hilo_language"  # set by page/language.js
GAME_STYLES = "<!-- The server puts each game's stylesheet here. -->"
START = "web/page/start.js"  # it goes inside each page's HTML, so that it cannot itself be lost
OLDEST_BROWSERS = "Chrome 88, Safari 15, Firefox 89"  # start.js tests for these
LONGEST_TYPED = 8  # letters of a mistyped code that are offered for correcting
# Indents, and comments that have their lines to themselves. So no text in a script may span lines.
UNNEEDED = re.compile(rb"^ *(?://[^\n]*$|/\*(?:(?!\*/).)*\*/$)?", re.MULTILINE | re.DOTALL)
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def preferred(chosen: str | None, accepted: str, table: str) -> str:
    """`accepted` is an Accept-Language header, in which browsers put the favourite first."""
    tags = (item.partition(";")[0].strip().replace("-", "_") for item in accepted.split(","))
    asked = (code for tag in tags for code in (tag, tag.partition("_")[0].lower()))
    known = languages()
    return next((code for code in (chosen, *asked) if code and code in known), table)


def words_module(file: str, code: str) -> str:
    """The JavaScript that is sent in place of a `words.js`: its messages in that language."""
    names = {each: own_name(each) for each in languages()}
    exports = {"LANGUAGE": code, "LANGUAGES": names, "WORDS": _words(file, code)}
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    )


def games_module() -> str:
    """The JavaScript that gives the shared page each game's module, by kind."""
    folders = game_folders()
    imports = (f'import {kind} from "../../{path}/game.js";\n' for kind, path in folders.items())
    return f"{''.join(imports)}export const GAMES = {{ {', '.join(folders)} }};\n"


def html_page(folder: str, code: str) -> str:
    """That folder's index.html, with the games' stylesheets, in that language."""
    html = page_files()[f"{folder}/index.html"].decode()
    sheets = (
        f'<link rel="stylesheet" href="/in/en/{path}/game.css">' for path in game_folders().values()
    )
    html = html.replace(GAME_STYLES, "".join(sheets))
    words = _words(f"{folder}/words.js", code)
    texts = {"title": words.get("pageTitle", words["title"]), "noscript": words["noScript"]}
    html = re.sub(r"(?<=<)(title|noscript)>[^<]*", lambda m: f"{m[1]}>{escape(texts[m[1]])}", html)
    html = html.replace('lang="en"', f'lang="{code.replace("_", "-")}"')
    html = html.replace("<title>", f"{_start_script(code)}<title>", 1)
    return html.replace('"/in/en/', f'"/in/{code}/')


def _start_script(code: str) -> str:
    with speaking(code):
        texts = {
            "lost": say("Part of this page did not arrive. Check the Wi-Fi."),
            "again": say("Try again"),
            "old": say(
                "This browser is too old. The oldest that work are {browsers}. "
                "The table's buttons need no browser.",
                browsers=OLDEST_BROWSERS,
            ),
        }
    data = "".join(f' data-{name}="{escape(text)}"' for name, text in texts.items())
    return f"<script{data}>{page_files()[START].decode()}</script>"


@cache
def _words(file: str, code: str) -> Json:
    with speaking(code):
        return {message.key: message.translated() for message in messages(file)}


@cache
def page_files() -> dict[str, bytes]:
    """All that may be fetched, by its path in the package. No other file is ever opened."""
    folders = ("web/page", *game_folders().values())
    paths = (path for folder in folders for path in (PACKAGE / folder).rglob("*"))
    files = {p.relative_to(PACKAGE).as_posix(): _as_sent(p) for p in paths if p.suffix in TYPES}
    return files | {"web/page/games.js": games_module().encode()}


def _as_sent(path: Path) -> bytes:
    """Comments and indents would be a tenth of a phone's download. Lines keep their numbers."""
    source = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return source
    return UNNEEDED.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


class File(Guarded):
    """Serves /in/LANGUAGE/PATH. As PATH is the file's path in the package, a relative import
    means the same to the browser and the type checker, and stays in the page's language."""

    def get(self, code: str, name: str) -> None:
        if name not in page_files() or code not in languages():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[Path(name).suffix]}; charset=utf-8")
        self.write(words_module(name, code) if name in CONTEXTS else page_files()[name])


class Html(Guarded):
    """A page's HTML, which holds no game data. It also gives the browser its cookie."""

    def initialize(self, folder: str) -> None:
        self._folder = folder

    def script_sources(self) -> str:
        digest = b64encode(hashlib.sha256(page_files()[START]).digest()).decode()
        return f"'self' 'sha256-{digest}'"

    def get(self) -> None:
        self.give_token()
        code = self.site.room.state["public"]["language"]
        if self.request.path.split("/")[1] != "board":
            accepted = self.request.headers.get("Accept-Language", "")
            code = preferred(self.get_cookie(COOKIE), accepted, code)
        self.write(html_page(self._folder, code))


class Ping(Guarded):
    """Lets a page whose socket fails tell a table that is off from a socket that is blocked."""

    def get(self) -> None:
        self.set_status(204)


class Mistyped(Guarded):
    """Any other address leads to the page that was probably meant, which asks for the code."""

    def get(self) -> None:
        if self.request.headers.get("Accept", "").startswith("image/"):
            raise HTTPError(404)  # the browser is looking for an icon
        words = re.findall("[A-Z0-9]+", unquote(self.request.path).upper())
        if words[:1] == ["OWNER"]:
            self.redirect("/owner")
        else:
            typed = "".join(word for word in words if word != "BOARD")[:LONGEST_TYPED]
            page = "/board" if "BOARD" in words else "/"
            self.redirect(f"{page}?typed={typed}" if typed else page)
