"""Players' proposals under house rules, from their line to the turn that is played."""

from dataclasses import replace

from houses import MEND, RICH, VENOM, WARD
from players.casts import DUEL, begun
from sarkad import arena, d100
from sarkad.files.saves import write_save
from widgets.tables import Tab
from widgets.test_table_players import AUDE, BRAN, COLL, DARA, chosen, declared, propose

CAST = (replace(AUDE, spells=(MEND, WARD, VENOM)), BRAN, COLL, replace(DARA, health=5))


def table(fighters=CAST, hidden=None):
    record = replace(begun(fighters, hidden, house=RICH), id="0123456789abcdef")
    tab = Tab(record.fight.SYSTEM).fill(tab="saved").upload(write_save(record))
    return tab.fill(tab="players").press("share").fill(tab="fight")


def test_a_house_attack_is_proposed_defended_and_played():
    tab = table()
    parts = "Tir ajusté", "target Coll", "legs", "at 12 m", "draws Longbow"
    assert propose(tab, "Aude", *parts) is None
    assert "Aimed shot" in tab.text(".sk-proposal")
    assert declared(tab.views[-1]) == (0, 2)
    assert "shield" in propose(tab, "Coll", "dodge")
    assert propose(tab, "Coll", "block", "shield") is None
    guard = {"defence": "block", "block_with": "shield"}
    shot = d100.Action("aimed-shot", 2, location="legs", distance=12, force_wound=None, **guard)
    assert tab.play(die_attack=1, die_defence=1).record.last.action == shot


def test_a_spell_that_helps_waits_for_no_defence():
    tab = table()
    assert propose(tab, "Aude", "spell", "casts Ward", "target Aude") is None
    assert chosen(tab, "kind", "target") == ["spell:Ward", "0"]
    assert propose(tab, "Aude", "spell", "casts Mend", "target Dara") is None
    assert not any(map(declared, tab.views))
    assert tab.play().record.fight.fighters[3].health == 5 + MEND.heal


def test_a_proposed_spell_takes_no_figure_that_was_left_in_the_form():
    tab = table().fill(kind="spell").fill(heal=9, energy=4, inflicts="poisoned")
    assert propose(tab, "Aude", "spell", "target Coll", "damage 7") is None
    assert tab.play().record.last.action == d100.Action("spell", 2, damage=7, force_wound=None)


def test_a_hidden_casters_refusal_does_not_say_why():
    tab = table(hidden={"Heroes": "rough"})
    assert "do not allow" in propose(tab, "Aude", "spell", "casts Venom", "target Aude")


def test_a_player_may_heal_the_enemy_whom_the_arbiter_had_aimed_at():
    tab = table().fill(target=2)
    assert propose(tab, "Aude", "spell", "casts Mend", "target Coll") is None
    assert chosen(tab, "kind", "target") == ["spell:Mend", "2"]


def test_healing_in_the_arena():
    healer = replace(DUEL[0], health=3, max_health=20, spells=(arena.Spell("Balm", heal=6),))
    tab = table([healer, DUEL[1]])
    assert propose(tab, "Ilse", "spell", "casts Balm", "target Ilse") is None
    assert tab.play().record.fight.fighters[0].health == 9
