"""The sockets of phones at the table, and of the table that they watch. Neither needs a kernel.

Each message is a JSON object with a `type`, and a socket's first is its `hello`. Keys and
addresses travel there and not in the URL, which a proxy would log.
"""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import segno
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from sarkad import LANGUAGES
from sarkad_book.serve import rooms
from sarkad_book.serve.rooms import Room, Rooms

PING_SECONDS = 15
HELLO_SECONDS = 20
# Messages that a socket has yet to take. Views do not add up: only the latest waits.
MOST_BACKLOG = 64
MOST_PHONE_BYTES = 4_096
MOST_ENDED_KEYS = 32
MOST_REASON_LENGTH = 500
KEY = re.compile(r"[0-9a-f]{32}")
MALFORMED = 1008

# From the arbiter's origin, the addresses of the book that a phone might open.
Roots = Callable[[str], list[str]]


class _Socket(WebSocketHandler):
    # So that a device which vanished frees its place.
    ping_interval = ping_timeout = property(lambda _self: PING_SECONDS)

    def initialize(self, rooms: Rooms, roots: Roots) -> None:
        self.rooms, self.roots = rooms, roots
        self.room: Room | None = None
        self.backlog = 0

    def check_origin(self, origin: str) -> bool:
        """`Access` has, and it knows the proxies."""
        return True

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self.silence = asyncio.get_running_loop().call_later(HELLO_SECONDS, self.close)

    def on_message(self, message: str | bytes) -> None:
        if not self.ws_connection:
            return
        try:
            said = json.loads(message, parse_constant=lambda _name: None)
        except (ValueError, RecursionError):
            said = None
        if said == {"type": "ping"}:
            self.tell("pong")
        elif not self.hear(said):
            self.close(MALFORMED, "malformed message")
        elif self.room:
            self.silence.cancel()

    def hear(self, said: object) -> bool:
        """Whether that made sense."""
        raise NotImplementedError

    def send(self, frame: str | bytes) -> "asyncio.Future[None] | None":
        if self.backlog >= MOST_BACKLOG:
            self.close()
        with suppress(WebSocketClosedError):
            written = self.write_message(frame)
            self.backlog += 1
            written.add_done_callback(self._written)
            return written
        return None

    def _written(self, written: "asyncio.Future[None]") -> None:
        self.backlog -= 1
        if not written.cancelled():
            written.exception()  # a closed socket, which `on_close` deals with

    def tell(self, kind: str, **details: object) -> None:
        self.send(json.dumps({"type": kind, **details}))

    def dismiss(self, status: str) -> None:
        self.room = None
        self.tell("bye", status=status)
        self.close()


class PhoneSocket(_Socket):
    max_message_size = property(lambda _self: MOST_PHONE_BYTES)
    peer = phone = ""
    _writing: "asyncio.Future[None] | None" = None
    _next: bytes | None = None

    def hear(self, said: object) -> bool:
        match said:
            case {"type": "hello", "address": str(address), "phone": str(phone)} if not self.room:
                self.peer, self.phone = str(self.request.remote_ip), phone[:64]
                self.room = self.rooms.watch(self, address)
            case {"type": "propose", "id": int(number), "line": str(line)} if self.room:
                self.rooms.propose(self.room, self, number, line)
            case _:
                return False
        return True

    def show(self, frame: bytes) -> None:
        self._next = frame
        if not self._writing:
            self._write_next()

    def _write_next(self, _written: object = None) -> None:
        frame, self._next = self._next, None
        self._writing = self.send(frame) if frame else None
        if self._writing:
            self._writing.add_done_callback(self._write_next)

    def on_close(self) -> None:
        if self.room:
            self.room.watcher_left(self)


def _code(url: str) -> dict[str, object]:
    """A QR code as one SVG path, with its quiet zone."""
    rows = [list(row) for row in segno.make_qr(url, error="m").matrix_iter(border=4)]
    runs = (
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows)
        for run in re.finditer("1+", "".join("1" if dark else "0" for dark in row))
    )
    return {"url": url, "size": len(rows), "path": "".join(runs)}


def _reason(given: object) -> object:
    """The table's, in each language, or else only that it could not answer."""
    if not isinstance(given, dict):
        return "no-table"
    return {lang: str(given.get(lang, ""))[:MOST_REASON_LENGTH] for lang in LANGUAGES}


class TableSocket(_Socket):
    # Above the limit of a view, so that the arbiter can be told of one that is too large.
    max_message_size = property(lambda _self: 4 * rooms.MOST_VIEW_BYTES)

    def hear(self, said: object) -> bool:
        match said, self.room:
            case {"type": "hello", "key": key, "ended": dict(ended), "lang": lang}, None:
                return lang in LANGUAGES and self._hello(key, ended, lang)
            case {"type": "used", "at": int(when)}, Room() as room:
                room.used(self, when)
            case {"type": "view", "view": dict() | None as view}, Room() as room:
                room.publish(self, view)
            case {"type": "answer", "id": int(ticket), "accepted": True}, Room() as room:
                room.answer(self, ticket, "accepted", None)
            case {"type": "answer", "id": int(ticket), "reason": reason}, Room() as room:
                room.answer(self, ticket, "refused", _reason(reason))
            case _:
                return False
        return True

    def _hello(self, key: object, ended: dict[str, Any], lang: str) -> bool:
        """The browser repeats the keys that it gave up, for a server that was away or restarted."""
        keys = [*ended] if key is None else [*ended, key]
        if len(ended) > MOST_ENDED_KEYS or not all(
            isinstance(each, str) and KEY.fullmatch(each) for each in keys
        ):
            return False
        for old, ending in ended.items():
            self.rooms.end(old, "stopped" if ending == "stopped" else "revoked")
        roots = self.roots(self.request.headers.get("Origin", ""))
        if not (isinstance(key, str) and roots):
            self.dismiss("idle" if roots else "unreachable")
        elif room := self.rooms.host(self, key):
            self.room = room
            page = f"{lang}/players.html#t={rooms.address_of(key)}"
            self.tell("codes", codes=[_code(root + page) for root in roots])
            room.used(self, 0)
        return True

    def on_close(self) -> None:
        if self.room:
            self.room.tab_left(self)


def routes(root: str, roots: Roots) -> list[Any]:
    """`root` is the path that they are under, with a slash at each end."""
    shared = {"rooms": Rooms(), "roots": roots}
    sockets = {"relay/phone": PhoneSocket, "relay/table": TableSocket}
    return [(re.escape(root) + path, handler, shared) for path, handler in sockets.items()]
