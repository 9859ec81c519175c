"""The arbiter's side of bringing players in: what is shown, and what a proposal may do."""

import base64
import json
import zlib
from dataclasses import replace

import pytest

from sarkad import Rulings, arena, d100, log, players, samples
from sarkad.core.dice import FixedDice
from sarkad.disclosure import Disclosure
from sarkad.files.saves import write_save
from sarkad.record import Record
from sarkad_widgets.table.setup import party
from widgets.panels import soup
from widgets.tables import Storage, Tab

BOW = d100.Weapon(name="Longbow", attack=9, range=30)
AUDE = replace(
    samples.AUDE,
    side="Heroes",
    player="Maud",
    shield=d100.Item(defence=4, durability=9),
    projectile=d100.Projectile(attack=2, name="Arrows"),
    spare_weapons=(BOW,),
    spells=(d100.Spell("Fireball", 14),),
)
BRAN = replace(samples.BRAN, side="Raiders", shield=d100.Item(defence=4, durability=9))
COLL = replace(BRAN, name="Coll")
DARA = replace(AUDE, name="Dara")
ILSE = replace(
    samples.ILSE, spells=(arena.Spell("Giant strength", stat="strength", amount=9),), side="Ilse"
)


def saved(fighters, title="The ford"):
    """They act in this order, and players play them all."""
    dice = {"initiative": [100, 70, 40, 1][: len(fighters)]}
    sarkad = isinstance(fighters[0], d100.Fighter)
    start = log.begin(fighters, Rulings(), dice if sarkad else FixedDice("1"), None)
    assert start.fight.present == list(range(len(fighters)))
    return Record.of([start], title, "1", party=start.fight.sides)


def table(fighters=(AUDE, BRAN, COLL, DARA), storage=None, share=True, **changes):
    record = replace(saved(fighters), **changes)
    tab = Tab(record.fight.SYSTEM, storage).fill(tab="saved").upload(write_save(record))
    return tab.fill(tab="players").press("share").fill(tab="fight") if share else tab


def line(tab, who, *parts):
    view = players.view(tab.record)
    head = f"Fight {view['code']}-{view['seal']}, turn {view['turn']}"
    return " / ".join([head, who, *parts]) + "."


def propose(tab, who, *parts, **more):
    """From a phone. Returns why it was refused, if it was."""
    tab.send({"type": "proposal", "line": line(tab, who, *parts), "ticket": 7, **more})
    assert tab.verdicts[-1]["ticket"] == 7
    return (tab.verdicts[-1]["refusal"] or {}).get("en")


def paste(tab, text):
    return tab.fill(tab="players", reply=text).press("reply")


def chosen(tab, *names):
    page = soup(tab.panel)
    return [page.select_one(f"[name={name}][checked]")["value"] for name in names]


def declared(view):
    return view["declared"] and (view["declared"]["actor"], view["declared"]["target"])


def linked(tab):
    address = tab.fill(tab="players").text("[data-link] textarea")
    page, fragment = address.split("#m=")
    assert page == "http://book.test/en/players.html"
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(fragment[:-1] + "===")))


STRIKE = ("Aude", "armed attack", "target Coll", "arms")


# ---- What is shown


def test_nothing_leaves_a_table_until_the_arbiter_shows_the_fight():
    tab = table(share=False).play(kind="pass")
    assert "not showing" in propose(tab, "Bran", "pass")
    assert tab.views == []
    assert not soup(tab.fill(tab="players").panel).select("[data-players]")
    tab.press("share")
    assert [view["active"] for view in tab.views] == [1]
    assert len(soup(tab.panel).select("[data-players]:empty")) == 2
    assert tab.press("unshare").views[-1] is None


def test_the_view_follows_play_undo_an_override_and_the_disclosure_but_not_the_form():
    tab = table().fill(kind="armed", target=2, die_attack=50)
    assert len(tab.views) == 1
    assert tab.play(kind="pass").views[-1]["active"] == 1
    assert tab.press("undo").views[-1]["active"] == 0
    tab.press("edit", 1).fill(edit_health=7).press("apply")
    assert tab.views[-1]["fighters"][1]["gauges"][0]["value"] == 7
    tab.fill(tab="players")
    raiders = soup(tab.panel).select("[name^=disclose_][value=nothing]")[1]["name"]
    assert tab.fill(**{raiders: "nothing"}).views[-1]["fighters"][1]["gauges"] == []


@pytest.mark.parametrize("again", [Tab.reload, Tab.new_kernel, Tab.reopen])
def test_sharing_and_proposals_outlast_the_page(again):
    tab = table()
    propose(tab, *STRIKE)
    propose(tab, "Coll", "block", "shield")
    tab.views.clear()
    again(tab)
    assert [declared(view) for view in tab.views] == [(0, 2)]
    assert chosen(tab, "target", "location", "defence") == ["2", "arms", "block"]


def test_sharing_outlasts_a_kernel_without_storage():
    tab = table(storage=Storage(room=0))
    tab.views.clear()
    tab.new_kernel()
    assert [view["title"] for view in tab.views] == ["The ford"]


def test_another_tab_s_play_is_shown():
    tab = table()
    Tab(storage=tab.storage).play(kind="pass")
    tab.listen()
    assert tab.views[-1]["active"] == 1


def test_a_fight_that_is_merely_opened_is_not_shown():
    tab = table()
    shown, sent = tab.record.id, line(tab, *STRIKE)
    tab.fill(tab="saved").upload(write_save(saved([BRAN, AUDE], "A secret")))
    tab.play(kind="pass").reload()
    tab.send({"type": "proposal", "line": sent, "ticket": None})
    assert tab.verdicts[-1]["refusal"]
    assert [view and view["title"] for view in tab.views] == ["The ford", None]
    assert Tab(storage=tab.storage).views == []
    assert tab.fill(tab="saved").press("open", shown).views[-1]["title"] == "The ford"


@pytest.mark.parametrize("text", ["", "[]", "{", '{"revision": 9, "said": {"a": [1]}}'])
def test_a_damaged_note_in_storage_shares_nothing(text):
    storage = table(share=False).storage
    storage.kept["players.sarkad"] = text
    tab = Tab(storage=storage)
    assert (tab.views, tab.notice, tab.record.title) == ([], "", "The ford")


# ---- Proposals


@pytest.mark.parametrize("order", [1, -1])
def test_an_action_and_a_defence_combine_in_either_order_and_only_play_plays(order):
    tab = table()
    for said in [STRIKE, ("Coll", "block", "shield")][::order]:
        assert propose(tab, *said) is None
    assert tab.record.played == 1
    assert tab.text(".sk-proposal b") == "Aude | Coll"
    last = tab.play(die_defence=100).record.last
    assert (last.what, last.target, last.location) == ("armed", "Coll", "arms")
    assert (last.action.defence, last.action.block_with) == ("block", "shield")
    assert not tab.text(".sk-proposal")
    assert not tab.press("undo").text(".sk-proposal")


def test_a_defence_offered_ahead_is_for_that_target_alone():
    tab = table().fill(kind="armed", target=1)
    usual = chosen(tab, "defence")
    assert usual != ["endure"]
    propose(tab, "Coll", "endure")
    assert chosen(tab, "defence") == usual
    assert chosen(tab.fill(die_attack=50, target=2), "defence") == ["endure"]
    assert chosen(tab.fill(target=1), "defence") == usual


def test_a_later_proposal_replaces_the_earlier_and_the_arbiter_has_the_last_word():
    tab = table()
    propose(tab, "Aude", "shot", "target Coll", "body", "at 12 m", "draws Longbow")
    propose(tab, "Aude", "armed attack", "target Bran", "legs")
    assert chosen(tab, "kind", "target", "location") == ["armed", "1", "legs"]
    tab.fill(location="body").reload()
    assert chosen(tab, "location") == ["body"]
    assert "would like" in tab.text(".sk-proposal")
    assert [entry.what for entry in tab.play(defence="dodge", die_defence=100).record.history] == [
        "start",
        "armed",
    ]


def test_typed_dice_hold_a_proposal_until_it_is_used():
    tab = table().fill(kind="armed", target=1, die_attack=55)
    assert propose(tab, *STRIKE) is None
    assert chosen(tab.fill(die_attack=56), "target") == ["1"]
    assert declared(tab.views[-1]) is None
    tab.press("use-proposal")
    assert (chosen(tab, "target"), tab.values["die_attack"]) == (["2"], "56")
    assert declared(tab.views[-1]) == (0, 2)


def test_an_edit_and_a_correction_hold_a_proposal():
    tab = table().press("edit", 1).fill(edit_health=7)
    propose(tab, *STRIKE)
    assert tab.press("apply").fight.fighters[1].health == 7
    assert chosen(tab.press("use-proposal"), "target") == ["2"]
    tab.play(kind="pass").press("correct", 2).fill(kind="stance")
    paste(tab, line(tab, "Bran", "natural attack", "target Dara", "body"))
    assert "is kept" in tab.notice
    assert (tab.panel.table.state.page, chosen(tab, "kind")) == ("correct", ["stance"])
    assert chosen(tab.press("back").press("use-proposal"), "kind", "target") == ["natural", "3"]


def test_an_open_question_holds_a_proposal():
    tab = table([AUDE, replace(BRAN, health=1)]).play(kind="armed", defence="none", die_attack=90)
    question = tab.fill(die_adrenaline="").text(".sk-question")
    assert "adrenaline" in question
    propose(tab, "Aude", "pass")
    assert tab.text(".sk-question") == question
    assert chosen(tab.press("use-proposal"), "kind") == ["pass"]


def test_a_press_meant_for_the_form_as_it_was_plays_nothing():
    tab = table()
    propose(tab, *STRIKE, seq=10)
    tab.send(tab.tap("play") | {"seen": 9})
    assert tab.record.played == 1
    assert "just changed" in tab.text(".sk-proposal")
    # The same again changes nothing under the finger.
    propose(tab, *STRIKE, seq=12)
    tab.fill(defence="dodge", die_defence=100).send(tab.tap("play") | {"seen": 11})
    assert tab.record.last.target == "Coll"


def test_a_spare_is_drawn_by_play_and_can_be_declined():
    tab = table()
    assert propose(tab, "Aude", "shot", "target Coll", "body", "at 12 m", "draws Longbow") is None
    assert (tab.record.played, chosen(tab, "kind")) == (1, ["shot"])
    assert "Longbow" in tab.views[-1]["declared"]["text"]["en"]
    assert "first takes in hand" in tab.fill(kind="pass").text(".sk-proposal")
    assert tab.press("draw").record.played == 1
    assert chosen(tab, "kind") == ["armed"]
    last = tab.press("use-proposal").play(defence="dodge", die_defence=100).record.last
    assert (last.what, last.action.distance) == ("shot", 12)
    assert tab.fight.fighters[0].weapon.name == "Longbow"


def test_lines_written_from_the_view_of_a_spare_not_yet_drawn_read_as_meant():
    tab = table()
    before = tab.views[-1]
    propose(tab, "Aude", "shot", "target Coll", "body", "at 12 m", "draws Longbow")
    view = tab.views[-1]
    assert view["turns"] == before["turns"]
    for fighter, kind in ((2, "block"), (0, "armed")):
        (choice, *_others) = (c for c in view["fighters"][fighter]["choices"] if c["kind"] == kind)
        tab.send({"type": "proposal", "line": players.write_line(view, fighter, choice)})
        assert tab.verdicts[-1]["refusal"] is None
    assert tab.play(die_defence=100).fight.fighters[0].spare_weapons == (BOW,)


def test_a_named_spell():
    tab = table()
    assert propose(tab, "Aude", "spell", "casts Fireball", "target Coll") is None
    assert not soup(tab.panel).select("[data-press=use-proposal]")
    last = tab.play(defence="none").record.last
    assert (last.action.spell, last.target) == ("Fireball", "Coll")


@pytest.mark.parametrize(
    ("parts", "stat", "amount"),
    [(["dexterity", "amount 4"], "dexterity", 4), (["casts Giant strength"], "strength", 9)],
)
def test_the_arena_s_boosts(parts, stat, amount):
    tab = table([ILSE, samples.OGRE])
    assert propose(tab, "Ilse", "boost or protection", *parts, "against Ogre", "for Ogre") is None
    assert not soup(tab.panel).select("[data-press=use-proposal]")
    played = log.play(tab.fight, arena.Action("boost", 1, stat=stat, amount=amount, recipient=1))
    assert tab.play().fight.fighters[1] == played.fight.fighters[1] != samples.OGRE


def test_what_only_a_hidden_number_forbids_is_refused_without_telling_a_phone_why():
    broken = replace(BRAN, weapon=replace(BRAN.weapon, durability=0))
    tab = table([broken, AUDE], disclosure=Disclosure({"Raiders": "nothing"}))
    assert "broken" not in propose(tab, "Bran", "armed attack", "target Aude", "body")
    assert "broken" in paste(tab, line(tab, "Bran", "armed attack", "target Aude", "body")).text(
        ".sk-refusal"
    )


def test_a_defence_that_does_not_suit_the_attack_gives_the_reason():
    tab = table()
    assert propose(tab, "Coll", "dodge") is None
    propose(tab, "Aude", "spell", "casts Fireball", "target Coll")
    reason = propose(tab, "Coll", "dodge")
    assert reason
    assert reason in tab.text(".sk-proposal")
    assert chosen(tab, "defence") != ["dodge"]


# ---- The declared attack


def test_the_arbiter_asks_for_the_defence_and_may_take_it_back():
    assert not soup(table(share=False).panel).select("[data-press=declare]")
    tab = table().fill(kind="armed", target=2).press("declare")
    assert declared(tab.views[-1]) == (0, 2)
    assert declared(tab.fill(target=1).views[-1]) == (0, 1)
    assert declared(tab.press("withdraw").views[-1]) is None
    assert declared(tab.press("declare").play(kind="pass").views[-1]) is None


def test_an_attack_on_one_who_has_left_is_no_longer_declared():
    tab = table()
    propose(tab, *STRIKE)
    tab.press("edit", 2).press("remove").press("apart")
    assert declared(tab.views[-1]) is None
    assert "no longer possible" in tab.text(".sk-proposal")


def test_a_proposal_about_a_newcomer_goes_when_their_arrival_is_undone():
    tab = table([AUDE, BRAN])
    name = tab.press("screen").fill(new_name="Edda").press("join").fight.fighters[2].name
    assert propose(tab, "Aude", "armed attack", f"target {name}", "body") is None
    tab.fill(tab="players", **{f"party_{party.key(name)}": True}).fill(tab="fight")
    assert propose(tab, name, "dodge") is None
    tab.press("undo")
    assert (declared(tab.views[-1]), tab.text(".sk-proposal, .sk-alert")) == (None, "")


def test_the_tactic_declares_its_attack_and_the_hero_s_defence_waits_for_play():
    tab = table([BRAN, AUDE], party=("Heroes",)).press("crowd")
    assert declared(tab.views[-1]) == (0, 1)
    assert propose(tab, "Aude", "endure") is None
    assert tab.record.played == 1
    assert tab.play().record.entries[1].action.defence == "endure"


# ---- By post


def test_a_link_carries_the_attack_only_when_asked_to():
    tab = table(share=False).fill(kind="armed", target=2)
    assert declared(linked(tab)) is None
    assert declared(linked(tab.press("declare"))) == (0, 2)
    assert tab.views == []


def test_a_paste_lands_on_the_filled_turn_and_a_refused_one_is_kept():
    tab = table(share=False)
    old = f"She swings.\n{line(tab, *STRIKE)}\nAnd hopes."
    assert chosen(paste(tab, old), "tab", "target") == ["fight", "2"]
    assert declared(linked(tab)) == (0, 2)
    assert tab.text("[name=reply]") == ""
    paste(tab.fill(tab="fight").play(kind="pass"), old)
    assert "for turn 1, and this is turn 2" in tab.text(".sk-refusal")
    assert tab.values["reply"] == old


def test_a_defence_pasted_in_a_new_tab_meets_the_attack_that_was_declared():
    tab = table(share=False)
    paste(tab, line(tab, "Aude", "natural attack", "target Bran", "body"))
    tab.fill(kind="armed", target=2, location="legs", tab="players").reopen()
    paste(tab, line(tab, "Coll", "endure"))
    assert chosen(tab, "kind", "target", "location", "defence") == ["armed", "2", "legs", "endure"]


def test_each_thread_keeps_its_own_replies():
    tab = table(share=False)
    first = paste(tab, line(tab, *STRIKE)).record.id
    tab.fill(tab="saved").upload(write_save(saved([BRAN, AUDE], "Another")))
    assert not tab.text(".sk-proposal")
    paste(tab, line(tab, "Bran", "pass")).fill(tab="saved").press("open", first)
    assert chosen(tab, "target", "location") == ["2", "arms"]


def test_jupyterlab_has_no_link_and_still_reads_replies():
    tab = table(share=False)
    tab.page = None
    tab.reload()
    assert "JupyterLab" in tab.fill(tab="players").text(".sk-fields")
    assert not soup(tab.panel).select("[data-link], [data-press=share]")
    assert chosen(paste(tab, line(tab, *STRIKE)), "target") == ["2"]
