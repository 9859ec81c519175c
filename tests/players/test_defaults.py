"""With default settings, nothing sent to players holds a creature's stat or gauge.

The creatures' numbers are large and the heroes' small, so any that gets out is easy to see. What
the rules give away is kept out of that range: see “What they see” in the `with-players` chapter.
"""

import base64
import json
import random
import re
import zlib
from dataclasses import replace

import pytest

from rules.strategies import legal_action
from sarkad import LANGUAGES, FixedDice, Rulings, arena, d100, log, overrides, players, reports
from sarkad.disclosure import Disclosure
from sarkad.players.board import announced
from sarkad.record import Record
from sarkad.text.markup import MARKUPS

SECRET = range(3_000, 10_000)


def creature(system, name, chance):
    def big():
        return chance.randrange(4_000, 9_000)

    names = "Uncast", "Fire"
    if system == "arena":
        stats = {key: big() for key in ("strength", "endurance", "dexterity", "speed")}
        spells = tuple(arena.Spell(each, big()) for each in names)
        return arena.Fighter(name, big(), "Foes", spells=spells, **stats)
    return d100.Fighter(
        name,
        big(),
        "Foes",
        energy=big(),
        speed=big(),
        weapon=d100.Weapon(name=f"Axe +{big()}", attack=9, durability=big()),
        shield=d100.Item(defence=big(), durability=big()),
        spells=tuple(d100.Spell(each, big()) for each in names),
    )


def hero(system, name, chance):
    if system == "arena":
        return arena.Fighter(name, 900, "Heroes", strength=chance.randrange(30), player="Jo")
    weapon = d100.Weapon(attack=chance.randrange(5, 30))
    return d100.Fighter(name, 900, "Heroes", energy=50, weapon=weapon, player="Jo")


def moments(system, seed):
    """Each with the attack that is about to be played, if there is one."""
    chance = random.Random(seed)
    cast = [hero(system, name, chance) for name in ("Ana", "Bo")]
    cast += [creature(system, name, chance) for name in ("Gob", "Orc")]
    chance.shuffle(cast)
    record = Record.of([log.begin(cast, Rulings(), FixedDice(seed))], "Test", str(seed))
    while not record.fight.over and record.played < 10:
        fight, pick = record.fight, chance.random()
        action = legal_action(fight, chance)
        if action.spell == "Uncast":
            continue
        aimed = isinstance(fight, d100.Fight) and action.target is not None
        yield record, action if aimed else None
        if pick < 0.1:
            newcomer = creature(system, f"Imp {record.played}", chance)
            entry = overrides.add(fight, replace(newcomer, side="Imps"))
        elif pick < 0.2:
            entry = overrides.set_values(fight, fight.id_of("Gob"), {"health": 3_500})
        else:
            entry = log.play(fight, action, record.dice)
        record = record.then(entry)
    yield record, None


def sent(record, attack):
    attack = attack if attack and attack.kind in d100.ATTACKS else None
    view = players.view(record, attack) | {"code": ""}
    yield players.view_json(view)
    packed = base64.urlsafe_b64decode(players.link_fragment(view)[:-1] + "===")
    yield json.dumps(json.loads(zlib.decompress(packed)), ensure_ascii=False)
    told = {"secrets": record.secrets, "awaited": attack and announced(record.fight, attack)}
    for markup in MARKUPS:
        for lang in LANGUAGES:
            yield reports.report(record.entries[-2:], markup, lang=lang, **told)


def leaks(record, attack):
    for text in sent(record, attack):
        # `most` of a typed field is the limit of any number.
        text = re.sub(r'"most": ?9999|(?<=\d)[,\u202f](?=\d{3}\b)', "", text)
        yield from (number for number in re.findall(r"\d+", text) if int(number) in SECRET)
        yield from re.findall("Uncast", text)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", log.SYSTEMS)
def test_no_view_link_or_post_holds_a_creatures_number(system, seed):
    for record, attack in moments(system, seed):
        assert list(leaks(record, attack)) == []
    assert list(leaks(replace(record, disclosure=Disclosure()), None))
