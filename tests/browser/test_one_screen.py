"""A turn at the table fits one screen of a phone, and Play stays where it is."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.arbiter import FAULTS, MAIN, import_fight, start
from browser.dice import seed_dice
from browser.fingers import Finger
from browser.legibility import small_text
from browser.reading import (
    aim,
    answered,
    fill,
    press,
    reload,
    resize,
    scrolls_sideways,
    settle,
    visit,
)
from sarkad import Rulings, arena, d100, log, players, samples
from sarkad.core.dice import FixedDice
from sarkad.record import Record
from sarkad_widgets.table.setup import party

HEROES = [
    "Maximilien de Hautecombe",
    "Anne-Éléonore la Téméraire",
    "Frère Barthélemy",
    "Gwendoline des Marais",
]


def sarkad_fighters(count):
    heroes = [
        replace(
            samples.AUDE,
            name=name,
            side="Compagnie du Gué",
            player="Maud",
            health=16,
            weapon=replace(samples.AUDE.weapon, name="Épée bâtarde ébréchée", durability=3),
            shield=d100.Item(defence=4, durability=2),
            projectile=d100.Projectile(attack=2, name="Flèches"),
            spare_weapons=(d100.Weapon(name="Arc long elfique", attack=9, range=30),),
            spare_projectiles=(d100.Projectile(attack=6, range=10, name="Javelot"),),
            spells=(d100.Spell("Boule de feu", 14), d100.Spell("Éclair aveuglant", 9)),
        )
        for name in HEROES
    ]
    goblin = replace(samples.BRAN, side="Gobelins", health=12)
    return heroes + [replace(goblin, name=f"Gobelin éclaireur {n}") for n in range(1, count - 3)]


def arena_fighters(count):
    spells = (
        arena.Spell("Boule de feu", 45),
        arena.Spell("Force du géant", stat="strength", amount=9),
    )
    owned = {"spells": spells, "spare_weapons": (arena.Weapon("Marteau de guerre", 25),)}
    heroes = [replace(samples.ILSE, name=name, side="Champions", **owned) for name in HEROES]
    ogre = replace(samples.OGRE, side="Ogres", health=30)
    return heroes + [replace(ogre, name=f"Ogre des cavernes {n}") for n in range(1, count - 3)]


def open_fight(page, site, system, lang="fr", count=8, names=()):
    fighters = {"sarkad": sarkad_fighters, "arena": arena_fighters}[system](count)
    fighters[: len(names)] = [replace(f, name=n) for f, n in zip(fighters, names, strict=False)]
    ambush = fighters[0].side if system == "sarkad" else None
    first = log.begin(fighters, Rulings(), FixedDice("1"), ambush)
    record = Record.of([first], "Le gué", "1", party=[fighters[0].side])
    panel = import_fight(page, site, record, lang)
    reload(page)
    return panel


def tap(panel, control):
    """Where it is: Playwright's own click would scroll to it."""
    box = aim(control).bounding_box()
    panel.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settle(panel)


def offered(panel, name):
    return panel.locator(f"[name={name}]:not(:disabled)").all()


# The Arena has fewer choices, and French has the longer words.
@pytest.mark.parametrize(("system", "lang"), [("sarkad", "fr"), ("sarkad", "en"), ("arena", "fr")])
def test_eight_fighters_play_a_whole_fight_with_no_scrolling(static, page, system, lang):
    panel, chance = open_fight(page, static, system, lang), random.Random(1)
    place, asked = panel.locator(MAIN).bounding_box(), set()

    def check():
        assert page.evaluate(FAULTS) == []
        assert panel.locator(MAIN).bounding_box() == place
        assert page.evaluate("scrollY") == 0
        assert not scrolls_sideways(page)
        assert small_text(page) == []

    def choose(control):
        tap(panel, control)
        check()

    check()
    for spare in (0, 1):
        for kind in offered(panel, "kind"):
            choose(kind)
        choose(panel.locator("[data-press=draw]").nth(-spare))
    for turn in range(300):
        for name in ("target", "location", "defence") if turn < 12 else ():
            if options := offered(panel, name):
                choose(chance.choice(options))
        tap(panel, panel.locator(MAIN))
        if panel.locator(".sk-end").count():
            break
        check()
        asked |= {panel.locator(MAIN).get_attribute("value").partition("=")[0]}
    expect(panel.locator(".sk-end")).to_be_in_viewport()
    assert system == "arena" or "adrenaline" in asked


def test_play_stays_in_place_while_the_creatures_attack(static, page):
    panel = open_fight(page, static, "sarkad")
    place, crowd = panel.locator(MAIN).bounding_box(), panel.locator("[data-press=crowd]")
    for _hero in HEROES:
        fill(panel, kind="pass")
        tap(panel, panel.locator(MAIN))
    assert page.evaluate(FAULTS) == []
    tap(panel, crowd)
    for _goblin in range(2):
        expect(panel.locator(".sk-defences")).to_be_visible()
        assert page.evaluate(FAULTS) == []
        assert panel.locator(MAIN).bounding_box() == place
        fill(panel, die_defence=100, die_attack=1)
        tap(panel, panel.locator(MAIN))


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_a_proposal_moves_nothing_and_play_waits_until_it_has_been_seen(static, page, lang):
    page.add_init_script("addEventListener('sarkad-view', (event) => (view = event.detail.view))")
    panel = open_fight(page, static, "sarkad", lang)
    place = panel.locator(MAIN).bounding_box()
    fill(panel, tab="players", party="both")
    press(panel, "share")
    assert not scrolls_sideways(page)
    fill(panel, tab="fight")
    tabs = panel.locator("[name=tab]").all()
    assert (len(tabs), len({each.bounding_box()["y"] for each in tabs})) == (5, 1)

    def check():
        # A proposal pushes the last result down its box.
        assert [fault for fault in page.evaluate(FAULTS) if "sk-told" not in fault] == []
        assert panel.locator(MAIN).bounding_box() == place

    def propose(fighter, kind, then="", **answers):
        view = page.evaluate("view")
        choices = next(each["choices"] for each in view["fighters"] if each["id"] == fighter)
        choice = next(each for each in choices if each["kind"] == kind)
        send = "form.dispatchEvent(new CustomEvent('sarkad-proposal', {detail: {line}}))"
        line = players.write_line(view, fighter, choice, answers)
        panel.evaluate(f"(form, line) => {{ {send}; {then} }}", line)
        settle(panel)
        expect(panel.locator(".sk-proposal")).to_be_in_viewport(ratio=0.99)
        check()

    check()
    hero = page.evaluate("view.active")
    propose(hero, "armed", f"form.querySelector('{MAIN}').click()", target=7, location="legs")
    expect(panel.locator(".sk-hasty")).to_be_visible()
    assert page.evaluate("view.turn") == 1
    fill(panel, die_attack=1)
    propose(7, "endure")
    tap(panel, panel.locator("[data-press=use-proposal]"))
    check()
    expect(panel.locator("[name=defence][value=endure]")).to_be_checked()
    tap(panel, panel.locator(MAIN))
    assert page.evaluate("view.turn") == 2
    fill(panel, tab="players", party=party.key("Compagnie du Gué"))
    fill(panel, tab="fight")
    for _hero in HEROES[1:]:
        fill(panel, kind="pass")
        tap(panel, panel.locator(MAIN))
    # A creature's turn has the most buttons beside Play.
    expect(panel.locator(".sk-submit button")).to_have_count(4)
    check()
    tap(panel, panel.locator("[data-press=declare]"))
    assert page.evaluate("view.declared")
    check()


def test_a_fight_starts_in_view_and_a_greyed_choice_tells_why(static, page):
    panel = seed_dice(visit(page, static, "table-sarkad")).locator(".sk-panel")
    press(panel, "enlist")
    fill(panel, new_sheet="Bran")
    press(panel, "enlist")
    fill(panel, **{"die_initiative-0": 90, "die_initiative-1": 1})
    assert page.evaluate("scrollY") > 0
    start(panel)
    assert page.evaluate(FAULTS) == []
    place = panel.locator(MAIN).bounding_box()

    shot = panel.locator(".sk-chip[data-key=shot]")
    reason = "chip => getComputedStyle(chip, '::after').content"
    assert shot.evaluate(reason) == "none"
    tap(panel, shot)
    assert "S9" in shot.evaluate(reason)

    press(panel, "edit", 1)
    fill(panel, edit_body_defence=17)
    press(panel, "apply")
    fill(panel, defence="none", die_attack=90)
    tap(panel, panel.locator(MAIN))
    expect(panel.locator("[name=die_force]")).to_be_visible()
    assert page.evaluate(FAULTS) == []
    assert panel.locator(MAIN).bounding_box() == place


def test_real_dice_are_typed_with_no_tap_between_them(static, page):
    panel = open_fight(page, static, "sarkad", "en")
    fill(panel, kind="armed", defence="dodge")
    tap(panel, panel.locator("[name=die_defence]"))
    page.keyboard.type("1\n97\n")
    settle(panel)
    # The goblin falls (17 damage less 5 of armour): its test is left to chance.
    expect(panel.locator("[name=die_adrenaline]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(panel.locator(".sk-log li").first).to_contain_text("97 d100")
    expect(panel.locator(".sk-log [data-step=dodge-roll]")).to_contain_text("1 d100")
    first = panel.locator("[name^=die_]").first
    expect(first).to_be_focused()
    expect(first).to_have_value("")
    expect(first).to_have_attribute("inputmode", "numeric")
    assert page.evaluate("scrollY") == 0


def test_the_modifiers_open_in_view_and_move_nothing(static, page):
    panel = open_fight(page, static, "sarkad")
    place, summary = panel.locator(MAIN).bounding_box(), panel.locator(".sk-dice summary")
    fill(panel, kind="sudden-death", defence="block")
    summary.click()
    expect(panel.locator(".sk-modifiers :is(input, select):visible")).to_have_count(6)
    assert [f for f in page.evaluate(FAULTS) if "sign_" in f or "modifier_" in f] == []
    assert panel.locator(MAIN).bounding_box() == place
    fill(panel, sign_attack=-1, modifier_attack=15, die_attack="00")
    expect(summary).to_contain_text("−15")
    tap(panel, panel.locator(MAIN))
    roll = panel.locator(".sk-log [data-step=attack-roll]")
    expect(roll).to_contain_text("100 d100")
    expect(roll).to_contain_text("− 15")
    expect(panel.locator(".sk-modifiers")).to_be_hidden()


# The letters of a name that are drawn whole, leaving room for an ellipsis.
READ = """names => names.map((name) => [...name.children].flatMap((part) => {
  const cut = part.scrollWidth > part.clientWidth ? 12 : 0;
  const edge = part.getBoundingClientRect().right - cut + 0.5;
  return [...part.textContent].filter((_letter, at) => {
    const range = new Range();
    range.setStart(part.firstChild, at);
    range.setEnd(part.firstChild, at + 1);
    return range.getBoundingClientRect().right <= edge;
  });
}).join(""))"""


def test_names_that_start_alike_can_be_told_apart(static, page):
    knights = ("Garde noire", "Garde rouge", "Tour", "Tour du Nord")
    names = [f"Chevalier de la {each}" for each in knights]
    names += ["Gobelin-des-marais-archer", "Gobelin-des-marais-chaman"]
    names += ["Soldat du roi, blessé et las", "Soldat du roi, frais et las"]
    shown = open_fight(page, static, "sarkad", names=names).locator(".sk-order .sk-clipped")
    read = dict(zip(shown.all_text_contents(), shown.evaluate_all(READ), strict=True))
    telling = ["noire", "rouge", "Tour", "du", "archer", "chaman", "blessé", "frais"]
    for name, word in zip(names, telling, strict=True):
        assert word in read[name]
        assert read[name][:2] == name[:2]
    assert len(set(read.values())) == len(names)


def test_each_tap_on_undo_or_redo_counts(static, page):
    finger = Finger(page)
    panel = open_fight(page, static, "arena")
    whose = []
    for _turn in range(4):
        whose.append(panel.locator(".sk-whose").text_content())
        tap(panel, panel.locator(MAIN))
    finger.over(panel.locator("[data-press=undo]"))
    for ms in (0, 300, 600):
        finger.tap(ms)
        answered(panel)
    expect(panel.locator(".sk-whose")).to_have_text(whose[1])
    finger.over(panel.locator("[data-press=redo]"))
    with finger.slow_reply():
        finger.tap(0)
        finger.tap(150)
    settle(panel)
    expect(panel.locator(".sk-whose")).to_have_text(whose[3])
    reload(page)
    expect(panel.locator(".sk-whose")).to_have_text(whose[3])


def test_a_laptop_has_the_board_the_turn_and_the_log_side_by_side(static, page):
    panel = open_fight(resize(page, 1280), static, "sarkad")
    board, turn, journal = (
        panel.locator(part).bounding_box() for part in (".sk-board", ".sk-turn", ".sk-log")
    )
    assert board["x"] + board["width"] <= turn["x"] < turn["x"] + turn["width"] <= journal["x"]
    expect(panel.locator(".sk-log summary").first).to_be_in_viewport(ratio=1)
    expect(panel.locator(MAIN)).to_be_in_viewport(ratio=1)
    assert not scrolls_sideways(page)


def test_a_crowd_on_a_small_phone_is_played_by_scrolling(static, page):
    page.set_viewport_size({"width": 320, "height": 568})
    panel = open_fight(page, static, "arena", count=200)
    for _turn in range(10):
        expect(panel.locator(MAIN)).to_be_in_viewport(ratio=1)
        tap(panel, panel.locator(MAIN))
    expect(panel.locator(".sk-order > [aria-current]")).to_be_in_viewport(ratio=1)
    fill(panel, target=199, kind="attack")
    press(panel, "play")
    expect(panel.locator(".sk-told")).to_contain_text("Ogre des cavernes 196")
    assert not scrolls_sideways(page)
