"""Who hears what between an arbiter's table and the phones that watch it.

The arbiter's browser keeps a random key, and the players' address is a hash of it. So a player
cannot publish, and after a restart both ends meet again with nothing on disk. No view or line is
read here: the table makes the one and judges the other.
"""

import hashlib
import itertools
import json
import time
from base64 import b32encode
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

MOST_ROOMS = 32
MOST_TABS = 8
MOST_WATCHERS = 50
MOST_WATCHERS_IN_ALL = 200
MOST_VIEW_BYTES = 1_000_000
MOST_LINE_LENGTH = 300
MOST_UNANSWERED = 100
MOST_REMEMBERED = 2_000
# Proposals at once, then the seconds that each further one takes to earn.
PHONE_RATE = (5, 2.0)
# For one network address: behind a proxy, that is every phone.
PEER_RATE = (40, 0.25)

Ending = Literal["revoked", "stopped"]
Value = TypeVar("Value")


def address_of(key: str) -> str:
    """120 bits, in letters and digits that no messenger takes for punctuation."""
    return b32encode(hashlib.sha256(key.encode()).digest()[:15]).decode().lower()


class Socket(Protocol):
    def tell(self, kind: str, **details: object) -> None: ...

    def dismiss(self, status: str) -> None:
        """Says why, then closes."""


class Watcher(Socket, Protocol):
    # Its network address, and the random name that its browser keeps.
    peer: str
    phone: str

    def show(self, frame: bytes) -> None: ...


def _remember(known: dict[Hashable, Value], name: Hashable, value: Value) -> None:
    known.pop(name, None)
    known[name] = value
    if len(known) > MOST_REMEMBERED:
        del known[next(iter(known))]


class Pace:
    """A token bucket for each name, kept as the time when it will be full again."""

    def __init__(self, burst: int, seconds: float) -> None:
        self.burst, self.seconds = burst, seconds
        self.full_at: dict[Hashable, float] = {}

    def allows(self, name: Hashable, now: float) -> bool:
        return self.full_at.get(name, now) - now <= (self.burst - 1) * self.seconds

    def spend(self, name: Hashable, now: float) -> None:
        _remember(self.full_at, name, max(self.full_at.get(name, now), now) + self.seconds)


@dataclass
class Room:
    # Each of the arbiter's tabs, with the time on their clock when they last used it.
    tabs: dict[Socket, float] = field(default_factory=dict)
    watchers: set[Watcher] = field(default_factory=set)
    # The one tab that publishes and is handed the proposals.
    leader: Socket | None = None
    frame: bytes | None = None
    # The tab whose fight is in `frame`, if there is one.
    publisher: Socket | None = None
    unanswered: dict[int, tuple[Socket, Watcher, int]] = field(default_factory=dict)
    tickets: "itertools.count[int]" = field(default_factory=itertools.count)

    @property
    def status(self) -> str:
        if self.publisher is None:
            return "waiting"
        return "live" if self.publisher in self.tabs else "away"

    def tell_tabs(self) -> None:
        phones = len({(watcher.peer, watcher.phone) for watcher in self.watchers})
        for tab in list(self.tabs):
            tab.tell("room", phones=phones, leading=tab is self.leader)

    def used(self, tab: Socket, when: float) -> None:
        self.tabs[tab] = when
        self._elect()

    def tab_left(self, tab: Socket) -> None:
        before = self.status
        self.tabs.pop(tab, None)
        for ticket in list(self.unanswered):
            self.answer(tab, ticket, "refused", "no-table")
        self._elect()
        self._tell_watchers(before)

    def _elect(self) -> None:
        self.leader = max(self.tabs, key=self.tabs.__getitem__, default=None)
        self.tell_tabs()

    def _tell_watchers(self, before: str) -> None:
        for watcher in list(self.watchers) if self.status != before else ():
            watcher.tell("status", status=self.status)

    def publish(self, tab: Socket, view: object) -> None:
        if tab is not self.leader:
            return
        message = {"type": "view", "view": view}
        text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
        frame = text.encode(errors="replace")
        if len(frame) > MOST_VIEW_BYTES:
            # Better no board than an old one.
            self.publish(tab, None)
            tab.tell("too-large")
            return
        before, self.publisher = self.status, None if view is None else tab
        self._tell_watchers(before)
        if frame != self.frame:
            self.frame = frame
            for watcher in list(self.watchers):
                watcher.show(frame)

    def watcher_came(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        watcher.tell("status", status=self.status)
        if self.frame:
            watcher.show(self.frame)
        self.tell_tabs()

    def watcher_left(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.tell_tabs()

    def hand_over(self, watcher: Watcher, number: int, line: str) -> None:
        if not self.leader or self.status != "live":
            watcher.tell("answer", id=number, status="refused", reason="no-table")
            return
        if len(self.unanswered) >= MOST_UNANSWERED:
            ticket, (tab, *_rest) = next(iter(self.unanswered.items()))
            self.answer(tab, ticket, "refused", "no-table")
        self.unanswered[ticket := next(self.tickets)] = (self.leader, watcher, number)
        self.leader.tell("proposal", id=ticket, line=line)

    def answer(self, tab: Socket, ticket: int, status: str, reason: object) -> None:
        if ticket in self.unanswered and self.unanswered[ticket][0] is tab:
            _tab, watcher, number = self.unanswered.pop(ticket)
            watcher.tell("answer", id=number, status=status, reason=reason)


class Rooms:
    """Only an arbiter opens a room, so asking for an unknown address holds nothing here."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.open: dict[str, Room] = {}
        self.ended: dict[Hashable, Ending] = {}
        self.phones, self.peers = Pace(*PHONE_RATE), Pace(*PEER_RATE)

    def end(self, key: str, ending: Ending) -> None:
        _remember(self.ended, address := address_of(key), ending)
        self._close(address, ending)

    def _close(self, address: str, status: str) -> None:
        if room := self.open.pop(address, None):
            sockets: list[Socket] = [*room.watchers, *room.tabs]
            room.watchers, room.tabs, room.unanswered = set(), {}, {}
            room.leader = room.publisher = room.frame = None
            for each in sockets:
                each.dismiss(status)

    def host(self, tab: Socket, key: str) -> Room | None:
        """The room of `key`, or else `tab` is dismissed."""
        if (address := address_of(key)) in self.ended:
            tab.dismiss(self.ended[address])
            return None
        if address not in self.open and len(self.open) >= MOST_ROOMS:
            idle = [name for name, room in self.open.items() if not room.tabs]
            if not idle:
                tab.dismiss("full")
                return None
            self._close(min(idle, key=lambda name: len(self.open[name].watchers)), "waiting")
        room = self.open.setdefault(address, Room())
        if len(room.tabs) >= MOST_TABS:
            tab.dismiss("full")
            return None
        return room

    def watch(self, watcher: Watcher, address: str) -> Room | None:
        """The room at `address`, or else `watcher` is dismissed."""
        if not (room := self.open.get(address)):
            watcher.dismiss(self.ended.get(address, "waiting"))
            return None
        in_all = sum(len(each.watchers) for each in self.open.values())
        if len(room.watchers) >= MOST_WATCHERS or in_all >= MOST_WATCHERS_IN_ALL:
            watcher.dismiss("full")
            return None
        room.watcher_came(watcher)
        return room

    def propose(self, room: Room, watcher: Watcher, number: int, line: str) -> None:
        now, phone = self.clock(), (watcher.peer, watcher.phone)
        if len(line) > MOST_LINE_LENGTH:
            watcher.tell("answer", id=number, status="refused", reason="too-long")
        elif not (self.phones.allows(phone, now) and self.peers.allows(watcher.peer, now)):
            watcher.tell("answer", id=number, status="too-fast")
        else:
            # Only what passes is counted, so a noisy phone does not use up its neighbours' share.
            self.phones.spend(phone, now)
            self.peers.spend(watcher.peer, now)
            room.hand_over(watcher, number, line)
