"""Two fights that differ only in what is hidden, and in which the same is seen, give one view."""

import json
import random
from collections import Counter
from dataclasses import fields, is_dataclass, replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import houses
from players.casts import FORD, MAELLE, begun, equipped, housed, legal_move, line, passed, seen
from rules.strategies import entrants, legal_action, seeded, seeds
from sarkad import FixedDice, SarkadError, arena, d100, disclosure, log, overrides, players
from sarkad.core.frozen import evolve
from sarkad.core.house import NO_HOUSE
from sarkad.players import choices, tags
from sarkad.text import effects

HIDDEN = "Blue"
GAMES = ["sarkad", "arena"]
LEVELS = ["rough", "nothing"]
# The steps that anyone who watches sees. The others are arithmetic.
EVENTS = {
    *("becomes", "stays-in-coma", "stopped", "shrugged-off", "forced-wound", "force-declined"),
    *("at-floor", "breaks", "harmless", "deflected", "backlash", "victory", "no-winner"),
    *("boost", "draws", "heals", "condition-on", "condition-off"),
    *("face", "healed", "ends"),
}


_ABSENT = ("damage", "amount", "heal")  # at 0, these are no number of a spell's


def renumbered(thing, chance):
    """The same sheet, with other numbers on it and on all that it owns."""
    if isinstance(thing, tuple):
        return tuple(renumbered(each, chance) for each in thing)
    if not is_dataclass(thing):
        return thing
    values = {each.name: renumbered(getattr(thing, each.name), chance) for each in fields(thing)}
    for key, value in values.items():
        if type(value) is int and key != "stance" and (value or key not in _ABSENT):
            values[key] = max(0, value + chance.choice([-3, -1, 0, 0, 1, 2, 5]))
    if "health" in values:
        values["health"] = max(1, values["health"])
        values["max_health"] = max(1, values["health"] + thing.max_health - thing.health)
        values["notes"] = "A traitor"
    if "max_energy" in values:
        values["max_energy"] = max(values["energy"], values["max_energy"])
    if values.get("grade") is not None:
        values["grade"] = chance.randrange(21)
    return replace(thing, **values)


def respelt(fighter, house, chance):
    """The same names, on spells and weapons that do something else."""
    if isinstance(fighter, arena.Fighter):
        figures = [{"damage": 4}, {"heal": 4}]
        spells = [
            s if s.stat else arena.Spell(s.name, **chance.choice(figures)) for s in fighter.spells
        ]
        return replace(fighter, spells=spells)
    other = houses.equipped(fighter, house, chance)
    spells = (replace(chance.choice(other.spells), name=each.name) for each in fighter.spells)
    return replace(other, spells=tuple(spells))


def looks(fighter, level):
    if fighter.side != HIDDEN:
        return fighter.gauges, fighter.conditions, getattr(fighter, "stance", 0)
    share = fighter.health / fighter.max_health
    band = (share == 1, share > 0.5, share > 0) if level == "rough" else None
    return band, fighter.conditions


def witnessed(entry, level):
    """What a player sees of an entry. It is written without the code that words or hides it."""
    fight, events = entry.fight, []
    hidden = {each.name for each in fight.fighters if each.side == HIDDEN}
    for step in entry.steps:
        if step.kind in EVENTS:
            events.append((step.kind, step.who, step.detail))
        elif step.kind in ("attack-roll", "courage"):
            events.append((step.kind, step.passed))
        elif step.kind == "wound" and not step.value:
            events.append(("unhurt", step.who))
        elif step.kind in ("health", "energy") and len(step.terms) > 1:
            before, cause, *_rest = step.terms
            lost = before.value - step.value
            if lost and (step.kind == "health" or cause.key == "wound"):
                events.append((step.who,) if step.who in hidden else (step.who, cause.key, lost))
    boosts = [[boost.stat for boost in getattr(each, "boosts", ())] for each in fight.fighters]
    return events, [looks(each, level) for each in fight.fighters], boosts, fight.turns, fight.over


def next_entries(one, other, chance, move):
    """The same move in both fights, with other dice and other hidden numbers."""
    fight, pick = one.fight, chance.random()
    if pick < 0.02:
        number = chance.choice([n for n in fight.present if fight.fighters[n].side == HIDDEN])
        values = [{"speed": speed} for speed in chance.sample(range(100, 9999), 2)]
        return [
            overrides.set_values(each.fight, number, value)
            for each, value in zip((one, other), values, strict=True)
        ]
    if pick < 0.04 and fight.actor.spare_weapons:
        return [overrides.draw(each.fight, fight.active, "weapon", 0) for each in (one, other)]
    action = twin = move(fight, chance)
    # What always looks the same in both would crowd out the attacks.
    if action.kind in ("pass", "stance", "courage", "dodge", "guard") and pick < 0.9:
        return None
    if isinstance(action, d100.Action):
        action = twin = evolve(action, block_with=action.block_with or "weapon").trimmed()
    if fight.actor.side == HIDDEN and not action.spell:
        twin = evolve(action, damage=chance.randrange(25)).trimmed()
        twin = replace(twin, amount=twin.amount + 1) if twin.kind == "boost" else twin
        if twin.kind == "boost":
            action, twin = replace(action, recipient=None), replace(twin, recipient=None)
    played = []
    for record, each in ((one, action), (other, twin)):
        if record.fight.refusal(each):
            return None
        entry = log.play(record.fight, each, FixedDice(chance.random()))
        played.append(replace(entry, typed={"attack": (chance.randint(1, 100),)}))
    return played


def twins(fighters, level, seed, with_house):
    """Each moment of two fights, for as long as the same can be seen in both."""
    chance = random.Random(seed)
    fighters = [equipped(each, chance) for each in fighters]
    fighters, house = housed(fighters, chance) if with_house else (fighters, NO_HOUSE)

    def changed(fighter):
        return renumbered(respelt(fighter, house, chance) if with_house else fighter, chance)

    while True:
        others = [changed(each) if each.side == HIDDEN else each for each in fighters]
        one, other = (begun(each, {HIDDEN: level}, house=house) for each in (fighters, others))
        unnoted = [replace(each, notes="") for each in others]
        same = witnessed(one.last, level) == witnessed(other.last, level)
        if same and unnoted != fighters and initiative(one) == initiative(other):
            break
    other = replace(other, seed="another")
    yield one, other
    for _attempt in range(200):
        if one.fight.over or one.played > 20:
            break
        entries = next_entries(one, other, chance, legal_move if with_house else legal_action)
        if entries and witnessed(entries[0], level) == witnessed(entries[1], level):
            one, other = one.then(entries[0]), other.then(entries[1])
            yield one, other


def initiative(record):
    return [step.who for step in record.last.steps if step.kind == "initiative"]


def sent(record, declared=None):
    view = players.view(record, declared)
    return players.view_json(view), players.link_fragment(view)


def compare(system, level, examples, counts, with_house=False):
    @settings(seeded(examples), phases=[Phase.generate])
    @given(entrants(system), seeds)
    def same_bytes(fighters, seed):
        counts["pairs"] += 1
        for one, other in twins(fighters, level, seed, with_house):
            assert one.fight != other.fight
            assert sent(one) == sent(other), "a leak"
            counts["moments"] += 1
            counts[one.last.what] += 1
            counts.update(step.rule for step in one.last.steps if step.rule.startswith("H"))
            losses = [
                [s.terms[1:] for s in r.last.steps if s.kind == "health"] for r in (one, other)
            ]
            counts["other losses"] += losses[0] != losses[1]
            if system == "sarkad":
                spells = [d100.Action("spell", 1, damage=damage) for damage in (3, 40)]
                if not one.fight.refusal(spells[0]):
                    assert sent(one, spells[0]) == sent(other, spells[1])
        counts["over"] += one.fight.over

    same_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("system", GAMES)
def test_hidden_numbers_change_no_byte(system, level):
    compare(system, level, 60, counts := Counter())
    assert counts["moments"] > 8 * counts["pairs"] >= 8 * 50
    assert counts["other losses"] > 20
    kinds = ("armed", "natural", "stance") if system == "sarkad" else ("attack", "boost")
    assert all(counts[key] for key in (*kinds, "spell", "override", "over")), counts


@pytest.mark.slow
@pytest.mark.parametrize(("system", "level"), [("sarkad", "nothing"), ("arena", "rough")])
def test_nor_does_what_a_hidden_weapon_or_spell_does(system, level):
    compare(system, level, 25, counts := Counter(), with_house=True)
    kinds = ("a0", "H1", "H3", "H5") if system == "sarkad" else ("H5",)
    assert all(counts[key] for key in kinds), counts


def _bare(method):
    original = getattr(disclosure.Secrets, method)
    return disclosure.Secrets, method, lambda _self, *args: original(disclosure.Secrets(), *args)


LEAKS = {
    "gauges": _bare("level"),
    "sentences": _bare("sentence"),
    "boosts": (disclosure.Secrets, "bonuses", lambda _self, *args: list(effects.bonuses(*args))),
    "seed": (tags, "code", lambda record: record.seed),
    "choices": (choices, "as_seen", lambda fight, _hidden: fight),
}


@pytest.mark.parametrize(
    ("system", "leak"),
    [(game, leak) for game in GAMES for leak in LEAKS if (game, leak) != ("arena", "choices")],
)
def test_the_comparison_finds_a_leak(system, leak, monkeypatch):
    monkeypatch.setattr(*LEAKS[leak])
    with pytest.raises(AssertionError, match="a leak"):
        compare(system, "nothing", 60, Counter())


@pytest.mark.parametrize("system", GAMES)
def test_the_comparison_finds_what_a_spell_does(system, monkeypatch):
    spells = choices._spells
    monkeypatch.setattr(choices, "_spells", lambda fight, kind, _secret: spells(fight, kind, False))
    with pytest.raises(AssertionError, match="a leak"):
        compare(system, "nothing", 25, Counter(), with_house=True)


@seeded(10)
@given(st.sampled_from(GAMES).flatmap(entrants))
def test_an_open_fight_still_keeps_its_seed_notes_and_players(fighters):
    noted = [replace(each, notes="A traitor", player="Dominique") for each in fighters]
    one, other = passed(begun(fighters)), passed(replace(begun(noted), seed="another"))
    assert sent(one) == sent(other)


def test_each_level_shows_what_it_says():
    hurt = [replace(each, health=each.max_health // 3) for each in FORD]
    view = players.view(begun(hurt, {"Bandits": "rough", "Loup": "nothing"}))
    assert [(each["gauges"][:1], each["state"]) for each in view["fighters"][1:]] == [
        ([{"key": "health", "value": 15, "most": 45}], None),
        ([], "badly-wounded"),
        ([], None),
    ]


def test_a_hidden_broken_weapon_is_offered_and_read_for_the_table_to_refuse():
    broken = [replace(MAELLE, weapon=d100.Weapon(durability=0), spare_weapons=()), *FORD[1:]]
    record = begun(broken, {"Héros": "nothing"})
    action = players.read_reply(text := line(record, 0, "armed"), record).action
    assert record.fight.refusal(action).reason == "no-weapon"
    with pytest.raises(SarkadError, match="S8"):
        players.read_reply(text, begun(broken))


def test_a_hidden_name_that_holds_a_number_is_withheld():
    owner = replace(MAELLE, spells=(d100.Spell("Feu 47", 47),), spare_weapons=())
    record = begun([owner, *FORD[1:]], {"Héros": "rough"})
    assert "Feu" not in sent(record)[0]
    assert players.read_reply(line(record, 0, "spell", spell=""), record).action.spell == "Feu 47"


@pytest.mark.parametrize("level", disclosure.LEVELS)
def test_the_arbiters_side_keeps_its_spells_and_spares(level):
    played = begun([MAELLE, FORD[2]], {"Héros": level})
    record = replace(played, party=("Bandits",))
    assert not any(name in sent(record)[0] for name in ("Trait de feu", "Dague"))
    assert all(name in sent(played)[0] for name in ("Trait de feu", "Dague"))
    with pytest.raises(SarkadError):
        players.read_reply(line(played, 0, "spell", spell="Trait de feu"), record)


def test_only_an_open_fighters_reward_is_shown():
    cast = [arena.Fighter(name, 5, strength=9, grade=15) for name in ("Ana", "Bob")]
    record = begun(cast, {"Bob": "rough"})
    assert seen(players.view(record), 0)["reward"] is None
    view = players.view(record.then(log.play(record.fight, arena.Action("attack", 1))))
    assert (view["over"], view["winner"], view["active"]) == (True, "Ana", None)
    assert str(record.fight.rewards["Ana"].experience) in json.dumps(seen(view, 0)["reward"])
    assert seen(view, 1)["reward"] is None
