"""Every public function and panel refuses nonsense, and says what is wrong with it."""

import importlib
import inspect
import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.strategies import overfull_action, seeded, seeds, stories
from sarkad import Dice, FixedDice, Rulings, SarkadError, arena, d100, log, odds, overrides, reports
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer
from sarkad.d100.actions import MODIFIABLE
from sarkad.data.entries import read_entry
from sarkad.files import roster
from sarkad.files.turns import read_turn
from sarkad.games import game_of
from sarkad.record import Record, entry_line
from sarkad.samples import AUDE, BRAN, CELIA, GOLEM, ILSE, OGRE
from sarkad_widgets import calculators, show, table
from sarkad_widgets.panel import Panel

PUBLIC = {
    f"{module}.{name}": getattr(importlib.import_module(module), name)
    for module in json.loads((Path(__file__).parent / "public_api.json").read_text())
    for name in getattr(importlib.import_module(module), "__all__", ())
}
PANELS = {k: v for k, v in PUBLIC.items() if inspect.isclass(v) and issubclass(v, Panel)}
START = log.begin([AUDE, BRAN], Rulings(), {"initiative": [80, 20]})
DUEL = log.begin([ILSE, OGRE], Rulings())
FIGHT, BLOW = START.fight, d100.Action("armed", 1)

SARKAD = {
    **dict.fromkeys(("attacker", "actor"), AUDE),
    **dict.fromkeys(("target", "defender"), BRAN),
    **dict.fromkeys(("fighters", "members"), (AUDE, BRAN)),
    **dict.fromkeys(("wound", "damage", "die", "points", "value", "percent", "amount"), 5),
    **dict.fromkeys(("energy", "extra_members", "number"), 1),
    "fighter": CELIA,
    "fight": FIGHT,
    "action": BLOW,
    "rulings": Rulings(),
    "screen": d100.screen(BRAN, BLOW),
    "costs": (),
    "survived": True,
    "order": [1, 0],
    "values": {"health": 3},
    "location": "legs",
    "kind": "armed",
    "defence": "block",
    "block_with": "shield",
    "slot": "body",
}
ARENA = {
    **dict.fromkeys(("attacker", "caster", "player"), ILSE),
    **dict.fromkeys(("target", "opponent", "creature"), OGRE),
    **dict.fromkeys(("damage", "grade"), 5),
    **dict.fromkeys(("fighters", "creatures"), (ILSE, OGRE)),
    "rulings": Rulings(),
    "posture": "dodging",
}
ARENA_ODDS = ("bout", "duel", "solve", "rank_creatures", "close_fight")
ARMED = FIGHT.with_fighter(1, replace(BRAN, spare_weapons=(AUDE.weapon,)))
CROWD = log.begin([AUDE, BRAN, CELIA], Rulings(), {"initiative": [80, 20, 10]}).fight
DRAWING = {"fight": ARMED, "slot": "weapon", "place": 0}
OTHER_GAME = {
    AUDE: ILSE,
    BRAN: OGRE,
    CELIA: GOLEM,
    (AUDE, BRAN): (AUDE, OGRE),
    BLOW: arena.Action("attack", 1),
    ILSE: AUDE,
    OGRE: BRAN,
    (ILSE, OGRE): (ILSE, BRAN),
    Rulings(): {"rounding": "up"},
}


def valid_calls():
    """Each function of the two games, with arguments for which it gives an answer."""
    for name, function in PUBLIC.items():
        module, _dot, member = name.rpartition(".")
        area = module.removeprefix("sarkad.")
        if inspect.isfunction(function) and area in ("d100", "arena", "odds", "log", "overrides"):
            known = ARENA if area == "arena" or member in ARENA_ODDS else SARKAD
            known = (
                known | {"dice": [50, 50]} if member in ("turn_order", "courage_test") else known
            )
            known = known | DRAWING if member == "draw" else known
            known = (
                known | {"fight": overrides.remove(CROWD, 1).fight} if member == "rejoin" else known
            )
            wanted = inspect.signature(function).parameters
            if given := {key: known[key] for key in wanted if key in known}:
                yield pytest.param(function, given, id=name)


@pytest.mark.parametrize(("function", "given"), list(valid_calls()))
def test_a_function_refuses_each_misspelt_word_and_each_object_of_the_other_game(function, given):
    function(**given)
    for key, value in given.items():
        other = next((b for a, b in OTHER_GAME.items() if a == value), "seven")
        with pytest.raises(SarkadError):
            function(**given | {key: value[:-1] if isinstance(value, str) else other})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: calculators.Rewards(grad=3), "Rewards: “grad” is unknown. Did you mean “grade”?"),
        (lambda: calculators.Rewards().set(grad=3), "Did you mean “grade”?"),
        (lambda: calculators.Damage(kind="spell", location="leg"), "Did you mean “legs”?"),
        (lambda: calculators.Damage(attacker_strength=3), "“attacker_strength” is unknown"),
        (lambda: calculators.Damage(attacker_sheet=ILSE), "expected a number or text"),
        (lambda: calculators.Damage(attacker_sheet="Nobody"), "“Nobody” is unknown"),
        (lambda: calculators.Damage().on(target_sheet="Brann"), "Did you mean “Bran”?"),
        (lambda: calculators.Damage(damage=34), "Damage, damage: this example would ignore it"),
        (lambda: calculators.Damage(attacker_speed=9), "attacker_speed: this example would"),
        (lambda: calculators.Damage(kind="spell").on(location="arms"), "location: this example"),
        (lambda: calculators.Defence(situation="trapped", defence="dodge"), "Defence, defence: "),
        (lambda: d100.Action("armed", damage=34), "damage: the action “armed” would ignore this"),
        (lambda: table.SarkadTable(tab="reprot"), "Did you mean “report”?"),
        (lambda: d100.capped_wound(BRAN, "leg", 60), "Did you mean “legs”?"),
        (lambda: d100.damage(AUDE, BRAN, d100.Action("pass")), "“pass” is unknown"),
        (lambda: DUEL.fight.play(BLOW), "expected arena.Action, not d100.Action."),
        (lambda: FIGHT.play(arena.Action("pass")), "expected d100.Action, not arena.Action."),
        (lambda: FIGHT.with_fighter(0, ILSE), "expected d100.Fighter, not arena.Fighter."),
        (lambda: overrides.add(FIGHT, replace(CELIA, health=0)), "cannot be standing"),
        (lambda: overrides.add(DUEL.fight, replace(GOLEM, health=0)), "cannot be standing"),
        (lambda: Record.of([START], "x").then(DUEL), "expected d100.Fight, not arena.Fight."),
        (lambda: d100.Fighter("x", 1, weapon=10), "weapon: expected d100.Weapon | None, not int."),
        (lambda: d100.Armour(body=5), "body: expected d100.Item | None, not int."),
        (lambda: d100.Action("armed", "Bran"), "target: expected int | None, not str."),
        (lambda: d100.Action("armed", from_behind="no"), "from_behind: expected bool"),
        (lambda: replace(ILSE, boosts=(arena.Boost("strenght", 1, Timer(0, 1)),)), "“strength”"),
        (lambda: ILSE.boost("strenght"), "Did you mean “strength”?"),
        (lambda: BRAN.without("stanse"), "Did you mean “stance”?"),
        (lambda: BRAN.having("dodging"), "“dodging” is unknown"),
        (lambda: FIGHT.play(d100.Action("knockdown", 1)), "Did you mean “knock-down”?"),
        (lambda: overrides.set_values(FIGHT, 0, {}, ["tied"]), "“tied” is unknown"),
        (lambda: BRAN.with_item("sheild", None), "Did you mean “shield”?"),
        (lambda: Dice(1).roll("atack"), "Did you mean “attack”?"),
        (lambda: odds.Adviser(ILSE, OGRE).attacks(), "expected d100.Fighter"),
        (lambda: odds.Adviser.at(DUEL.fight, 1), "expected d100.Fight, not arena.Fight."),
        (lambda: odds.MatchUp([AUDE, BRAN], {"Aude": "best"}), "expected Tactic, not str."),
        (lambda: odds.MatchUp([AUDE, BRAN]).tally.win_rate("Aud"), "Did you mean “Aude”?"),
        (lambda: odds.prospects(FIGHT), "expected Odds"),
        (lambda: reports.report([FIGHT]), "expected Entry, not d100.Fight."),
        (lambda: roster.export_csv([AUDE], "arena"), "expected arena.Fighter"),
        (lambda: roster.parse_roster("name,health\nx,1", "arène"), "Did you mean “arena”?"),
        (lambda: show.all_rulings("arène"), "Did you mean “arena”?"),
        (lambda: show.working([AUDE]), "expected Step, not d100.Fighter."),
    ],
)
def test_the_error_says_what_is_wrong(call, message):
    with pytest.raises(SarkadError) as refusal:
        call()
    assert message in refusal.value.explain("en")


BLOWS = "natural armed shot throw sudden-death knock-down"


@pytest.mark.parametrize(
    ("game", "choice", "kinds"),
    [
        (d100, {"target": 1}, f"{BLOWS} spell"),
        (d100, {"defence": "dodge"}, f"{BLOWS} spell"),
        (d100, {"location": "arms"}, f"{BLOWS} spell"),
        (d100, {"from_behind": True}, f"{BLOWS} spell"),
        (d100, {"defence": "dodge", "block_with": "shield"}, ""),
        (d100, {"distance": 5}, "shot throw"),
        (d100, {"damage": 34}, "spell"),
        (d100, {"spell": "Ember"}, "spell"),
        (d100, {"force_wound": True}, "natural armed shot throw sudden-death"),
        (d100, {"side": "Red"}, "courage"),
        (d100, {"modifiers": {"attack": 5}}, BLOWS),
        (d100, {"modifiers": {"adrenaline": 5}}, f"{BLOWS} spell"),
        (d100, {"modifiers": {"survival": 5}}, "survive"),
        (d100, {"modifiers": {"courage": 5}}, "courage"),
        (arena, {"target": 1}, "attack spell boost"),
        (arena, {"damage": 34}, "spell"),
        (arena, {"spell": "Ignis"}, "spell boost"),
        (arena, {"stat": "endurance"}, "boost"),
        (arena, {"amount": 5}, "boost"),
        (arena, {"recipient": 0}, "boost"),
    ],
)
def test_an_action_takes_only_the_choices_that_it_reads(game, choice, kinds):
    for kind in game.ACTIONS:
        lenient = game.Action.lenient(kind, **choice)
        if kind in kinds.split():
            assert game.Action(kind, **choice) == lenient != game.Action(kind)
        else:
            with pytest.raises(TypeError, match=list(choice)[-1] if kinds else None):
                game.Action(kind, **choice)
            assert getattr(lenient, key := list(choice)[-1]) == getattr(game.Action(kind), key)


@pytest.mark.parametrize("system", log.SYSTEMS)
@seeded(10)
@given(data=st.data())
def test_what_an_action_refuses_never_changed_a_turn(system, data):
    chance = random.Random(data.draw(seeds))
    for turn in data.draw(stories(system, turns=20)).turns:
        for action in (overfull_action(turn.before, chance) for _ in range(5)):
            if system == "sarkad":
                action = evolve(action, modifiers=dict.fromkeys(MODIFIABLE, 7))
            refusal = turn.before.refusal(action)
            assert refusal == turn.before.refusal(action.trimmed())
            if not refusal:
                seed = chance.random()
                whole, trimmed = (
                    log.play(turn.before, each, FixedDice(str(seed)))
                    for each in (action, action.trimmed())
                )
                assert (whole.fight, whole.steps) == (trimmed.fight, trimmed.steps)


def stored(entry, **keys):
    data = json.loads(entry_line(entry, FIGHT))
    del data["action"]
    return read_entry(data | keys, FIGHT, game_of(FIGHT)).action


@pytest.mark.parametrize("key", ["action", "choices"])
@pytest.mark.parametrize(
    "wrong", [{"defence": "parry"}, {"damage": -1}, {"stat": "strength"}, {"target": 2}]
)
def test_a_stored_turn_with_a_wrong_choice_is_still_refused(key, wrong):
    with pytest.raises(SarkadError):
        stored(log.play(FIGHT, d100.Action("pass")), **{key: wrong})


def test_a_stored_turn_with_a_spare_choice_plays_as_it_did():
    entry = log.play(FIGHT, d100.Action("armed", 1 - FIGHT.active), {"attack": 90})
    choices = {"damage": 34, "distance": 3, "block_with": "shield"}
    older = stored(entry, choices=choices, target=entry.target, location="body")
    typed = {"actor": FIGHT.actor.name, "action": "armed", "target": entry.target, "damage": 34}
    for action in (older, read_turn(typed, FIGHT)[0]):
        assert log.play(FIGHT, action, {"attack": 90}).steps == entry.steps


def test_an_action_whose_target_came_out_of_pandas_is_saved():
    action = d100.Action("armed", np.int64(1 - FIGHT.active), force_wound=np.True_)
    entry = log.play(FIGHT, action, FixedDice(1))
    assert read_entry(json.loads(entry_line(entry, FIGHT)), FIGHT, game_of(FIGHT)) == entry


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_refuses_an_unknown_keyword(name):
    needed = {"Practice": ["attacks"], "QuickReference": ["arena"]}.get(PANELS[name].__name__, [])
    with pytest.raises(TypeError, match="colour"):
        PANELS[name](*needed, colour="red")
    with pytest.raises(TypeError, match="colour"):
        PANELS[name](*needed).set(colour="red")


def test_what_was_valid_still_is():
    class WithBonus(calculators.Rewards):
        """A field of its own is none of the book's business."""

    assert WithBonus(bonus=2).presets == {"bonus": "2"}
    assert calculators.Damage(kind="shot", distance=40, attacker_sheet="Célia").presets
    assert calculators.Damage(kind="spell", die_attack=40, target_body_defence="").presets
    waiting = calculators.Damage(target_arms_defence=41)
    waiting.set(location="arms")
    assert 'value="41"' in waiting.html
    assert d100.capped_wound(BRAN, "head", np.int64(60))[0] == 60
    assert d100.capped_wound(BRAN, None, 60)[0] == 60
    assert roster.export_csv(iter([AUDE]), "sarkad") == roster.export_csv([AUDE], "sarkad")
    assert overrides.add(FIGHT, replace(CELIA, health=0).having("coma")).fight["Célia"].is_down
    assert pickle.loads(pickle.dumps(d100.damage)) is d100.damage
