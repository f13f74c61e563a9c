"""The rate, Host and Origin checks on every request. Every handler subclasses `Guarded`."""

import hashlib
import re
import secrets
import socket
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from tornado.httputil import split_host_and_port
from tornado.web import HTTPError, RequestHandler

from hilo_device.web.server import limits
from hilo_device.web.server.reactions import Reactions
from hilo_device.web.server.room import Room

COOKIE, COOKIE_DAYS = "hilo_phone", 365
# Public DNS cannot answer for these, so a hostile site cannot point such a name at this server.
# Some routers use a public domain, such as fritz.box, which therefore does not belong here.
LOCAL_DOMAINS = ("local", "localdomain", "lan", "home", "home.arpa", "internal", "test")


class Site(NamedTuple):
    room: Room
    names: re.Pattern[str]
    requests: limits.Allowances
    reactions: Reactions


def own_names(given: str) -> re.Pattern[str]:
    """The host names that a request may use. `given` is the one that the server listens on."""

    def one_of(*names: str) -> str:
        return f"({'|'.join(re.escape(name.lower()) for name in names if name)})"

    host = one_of("hilo", socket.gethostname().partition(".")[0])
    # A second table on the network is given a number, as in hilo-2.local.
    local = rf"{host}(-\d+)?(\.{one_of(*LOCAL_DOMAINS)}\.?)?"
    return re.compile(f"{local}|{one_of('localhost', '127.0.0.1', given)}")


class UnknownHost(HTTPError):
    """The request came under a name that another site could hold. `url` has the table's address."""

    def __init__(self, url: str) -> None:
        super().__init__(403)
        self.url = url


class Guarded(RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @property
    def address(self) -> str:
        return self.request.remote_ip or ""

    def prepare(self) -> None:
        request = self.request
        if not self.site.requests.of(self.address).take():
            raise HTTPError(429)
        reached, port = request.connection.stream.socket.getsockname()  # type: ignore[union-attr]
        host = split_host_and_port(request.host.lower())[0]
        if host != reached and not self.site.names.fullmatch(host):
            raise UnknownHost(f"http://{reached}:{port}/{quote(request.path.lstrip('/'), '/%')}")
        origin = request.headers.get("Origin")
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if (acts or origin) and (origin or "").lower() != f"http://{request.host.lower()}":
            raise HTTPError(403)
        self.site.room.visited = True
        # The WebSocket is listed apart, because Safari before 15.4 does not count it as 'self'.
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'self'; script-src {self.script_sources()}; "
            f"connect-src 'self' ws://{request.host}; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        )

    def script_sources(self) -> str:
        return "'self'"

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """A browser that used an unknown name is refused, and sent on to the table's address."""
        match kwargs.get("exc_info"):
            case (_, UnknownHost(url=url), _):
                self.set_header("Refresh", f"0; url={url}")
                self.finish(f'<!doctype html><h1><a href="{escape(url)}">{escape(url)}</a></h1>')
            case _:
                super().write_error(status_code, **kwargs)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-cache")

    def browser(self) -> str | None:
        """The hash of this browser's token, if it has one."""
        token = self._token()
        return token and hashlib.sha256(token.encode()).hexdigest()[:32]

    def give_token(self) -> None:
        token = self._token() or secrets.token_hex(16)
        self.set_cookie(COOKIE, token, max_age=COOKIE_DAYS * 86400, httponly=True, samesite="Lax")

    def _token(self) -> str | None:
        token = self.get_cookie(COOKIE) or ""
        return token if re.fullmatch("[0-9a-f]{32}", token) else None
