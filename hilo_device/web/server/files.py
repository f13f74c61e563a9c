"""The pages and the files that they load, read from the package, in each browser's language."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path

from tornado.web import HTTPError

from hilo_device.link import Json
from hilo_device.web import page_words
from hilo_device.web.page_words import CONTEXTS, FOLDER
from hilo_device.web.server.guard import Guarded
from hilo_device.words import ENGLISH, languages, own_name, speaking

COOKIE = "hilo_language"  # set by page/language.js


def preferred(chosen: str | None, accepted: str, table: str) -> str:
    """`accepted` is an Accept-Language header, in which browsers put the favourite first."""
    tags = (item.partition(";")[0].strip().replace("-", "_") for item in accepted.split(","))
    asked = (code for tag in tags for code in (tag, tag.partition("_")[0].lower()))
    known = languages()
    return next((code for code in (chosen, *asked) if code and code in known), table)


def words_module(file: str, code: str) -> str:
    """What stands in for a `words.js`."""
    names = {each: own_name(each) for each in languages()}
    exports = {"LANGUAGE": code, "LANGUAGES": names, "WORDS": _words(file, code)}
    return "".join(
        f"export const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, value in exports.items()
    )


def localised(html: str, file: str, code: str) -> str:
    """Its scripts come from under /in/CODE, and so does the `words.js` that they import."""
    words = _words(file, code)
    texts = {"title": words.get("pageTitle", words["title"]), "noscript": words["noScript"]}
    html = re.sub(r"(?<=<)(title|noscript)>[^<]*", lambda m: f"{m[1]}>{escape(texts[m[1]])}", html)
    html = html.replace('lang="en"', f'lang="{code.replace("_", "-")}"')
    return html.replace('src="/page/', f'src="/in/{code}/')


@cache
def _words(file: str, code: str) -> Json:
    with speaking(code):
        return {message.key: message.translated() for message in page_words.messages(file)}


TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@cache
def _files() -> dict[str, bytes]:
    paths = (path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}


class File(Guarded):
    def get(self, name: str, code: str = ENGLISH) -> None:
        if name not in _files() or code not in languages():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[Path(name).suffix]}; charset=utf-8")
        self.write(words_module(name, code) if name in CONTEXTS else _files()[name])


class Html(Guarded):
    """It holds nothing of the table but, at most, its language. It comes with a token."""

    def initialize(self, name: str) -> None:
        self._name = name

    def get(self) -> None:
        self.give_token()
        code = self.site.room.state["public"]["language"]
        if self.request.path.split("/")[1] != "board":
            accepted = self.request.headers.get("Accept-Language", "")
            code = preferred(self.get_cookie(COOKIE), accepted, code)
        words = self._name.replace("index.html", "words.js")
        self.write(localised(_files()[self._name].decode(), words, code))


class Ping(Guarded):
    """Lets a page whose socket fails tell a table that is off from a socket that is blocked."""

    def get(self) -> None:
        self.set_status(204)


class Missing(Guarded):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)
