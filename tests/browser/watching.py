"""Fights to show to players, and what a player does on their page."""

import base64
import json
import zlib
from dataclasses import replace

from playwright.sync_api import expect

from houses import MEND, RICH, WARD, coated
from sarkad import Rulings, arena, d100, log, samples
from sarkad.players import link_fragment, view
from sarkad.record import Record

STORY = "La pluie redouble.\nOn n’y voit plus rien."


def played(record, action, dice=None):
    return record.then(log.play(record.fight, action, dice))


def melee(foes=4):
    """Bran and Aude have each struck a brigand. Célia, who has a bow, is next."""
    aude, bran, celia = samples.AUDE, samples.BRAN, samples.CELIA
    mage = replace(aude, name="Maëlle de Brocéliande", spells=(d100.Spell("Éclair", 8),))
    heroes = [replace(each, side="Héros") for each in (bran, aude, celia, mage)]
    band = [replace(samples.BRIGAND, name=f"Brigand {n + 1}", side="Bande") for n in range(foes)]
    dice = {"initiative": [100, 90, 70, 50, *[1] * foes]}
    record = Record.of([log.begin(heroes + band, Rulings(), dice)], "Le gué")
    for target, location in ((4, "legs"), (5, "body")):
        blow = d100.Action("armed", target=target, location=location)
        record = played(record, blow, {"attack": [30], "defence": [50]})
    return record.narrated(record.played - 1, STORY)


def housed():
    """Bran has just poisoned the brigand. Célia is next, with a bow and two spells."""
    heroes = [coated(samples.BRAN), replace(samples.CELIA, spells=(MEND, WARD))]
    cast = [*(replace(each, side="Héros") for each in heroes), samples.BRIGAND]
    start = log.begin(cast, Rulings(house=RICH), {"initiative": [100, 70, 1]})
    record = Record.of([start], "Le gué", party=["Héros"])
    return played(record, d100.Action("armed", 2), {"attack": [91]})


def duel():
    """Between two players. Ilse is to act."""
    start = log.begin([replace(samples.ILSE, grade=7), samples.OGRE], Rulings())
    return Record.of([start], "Duel", party=start.fight.sides)


def won():
    record = duel()
    while not record.fight.over:
        kind = "attack" if record.fight.active == 0 else "pass"
        record = played(record, arena.Action.lenient(kind, target=1 - record.fight.active))
    return record


def packed(document):
    """As anyone could make a link."""
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=") + "0"


def link(record, declared=None):
    return "m=" + link_fragment(view(record, declared))


def watch(page, site, fragment, lang="fr"):
    page.goto(f"{site.url}/{lang}/players.html#{fragment}")
    return page


def names(page):
    return page.locator("#board .name b")


def tile(page, name):
    return page.locator(f'#board [data-fighter="{name}"]')


def pick(page, fighter=None, choice=None, **answers):
    if fighter:
        page.locator("#fighter").select_option(label=fighter)
    if choice:
        page.locator(f'[name=choice][value="{choice}"]').check()
    for key, value in answers.items():
        field = page.locator(f'[name="ask-{key}"]')
        if field.first.get_attribute("type") == "text":
            field.fill(str(value))
        else:
            field.and_(page.locator(f'[value="{value}"]')).check()


def line(page):
    expect(page.locator("#line")).to_be_visible()
    return page.locator("#line").input_value()
