"""What the table's one screen offers: the log, the board as a picker, weapons and spells."""

from dataclasses import replace

import pytest

from sarkad import Rulings, arena, d100, log, samples
from sarkad.files.saves import write_save
from sarkad.record import Record
from widgets.panels import fields, soup
from widgets.tables import Tab
from widgets.test_table import chosen, duel, edit

ARCHER = replace(
    samples.AUDE,
    weapon=replace(samples.AUDE.weapon, name="Thorn"),
    spare_weapons=(d100.Weapon(name="Longbow", attack=6, range=30),),
    projectile=d100.Projectile(attack=2, name="Arrows"),
    spare_projectiles=(d100.Projectile(attack=4, range=10, name="Javelin"),),
    spells=(d100.Spell("Spark", 9), d100.Spell("<b>Bolt", 20)),
    player="Maud",
    notes="Owes Bran money.\n<i>Left-handed",
)
MAGE = replace(
    samples.ILSE,
    spare_weapons=(arena.Weapon("Maul", 25),),
    spells=(arena.Spell("Flame", 45), arena.Spell("Might", stat="strength", amount=15)),
)


def facing(first, second):
    start = log.begin([first, second], Rulings(), {"initiative": [100, 1]})
    return Tab(start.fight.SYSTEM).upload(write_save(Record.of([start], "Duel")))


def draw(tab, name):
    (button,) = soup(tab.panel).select(f'[data-press=draw][title="{name}"]')
    return tab.press("draw", button["value"])


@pytest.mark.slow
def test_the_log_holds_every_entry_once_with_its_working():
    tab = Tab("arena").press("sample").play()
    for _turn in range(28):
        tab.play(kind="guard")
    pages = [tab.fill(tab="log").text(".sk-journal summary").split(" | ")]
    for page in (1, 2):
        pages.append(tab.press("log-page", page).text(".sk-journal summary").split(" | "))
    assert [len(page) for page in pages] == [12, 12, 6]
    assert pages[-1][-1].startswith("The fight begins")
    assert pages[-1][-2] == "Ilse attacks Ogre, who loses 20 health."  # 50 + 10 − 40
    assert "= 20" in tab.text("[data-key=entry-1] .sk-working")
    assert not soup(tab.panel).select('[data-press=log-page][value="3"]:not([disabled])')
    tab.reload()
    assert tab.text(".sk-pager b") == "3 / 3"
    assert tab.fill(tab="fight").play().text(".sk-pager b") == "1 / 3"


def test_one_tap_draws_takes_no_turn_and_the_action_follows():
    tab = facing(ARCHER, samples.BRAN).fill(location="legs", die_attack=77)
    for name, kind in (("Longbow", "shot"), ("Javelin", "throw"), ("Arrows", "shot")):
        assert chosen(draw(tab, name))["kind"] == kind
        assert name in tab.text("[aria-current] .sk-remarks")
    assert chosen(draw(tab, "Thorn")).items() >= {"kind": "armed", "location": "legs"}.items()
    assert (tab.fight.actor.name, tab.fight.actor.weapon) == ("Aude", ARCHER.weapon)
    assert tab.values["die_attack"] == "77"


def test_a_double_tap_does_not_put_the_weapon_back():
    tab = facing(MAGE, samples.OGRE).fill(kind="guard")
    tab.send(*[tab.tap("draw")] * 2)
    assert tab.play().fight["Ogre"].health == 25  # 60 − (50 + 25 − 40)


def test_a_named_spell_brings_its_damage_is_offered_again_and_comes_back_on_undo():
    tab = facing(ARCHER, samples.BRAN).fill(kind="spell:<b>Bolt")
    assert "damage" not in fields(tab.panel)
    assert tab.text(".sk-things .sk-chip") == "✦ Spark | ✦ <b>Bolt"
    assert vars(tab.play().record.last.action).items() >= {"damage": 20, "spell": "<b>Bolt"}.items()
    assert chosen(tab.play(kind="pass"))["kind"] == "spell:<b>Bolt"
    assert chosen(tab.play(kind="spell:Spark").press("undo"))["kind"] == "spell:Spark"
    assert not tab.play(kind="spell", damage=3).record.last.spell


@pytest.mark.parametrize(
    ("name", "kind", "numbers"),
    [("Flame", "spell", {"damage": 45}), ("Might", "boost", {"stat": "strength", "amount": 15})],
)
def test_an_arena_spell_is_cast_as_what_it_is(name, kind, numbers):
    tab = facing(MAGE, samples.OGRE).fill(kind=f"spell:{name}")
    assert not fields(tab.panel) & {"damage", "stat", "amount"}
    entry = tab.play().record.last
    assert entry.what == kind
    assert vars(entry.action).items() >= {"spell": name, **numbers}.items()


def test_a_fighter_s_form_shows_their_player_and_notes_as_text():
    tab = facing(ARCHER, samples.BRAN).press("edit", 0)
    assert "Played by Maud" in tab.text(".sk-turn")
    assert soup(tab.panel).select_one(".sk-jottings").get_text() == ARCHER.notes


def test_a_fighter_marked_as_an_extra_falls_with_no_test():
    tab = edit(duel(), "Bran", health=5, extra=True)
    assert "Bran (health 45 → 5) is now an extra" in tab.text(".sk-told")
    tab.reopen()
    assert tab.play(defence="none", die_attack=90).fight["Bran"].conditions == {"unconscious"}
    edit(tab.press("undo"), "Bran", extra=False).play(defence="none", die_attack=90)
    assert tab.text(".sk-question") == "Bran takes the adrenaline test."


def test_an_extra_stays_one_when_an_earlier_turn_is_corrected():
    tab = edit(duel().play(kind="pass"), "Bran", extra=True)
    tab.press("correct", 1).fill(kind="stance").press("preview").press("amend")
    assert [entry.what for entry in tab.record.history] == ["start", "stance", "override"]
    assert tab.fight["Bran"].extra
