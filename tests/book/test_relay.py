"""The relay between a table and its phones: real sockets on loopback, then its limits."""

import json
import secrets
import socket
import subprocess
from contextlib import ExitStack

import pytest
import websocket

from browser.servers import Voila
from sarkad_book.serve import rooms

PUBLIC = "https://jeu.example"
SERVING = ("--allow-origin", PUBLIC, "--base-url", "/jeux/")
REASON = {"fr": "Trop tard.", "en": "Too late."}


class End:
    def __init__(self, server, end, origin=PUBLIC, buffer=None):
        plain = socket.socket()
        if buffer:
            plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        plain.settimeout(60)
        plain.connect(("127.0.0.1", server.port))
        url = f"{server.url.replace('http', 'ws')}/relay/{end}"
        self.socket = websocket.create_connection(
            url, socket=plain, origin=origin, skip_utf8_validation=True
        )

    def say(self, kind, **details):
        self.socket.send(json.dumps({"type": kind, **details}))

    def hear(self):
        """The next message, or None once the server has hung up."""
        text = self.socket.recv()
        return json.loads(text) if text else None

    def until(self, kind):
        while (message := self.hear())["type"] != kind:
            continue
        return message

    def news(self, kind):
        """All of that kind that the server had to say, once it has dealt with what was sent."""
        self.say("ping")
        heard = iter(self.hear, {"type": "pong"})
        return [message for message in heard if message["type"] == kind]

    def publish(self, view):
        self.say("view", view=view)
        return self.news("too-large")

    def views(self):
        return [message["view"] for message in self.news("view")]


class Party:
    def __init__(self, server, closing):
        self.server, self.closing, self.key = server, closing, secrets.token_hex(16)

    def end(self, name, **options):
        end = End(self.server, name, **options)
        self.closing.callback(end.socket.shutdown)
        return end

    def greet(self, key, ended=None):
        table = self.end("table")
        table.say("hello", key=key, ended=ended or {}, lang="en")
        return table

    def table(self, used=10, ended=None):
        table = self.greet(self.key, ended)
        self.url = table.until("codes")["codes"][0]["url"]
        self.address = self.url.partition("#t=")[2]
        table.say("used", at=used)
        table.publish({"turn": 1})
        return table

    def phone(self, name="aude", address=None, **options):
        phone = self.end("phone", **options)
        phone.say("hello", address=address or self.address, phone=self.key + name)
        return phone


@pytest.fixture(scope="module")
def server():
    # No proposal is earned back while these tests run, however slowly.
    patch = "from sarkad_book.serve import rooms\n"
    patch += "rooms.PHONE_RATE = (5, 9999); rooms.MOST_ROOMS = 99"
    with Voila(*SERVING, patch=patch, stderr=subprocess.PIPE) as own:
        yield own
        assert not own.kernels()
        own.process.terminate()
        assert own.process.stderr.read() == ""


@pytest.fixture
def party(server):
    with ExitStack() as closing:
        yield Party(server, closing)


def test_a_phone_gets_the_current_view_then_each_new_one(party):
    table = party.table()
    assert party.url == f"{PUBLIC}/jeux/en/players.html#t={party.address}"
    table.publish({"turn": 2})
    phone = party.phone()
    assert phone.views() == [{"turn": 2}]
    for view in ({"turn": 3}, {"turn": 3}, None):
        table.publish(view)
    assert phone.views() == [{"turn": 3}, None]


def test_the_table_counts_phones_and_not_their_sockets(party):
    table = party.table()
    phones = [party.phone(name) for name in ("aude", "aude", "bran")]
    for phone in phones:
        phone.views()
    assert table.news("room")[-1]["phones"] == 2
    phones[2].socket.close()
    assert table.until("room")["phones"] == 1


def test_a_player_cannot_publish(party):
    party.table()
    assert party.key not in party.url and len(party.address) == 24
    watching, meddling = party.phone(), party.phone("bran")
    meddling.views()
    meddling.say("view", view={"turn": 9})
    assert meddling.hear() is None
    assert party.greet(party.address).hear() is None
    assert watching.views() == [{"turn": 1}]


def test_an_unknown_address_gets_nothing(party):
    party.table()
    phone = party.phone(address="a" * 24)
    assert [phone.hear(), phone.hear()] == [{"type": "bye", "status": "waiting"}, None]


@pytest.mark.parametrize("end", ["phone", "table"])
def test_another_sites_page_is_refused(party, end):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        party.end(end, origin="https://other.example")


@pytest.mark.parametrize("end", ["phone", "table"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "[" * 2000,
        '{"type": "hello"}',
        '{"type": "hello", "address": 1, "phone": 2, "key": [], "ended": {}, "lang": "en"}',
        '{"type": "hello", "key": null, "ended": {"\\ud800": 1}, "lang": "en"}',
        '{"type": "hello", "key": null, "ended": {}, "lang": []}',
        '{"type": "propose", "id": 1, "line": "before hello"}',
    ],
    ids=range(7),
)
def test_nonsense_closes_its_socket(party, end, text):
    speaker = party.end(end)
    speaker.socket.send(text)
    assert speaker.hear() is None


def test_only_its_author_hears_what_became_of_a_proposal(party):
    table, aude, bran = party.table(), party.phone(), party.phone("bran")
    aude.say("propose", id=1, line="Aude")
    first = table.until("proposal")
    bran.say("propose", id=1, line="Bran")
    second = table.until("proposal")
    assert [first["line"], second["line"]] == ["Aude", "Bran"]
    table.say("answer", id=second["id"], accepted=False, reason=REASON)
    for _twice in range(2):
        table.say("answer", id=first["id"], accepted=True, reason=None)
    table.news("room")
    assert [answer["status"] for answer in aude.news("answer")] == ["accepted"]
    assert [(a["status"], a["reason"]) for a in bran.news("answer")] == [("refused", REASON)]


def test_while_the_table_is_away_its_view_stays_and_proposals_are_turned_down(party):
    table, phone = party.table(), party.phone()
    phone.say("propose", id=1, line="unanswered")
    table.until("proposal")
    table.socket.close()
    assert phone.until("answer")["reason"] == "no-table"
    assert phone.until("status")["status"] == "away"
    phone.say("propose", id=2, line="late")
    assert phone.until("answer")["reason"] == "no-table"
    assert party.phone("bran").views() == [{"turn": 1}]
    assert party.table().news("proposal") == []
    assert phone.until("status")["status"] == "live"


def test_a_long_proposal_never_reaches_the_table(party):
    table, phone = party.table(), party.phone()
    phone.say("propose", id=1, line="é" * 300)
    phone.say("propose", id=2, line="é" * 301)
    assert phone.until("answer")["reason"] == "too-long"
    phone.say("propose", id=3, line="x" * 5000)
    assert phone.hear() is None
    assert [len(each["line"]) for each in table.news("proposal")] == [300]


def test_a_noisy_phone_is_paced_across_connections_and_silences_nobody(party):
    table = party.table()
    for refused in (45, 50):
        noisy = party.phone()
        for number in range(50):
            noisy.say("propose", id=number, line="noise")
        assert [each["status"] for each in noisy.news("answer")] == ["too-fast"] * refused
        noisy.socket.close()
    quiet = party.phone("bran")
    quiet.say("propose", id=1, line="quiet")
    assert quiet.news("answer") == []
    assert [each["line"] for each in table.news("proposal")] == ["noise"] * 5 + ["quiet"]


def test_of_two_tabs_the_last_used_publishes_and_gets_each_proposal(party):
    recent, other, phone = party.table(used=20), party.table(used=10), party.phone()
    other.publish({"tab": "other"})
    phone.say("propose", id=1, line="first")
    assert phone.views() == [{"turn": 1}]
    other.say("used", at=30)
    other.publish({"tab": "other"})
    phone.say("propose", id=2, line="second")
    assert phone.views() == [{"tab": "other"}]
    assert [each["line"] for each in recent.news("proposal")] == ["first"]
    assert [each["line"] for each in other.news("proposal")] == ["second"]
    other.socket.close()
    assert recent.until("room")["leading"]


@pytest.mark.parametrize("ending", ["revoked", "stopped"])
def test_an_ended_address_is_told_so_and_a_stale_tab_cannot_revive_it(party, ending):
    stale, phone = party.table(), party.phone()
    phone.views()
    assert party.greet(None, {party.key: ending}).hear() == {"type": "bye", "status": "idle"}
    bye = {"type": "bye", "status": ending}
    assert stale.until("bye") == party.greet(party.key).hear() == bye
    for each in (phone, party.phone()):
        assert [each.hear(), each.hear()] == [bye, None]


def test_a_view_that_is_too_large_clears_the_board_and_the_arbiter_is_told(party):
    table, phone = party.table(), party.phone()
    phone.views()
    assert table.publish({"title": "x" * 1_000_000})
    assert phone.views() == [None]


def test_a_stalled_phone_skips_to_the_latest_view_and_delays_nobody(party):
    table, stalled, brisk = party.table(), party.phone(buffer=4096), party.phone("bran")
    stalled.views(), brisk.views()
    for turn in range(60):
        table.publish({"turn": turn, "title": "x" * 900_000})
        assert brisk.until("view")["view"]["turn"] == turn
    turns = []
    while 59 not in turns:
        turns.append(stalled.until("view")["view"]["turn"])
    # The system's own buffers take a few.
    assert len(turns) < 30


def test_a_server_on_loopback_alone_invites_nobody():
    with Voila() as server, ExitStack() as closing:
        table = Party(server, closing).end("table", origin=server.url)
        table.say("hello", key="0" * 32, ended={}, lang="fr")
        assert table.hear() == {"type": "bye", "status": "unreachable"}


class Ear:
    def __init__(self, peer="192.168.1.2", phone=""):
        self.peer, self.phone, self.heard, self.dismissed = peer, phone, [], None

    def tell(self, kind, **details):
        self.heard.append({"type": kind, **details})

    def dismiss(self, status):
        self.dismissed = status

    def show(self, frame):
        self.heard.append(json.loads(frame))


def opened(house, key="key"):
    room = house.host(tab := Ear(), key)
    if room:
        room.used(tab, 10)
        room.publish(tab, {"turn": 1})
    return room, tab


def lines(tab):
    return [each["line"] for each in tab.heard if each["type"] == "proposal"]


def test_a_phone_earns_a_proposal_every_two_seconds():
    now = [0.0]
    house, phone = rooms.Rooms(lambda: now[0]), Ear()
    room, tab = opened(house)
    for now[0] in [0] * 6 + [1.9, 2, 2] + [1000] * 6:
        house.propose(room, phone, 1, str(now[0]))
    assert lines(tab) == ["0"] * 5 + ["2"] + ["1000"] * 5


def test_a_phone_that_keeps_changing_its_name_is_paced_by_its_address():
    house = rooms.Rooms(lambda: 0)
    room, tab = opened(house)
    for name in range(500):
        house.propose(room, Ear(phone=str(name)), 1, "noise")
    house.propose(room, Ear("192.168.1.3"), 1, "quiet")
    assert lines(tab) == ["noise"] * 40 + ["quiet"]


def test_watchers_are_bounded_in_a_room_and_in_all():
    house, let_in = rooms.Rooms(), []
    for key in "abcde":
        opened(house, key)
        phones = [Ear() for _ in range(51)]
        let_in.append(sum(bool(house.watch(each, rooms.address_of(key))) for each in phones))
        assert phones[-1].dismissed == "full"
    assert let_in == [50, 50, 50, 50, 0]


def test_rooms_and_tabs_are_bounded_and_only_an_abandoned_room_makes_way():
    house = rooms.Rooms()
    tables = [opened(house, str(number)) for number in range(32)]
    assert opened(house, "more")[1].dismissed == "full"
    assert [opened(house, "0")[1].dismissed for _ in range(8)] == [None] * 7 + ["full"]
    room, tab = tables[5]
    house.watch(phone := Ear(), rooms.address_of("5"))
    room.tab_left(tab)
    assert opened(house, "more")[0]
    assert phone.dismissed == "waiting" and len(house.open) == 32


def test_what_is_remembered_is_bounded():
    now = [0]
    house = rooms.Rooms(lambda: now[0])
    room, _tab = opened(house)
    for now[0] in range(3000):
        house.end(str(now[0]), "revoked")
        house.propose(room, Ear(phone=str(now[0])), 1, "unanswered")
    assert (len(house.ended), len(house.phones.full_at), len(room.unanswered)) == (2000, 2000, 100)
