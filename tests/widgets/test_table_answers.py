"""A post can be answered: it tells the attack, its link opens, and a defence fits its attack."""

import json
from pathlib import Path

import pytest

from sarkad import MalformedError, d100, players
from sarkad.players import tags
from sarkad.players.addresses import book_address
from widgets.panels import soup
from widgets.tables import Tab
from widgets.test_table_players import (
    AUDE,
    BRAN,
    COLL,
    STRIKE,
    chosen,
    linked,
    paste,
    propose,
    table,
)
from widgets.test_table_posts import duel, post, report

WAITING = "Waiting for Coll to defend."


def asking(tab, kind="armed"):
    return tab.fill(tab="fight", kind=kind, target=2).fill(tab="players").press("declare")


def answer(view, defence="endure"):
    (choice,) = (each for each in view["fighters"][2]["choices"] if each["kind"] == defence)
    return players.write_line(view, 2, choice, lang="en")


# ---- The attack in the post


def test_a_post_announces_the_attack_in_place_of_who_is_next():
    text = report(asking(table(share=False)), keep_link=True)
    assert f"[b]Aude strikes Coll.[/b]\n{WAITING}" in text
    assert "is next" not in text
    assert "choose your defence[/url]" in text


def test_a_post_announces_the_tactics_attack():
    tab = table([BRAN, AUDE], party=("Heroes",)).press("crowd")
    assert "Waiting for Aude to defend." in report(tab)


def test_a_posted_turn_is_not_repeated_with_the_attack():
    tab = asking(post(table().play(kind="stance")))
    text = report(tab)
    assert WAITING in text
    assert "stance" not in text.partition("Where things stand")[0]
    assert "Copied" not in tab.text("[data-key=mark]")
    assert report(tab.press("announced")) == text
    assert "defensive stance" in report(tab.press("unposted"))


def test_a_post_with_turns_and_an_attack_stays_as_copied_until_the_attack_changes():
    tab = asking(table())
    text = report(tab)
    assert "The fight begins" in text
    assert report(tab.press("posted")) == text
    changed = report(tab.fill(tab="fight", kind="sudden-death"))
    assert "sudden death on Coll" in changed
    assert "The fight begins" not in changed


def test_the_link_invites_nothing_once_the_fight_is_over():
    assert "See how the fight ended[/url]" in report(duel(5), keep_link=True)


def test_a_players_change_of_weapon_is_theirs():
    tab = table()
    propose(tab, "Aude", "shot", "target Coll", "body", "at 12 m", "draws Longbow")
    text = report(tab.play(defence="dodge", die_defence=100))
    assert "[b]Aude draws “Longbow”.[/b]" in text
    assert "arbiter" not in text


# ---- A defence and its attack


def test_phones_follow_a_changed_attack_and_the_defence_holds_only_for_its_own():
    tab = asking(table()).fill(tab="fight")
    tab.send({"type": "proposal", "line": answer(tab.views[-1])})
    assert chosen(tab, "defence") == ["endure"]
    tab.fill(kind="sudden-death")
    assert "sudden death" in tab.views[-1]["declared"]["text"]["en"]
    assert chosen(tab, "defence") != ["endure"]
    assert "answered another attack" in tab.text(".sk-proposal")
    assert tab.fill(kind="pass").views[-1]["declared"] is None
    assert chosen(tab.fill(kind="armed"), "defence") == ["endure"]


@pytest.mark.parametrize("change", [{"kind": "sudden-death"}, {"location": "legs"}])
def test_a_reply_to_an_attack_that_was_given_up_is_refused(change):
    tab = asking(table(share=False))
    reply = answer(linked(tab))
    tab.fill(tab="fight", **change).reopen()
    assert "attack has changed" in paste(tab, reply).text(".sk-refusal")
    assert chosen(paste(tab, answer(linked(tab), "dodge")), "defence") == ["dodge"]


def test_an_attacker_who_changes_their_mind_does_not_keep_the_defence():
    tab = table()
    propose(tab, *STRIKE)
    tab.send({"type": "proposal", "line": answer(tab.views[-1])})
    propose(tab, "Aude", "sudden death", "target Coll")
    assert chosen(tab, "kind") == ["sudden-death"]
    assert chosen(tab, "defence") != ["endure"]


def test_a_defence_kept_by_an_earlier_release_still_fills_the_turn():
    tab = table()
    propose(tab, *STRIKE)
    propose(tab, "Coll", "endure")
    kept = json.loads(tab.storage.kept["players.sarkad"])
    del kept["said"][tab.record.id][2][0][3:]
    tab.storage.kept["players.sarkad"] = json.dumps(kept)
    assert chosen(Tab(storage=tab.storage), "defence") == ["endure"]


def test_no_two_kinds_or_locations_share_a_seal_nor_take_the_turns():
    record = table().record
    kinds = [(k, d100.LOCATIONS if row.aimed else ["body"]) for k, row in d100.ATTACKS.items()]
    attacks = [d100.Action(kind, 2, location=aim) for kind, aims in kinds for aim in aims]
    seals = {tags.seal(record), *(tags.attack_seal(record, each) for each in attacks)}
    assert len(seals) == len(attacks) + 1


def test_a_proposal_shows_on_every_tab_and_during_a_courage_test():
    tab = table([BRAN, COLL, AUDE])
    assert tab.panel.table.state.page == "courage"
    assert propose(tab, "Bran", "pass") is None
    assert tab.text(".sk-proposal b") == "Bran"
    assert tab.press("edit", 0).text(".sk-proposal b") == "Bran"
    for name in ("players", "report", "log", "saved"):
        assert tab.fill(tab=name).text(".sk-proposal b") == "Bran"


# ---- The published address


def local(page="http://127.0.0.1:8866/en/table-arena.html"):
    tab = duel(1)
    tab.page = page
    tab.reload()
    return tab.fill(tab="report", keep_link=True)


@pytest.mark.parametrize("page", ["http://localhost:8866/en/t.html", "http://192.168.1.4/", None])
def test_a_local_book_gives_no_link_and_says_why(page):
    tab = local(page)
    assert "[url" not in report(tab)
    assert "local address" in tab.text("[data-key=address-asked]")
    assert not soup(tab.fill(tab="players").panel).select("[data-link]")
    assert "local address" in tab.text("[data-key=address-asked]")


def test_the_address_is_given_once_for_both_tables_and_can_be_taken_back():
    tab = local().fill(address="http://127.0.0.1:8866/").press("keep-address")
    assert "is local" in tab.text(".sk-refusal")
    twice = tab.fill(address="jo.example/sarkad/fr/").tap("keep-address")
    assert "[url=https://jo.example/sarkad/en/players.html#m=" in report(tab.send(twice, twice))
    other = Tab("sarkad", tab.storage, "fr").press("sample").fill(tab="players")
    assert other.text("[data-link] textarea").startswith("https://jo.example/sarkad/fr/players")
    assert "[url" not in report(tab.fill(address=" ").press("keep-address"))


def test_a_kept_address_opens():
    tab = local()
    sample = Path(__file__).parents[1] / "saves" / "published-v1.json"
    tab.storage.kept["published"] = sample.read_text(encoding="utf-8")
    tab.reload()
    assert "[url=https://jo.example/sarkad/en/players.html#m=" in report(tab)


@pytest.mark.parametrize(
    "ending", ["", "/", "/en", "/fr/", "/index.html", "/fr/table-arena.html?token=x#top", "/ "]
)
@pytest.mark.parametrize("root", ["https://jo.example", "http://jo.example:81/often/chef"])
def test_any_page_of_the_book_gives_its_root(root, ending):
    assert book_address(root + ending) == f"{root}/"


@pytest.mark.parametrize(
    "typed",
    [
        *("localhost:8866", "http://[::1]/", "10.0.0.2", "http://den/", "den.local", "127.1"),
        *("javascript:alert(1)", "file:///book/", "https://jo:pw@jo.example", "my book", "http://"),
    ],
)
def test_an_address_that_players_cannot_open_is_refused(typed):
    with pytest.raises(MalformedError):
        book_address(typed)
