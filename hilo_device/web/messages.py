"""The messages between the table and the phones' server.

The table sends `Listen` once, and then a `StateUpdate` whenever its state changes. The server
sends a `StatusUpdate` whenever its status changes, and a `Question` for each request from a page.
The table answers a question with `{"answer": ID, ...}`, or `{"answer": ID, "refused": REASON}`.
A `PhoneReaction` gets no answer.
"""

from msgspec import Struct

from hilo_device.link import Json


class Listen(Struct, frozen=True):
    listen: tuple[str, int]  # host and port


class StateUpdate(Struct, frozen=True):
    state: Json  # after the first, its "public" and "phones" hold only the keys that have changed


class ServerStatus(Struct, frozen=True):
    port: int | None  # None if the server cannot listen
    visited: bool  # a phone has reached the server


class StatusUpdate(Struct, frozen=True):
    status: ServerStatus


class PhoneReaction(Struct, frozen=True):
    reaction: str  # the name of a face
    symbol: int  # of the sender's seat


class Question(Struct, frozen=True, kw_only=True, tag_field="ask"):
    id: int = 0  # the server numbers each question as it sends it


class PhoneMove(Question, frozen=True, tag="move"):
    phone: str  # the hash of the token in its cookie
    code: str  # the table's code, or "" if the page has not given it
    move: Json  # as the page sent it, so not yet checked


class PhonesHere(Question, frozen=True, tag="here"):
    phones: tuple[str, ...]  # all that have a page open, other than a board


class OwnerLogin(Question, frozen=True, tag="owner-enter"):
    code: str  # the one-time code that the OLED showed


class OwnerQuestion(Question, frozen=True, tag="owner"):
    token: str
    request: str  # JSON text, as the page sent it
