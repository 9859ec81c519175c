"""What holds for every calculator, present or future, through the controls that its page draws.

Every field is tried where it first shows, and then in a seeded sample of its other situations
and rulings. `SARKAD_THOROUGH=1` tries them all, which takes a few minutes.
"""

import functools
import html
import importlib
import itertools
import json
import os
import pkgutil
import random
import re
from dataclasses import replace

import pytest

import sarkad_widgets
from sarkad import SWITCHES, d100, odds
from sarkad.arena.sheet import STATS as ARENA_STATS
from sarkad.d100.sheet import PIECES, STATS
from sarkad.games import GAMES
from sarkad_widgets import calculators
from sarkad_widgets.calculators.base import Calculator
from sarkad_widgets.storage import stored
from widgets.panels import english

CALCULATORS = {
    each.__name__: each
    for module in pkgutil.walk_packages(sarkad_widgets.__path__, "sarkad_widgets.")
    for each in vars(importlib.import_module(module.name)).values()
    if isinstance(each, type) and issubclass(each, Calculator) and hasattr(each, "TITLE")
}
OTHER_WAY = {key: values[-1] for key, values in SWITCHES.items()}
OPPOSITE = json.dumps({"version": 1, "rulings": OTHER_WAY})
MIXES = 6
CONTEXTS = 60
THOROUGH = bool(os.environ.get("SARKAD_THOROUGH"))
SAMPLE = 250  # fields tried
DEARER = {
    "Adviser": 25,
    "MatchUp": 25,
    "ExchangeOdds": 3,
    "ArenaOpponents": 50,
}  # what a page costs to draw
# Numbers that the rules fix: no form asks for them.
FIXED = re.compile(r"wear|floor|defence fail|failed defence|outrolled|limb|knock-down|guard|with")

every_calculator = pytest.mark.parametrize("name", CALCULATORS)


@pytest.fixture(autouse=True)
def three_repeats(monkeypatch):
    monkeypatch.setattr(odds, "down_within", functools.partial(odds.down_within, repeats=3))


class Page:
    """A calculator as drawn, read by regular expressions: a parser would take most of the time."""

    def __init__(self, panel, values, store, typed=None):
        self.panel, self.store = panel, store
        if typed:
            panel.values, panel.store = dict(values), store
            panel.handle({"type": "set", "name": typed[0], "value": typed[1]})
        else:
            panel.handle({"type": "open", "values": values, "store": store})
        if start := re.search(r'sk-primary"[^>]*data-press="(\w+)"(?![^>]*disabled)', panel.html):
            panel.press(start[1])
        if start or "Working it out…" in panel.headline_text:
            panel.finish()
        assert "sk-alert" not in panel.html
        self.values, self.html = dict(panel.values), panel.html
        form, _, self.result = self.html.partition('<p class="sk-headline')
        self.cited = set(re.findall(r"#ruling-(\w+)", self.result)) & set(SWITCHES)
        self.result = self.result.partition('<details class="sk-fold"><summary>Rulings')[0]
        self.wrong = re.findall(r'name="([^"]+)"[^>]*aria-invalid', form)
        # What the rules forbid is part of the answer.
        self.outcome = self.result, re.findall(r'<ul class="sk-why".*?</ul>', form)

    @functools.cached_property
    def controls(self):
        """By name: the kind of control, its value, and those that it offers."""
        found = {}
        for tag in re.findall(r"<input [^>]*>", self.html):
            has = dict(re.findall(r' ([\w-]+)(?:="([^"]*)")?', tag))
            kind, value, offered = found.get(has["name"], (has["type"], "", []))
            if kind == "checkbox":
                value, offered = str("checked" in has), ["True", "False"]
            elif kind == "text":
                value, offered = has["value"], ["3", "1", "30", "99", "0"]
            elif "disabled" not in has:
                value = has["value"] if "checked" in has else value
                offered = [*offered, has["value"]]
            found[has["name"]] = kind, value, offered
        for name, body in re.findall(r'<select [^>]*name="([^"]+)">(.*?)</select>', self.html):
            offered = [html.unescape(each) for each in re.findall(r'value="([^"]*)"', body)]
            value = html.unescape(re.search(r'value="([^"]*)" selected', body)[1])
            found[name] = "select", value, offered
        return found

    def others(self, name):
        kind, value, offered = self.controls.get(name, ("", "", []))
        nearby = [str(int(value) + 1)] if kind == "text" and value.isdigit() else []
        return [each for each in [*reversed(offered), *nearby] if each != value]

    def changes(self, name):
        """The page after each other valid entry in that control."""
        for other in self.others(name):
            if not (page := Page(self.panel, self.values, self.store, (name, other))).wrong:
                yield page
                # An item that has just been taken up may count only once it has numbers.
                if new := [each for each in page.names("text") if each not in self.controls]:
                    yield page.having(dict.fromkeys(new, "3"))

    def having(self, values):
        page = Page(self.panel, {**self.values, **values}, self.store)
        valid = {key: text for key, text in values.items() if key not in page.wrong}
        return self.having(valid) if page.wrong and valid != values else page

    def under(self, rulings, **store):
        chosen = json.dumps({"version": 1, "rulings": rulings})
        return Page(self.panel, self.values, {**self.store, "rulings": chosen, **store})

    def names(self, *kinds):
        return [name for name, control in self.controls.items() if control[0] in kinds]


@functools.cache
def situations(name):
    """The opening example, each choice made alone, and a few seeded mixes of them."""
    panel, chance = english(CALCULATORS[name]), random.Random(name)
    first = Page(panel, {}, {}) if "<progress" not in panel.html else None
    first = first or Page(
        panel, dict.fromkeys(re.findall(r'"(\w+)" value="1000"', panel.html), "3"), {}
    )
    choices = [n for n in first.names("radio", "checkbox") if "_has_" not in n]
    pages = [first, *(first.having({n: each}) for n in choices for each in first.others(n))]
    for _mix in range(MIXES if len(choices) > 2 else 0):
        page = first
        for choice in [*choices, *first.names("select")]:
            if offered := page.controls.get(choice, ("", "", []))[2]:
                page = Page(panel, page.values, {}, (choice, chance.choice(offered)))
        pages.append(page)
    return [page for page in pages if "sk-refused" not in page.result]


@functools.cache
def under_each_ruling(name):
    """Each situation under the book's rulings, the opposite ones, and any that moves a field."""
    pages, moves = {}, set()
    for page in situations(name):
        found = [page, *([page.under(OTHER_WAY)] if page.cited else [])]
        for key in sorted(page.cited):
            if THOROUGH or key not in moves:
                alone = page.under({key: OTHER_WAY[key]})
                if alone.controls.keys() != page.controls.keys():
                    found.append(alone)
                    moves.add(key)
        for each in found:
            pages.setdefault((*each.controls, each.store.get("rulings")), each)
    return list(pages.values())


def sample(name, pages, size):
    """The first two, which are the opening example's, and a seeded few of the rest."""
    rest = pages[2:]
    size = len(rest) if THOROUGH else min(len(rest), size // DEARER.get(name, 1))
    return [*pages[:2], *random.Random(name).sample(rest, size)]


def contexts(page):
    """The page, then the same choices with other numbers and other items."""
    yield page
    items = [name for name in page.names("checkbox") if "_has_" in name]
    yield (laden := page.having(dict.fromkeys(items, "True")))
    yield page.having(dict.fromkeys(items, "False"))
    gauges = {"_health": "1", "_energy": "0"}
    low = {n: gauges[n[-7:]] for n in page.names("text") if n[-7:] in gauges and "max" not in n}
    yield laden.having(low)
    harmless = {n: "0" for n in laden.names("text") if re.match("attacker_.*attack", n)}
    plate = {}
    for piece in (each for each in PIECES if f"target_has_{each}" in page.controls):
        plate |= {f"target_has_{piece}": "True", f"target_{piece}_defence": "3"}
    yield page.having(harmless | plate)
    chance = random.Random(0)
    names = [n for n in page.names("text", "checkbox", "select") if not n.endswith("_sheet")]
    for _context in range(CONTEXTS):
        some = [name for name in names if chance.random() < 0.5]
        some = [n for n in some if page.controls[n][0] == "text" or chance.random() < 0.4]
        yield page.having({name: chance.choice(page.controls[name][2]) for name in some})


def test_the_calculators_are_found():
    assert set(CALCULATORS) >= set(calculators.__all__) - {"RulingsForm"}


@pytest.mark.slow
@every_calculator
def test_every_field_on_show_can_change_the_result(name):
    pages = under_each_ruling(name)
    pairs = [(page, field) for page in pages for field in page.controls if page.others(field)]
    twice = None if name in DEARER else OPPOSITE
    firsts = {(field, page.store.get("rulings", "") == twice): page for page, field in pairs[::-1]}
    tried = {*((page, field) for (field, _), page in firsts.items()), *sample(name, pairs, SAMPLE)}
    for page in pages:
        idle = [field for field in page.controls if (page, field) in tried]
        for context in contexts(page):
            idle = [
                field
                for field in idle
                if all(each.outcome == context.outcome for each in context.changes(field))
            ]
            if not idle:
                break
        assert not idle, (page.values, page.store)


def unlike(fighter, bare):
    """A namesake with every number changed, and with no item or with all of them."""
    if not isinstance(fighter, d100.Fighter):
        return replace(fighter, health=777, max_health=777, **dict.fromkeys(ARENA_STATS, 77))
    item = d100.Item(defence=9, durability=9)
    gear = {
        "weapon": d100.Weapon(kind="object", attack=41, defence=9, durability=9, range=3),
        "projectile": d100.Projectile(attack=41, range=3),
        "shield": item,
        "armour": d100.Armour(**dict.fromkeys(PIECES, item)),
    }
    stats = dict.fromkeys(("energy", *STATS), 0 if bare else 37)
    return d100.Fighter(fighter.name, 2 if bare else 777, **stats, **({} if bare else gear))


@pytest.mark.slow
@every_calculator
def test_no_number_comes_from_a_part_of_the_sheet_that_is_not_on_show(name):
    def without_bars(page):
        # The bars show the rest of the character, and are no part of the working.
        return page.result.partition('<div class="sk-cards">')[0]

    for page in sample(name, under_each_ruling(name), 30):
        # A form that only picks whole characters, as a match-up does, has no sheet to show.
        if not any(field.endswith(("health", "energy", *STATS)) for field in page.controls):
            continue
        shown = {field: control[1] for field, control in page.controls.items()}
        low = {field: "1" for field in page.names("text") if field.endswith(("_health", "_energy"))}
        low = {field: text for field, text in low.items() if "max" not in field}
        for pinned in [page.having(shown), *([page.having(shown | low)] if low else [])]:
            pinned = pinned.having({field: c[1] for field, c in pinned.controls.items()})
            for bare in (True, False):
                store = dict(page.store)
                for system in ("sarkad", "arena"):
                    cast = [unlike(each, bare) for each in GAMES[system].samples]
                    store |= stored.ROSTER.write(cast, system)
                other = Page(page.panel, pinned.values, store)
                if other.controls.keys() <= pinned.controls.keys():
                    assert without_bars(other) == without_bars(pinned), (page.values, page.store)


def working(page):
    """Each number of the working, by its step and its label."""
    steps = re.findall(r'<li data-step="([\w-]+)">(.*?)</li>', page.result)
    term = r'<span class="sk-term"><b>([^<]*)</b> <small>([^<]*)'
    return {
        kind: {label: number for number, label in re.findall(term, body)}
        for kind, body in reversed(steps)
    }


@every_calculator
def test_every_number_in_the_working_can_be_changed_from_the_form(name):
    for page in sample(name, under_each_ruling(name), 6):
        stuck = {
            (kind, label, number)
            for kind, terms in working(page).items()
            for label, number in terms.items()
            if not FIXED.search(label)
        }
        fields = [field for field in page.controls if not field.endswith("_sheet")]
        # One entry in each field comes first: it is nearly always enough.
        firsts = (next(page.changes(field), page) for field in fields)
        others = itertools.chain(firsts, *map(page.changes, fields))
        while stuck and (other := next(others, None)):
            now = working(other)
            stuck = {
                each
                for each in stuck
                if now.get(each[0], {each[1]: each[2]}).get(each[1]) == each[2]
            }
        assert not stuck, (page.values, page.store)


@pytest.mark.slow
@every_calculator
def test_every_ruling_that_changes_the_result_is_cited(name):
    for page in sample(name, situations(name), 20):
        for context in itertools.islice(contexts(page), 3):
            uncited = {key: value for key, value in OTHER_WAY.items() if key not in context.cited}
            assert context.under(uncited).result == context.result, context.values


@every_calculator
def test_every_control_can_be_preset_by_its_name(name):
    tried = set()
    for page in under_each_ruling(name):
        shown = {field: control[1] for field, control in page.controls.items() if control[1]}
        if shown.keys() - tried:
            tried |= shown.keys()
            assert CALCULATORS[name](**shown).presets.items() >= shown.items()
