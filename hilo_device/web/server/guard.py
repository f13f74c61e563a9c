"""The rate, Host and Origin checks on every request. Every handler subclasses `Guarded`."""

import hashlib
import re
import secrets
import socket
from typing import NamedTuple

from tornado.httputil import split_host_and_port
from tornado.web import HTTPError, RequestHandler

from hilo_device.web.server import limits
from hilo_device.web.server.room import Room

COOKIE, COOKIE_DAYS = "hilo_phone", 365
# Public DNS cannot answer for these, so a hostile site cannot point such a name at this server.
LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa", ".internal", ".test")


class Site(NamedTuple):
    room: Room
    names: frozenset[str]
    requests: limits.Allowances


def own_names(given: str) -> frozenset[str]:
    """The host names that a request may use. `given` is the one that the server listens on."""
    hosts = ("hilo", socket.gethostname().partition(".")[0].lower())
    local = (host + domain for host in hosts for domain in LOCAL_DOMAINS)
    return frozenset({*local, "localhost", "127.0.0.1", given.lower()} - {""})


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
        reached = request.connection.stream.socket.getsockname()[0]  # type: ignore[union-attr]
        if split_host_and_port(request.host.lower())[0] not in (*self.site.names, reached):
            raise HTTPError(403)
        origin = request.headers.get("Origin")
        acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        if (acts or origin) and (origin or "").lower() != f"http://{request.host.lower()}":
            raise HTTPError(403)
        self.site.room.visited = True
        # The WebSocket is listed apart, because Safari before 15.4 does not count it as 'self'.
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'self'; connect-src 'self' ws://{request.host}; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
        )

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
