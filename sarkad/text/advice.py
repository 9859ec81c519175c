"""The expert's advice, in words."""

from collections.abc import Iterator, Sequence
from math import ceil

from sarkad import arena, d100
from sarkad.core.catalogue import _
from sarkad.core.house import NO_HOUSE, House
from sarkad.core.house_rows import HouseKey
from sarkad.core.steps import Check
from sarkad.d100.attacks import WHOLE, automatic_success
from sarkad.d100.conditions import inflicted
from sarkad.d100.defences import screen, shrugs_off, stops
from sarkad.log import Action
from sarkad.odds.expert import Outlook
from sarkad.odds.repertoire import WeighedBlow
from sarkad.text import things, words
from sarkad.text.chances import percent
from sarkad.text.house import listed, meaning
from sarkad.text.things import quoted
from sarkad.text.wording import attack_name

WIDE = 0.08


def roughly(chance: float, margin: float = 0) -> str:
    """An estimate has no decimals, and is never sure. With a wide margin, it is a range."""
    if margin > WIDE:
        low, high = round(100 * max(0, chance - margin)), round(100 * min(1, chance + margin))
        return _("{low} to {high}%", low=low, high=high)
    points = round(100 * chance)
    sign = "< " if points < 1 else "> " if points > 99 else ""
    return sign + _("{value}%", value=min(99, max(1, points)))


def sureness(margin: float) -> str:
    if not margin:
        return _("After the first of these choices, no die has a say: its chance is exact.")
    return _(
        "Measured by playing the duel out, and within {points} points either way 19 times in 20. "
        "Both are taken to play as the expert does, and a draw counts as half a win.",
        points=ceil(100 * margin),
    )


def ignoring(ignored: Sequence[str]) -> str:
    """What the expert's choices leave out."""
    names = [quoted(words.word(each) if isinstance(each, HouseKey) else each) for each in ignored]
    return _(
        "This duel has too many cases for the expert to choose with {rules} in mind. The chances "
        "count every rule, but a better choice may exist.",
        rules=listed(names),
    )


def choice_name(action: Action) -> str:
    if isinstance(action, d100.Action) and action.is_attack:
        return attack_name(action)
    if isinstance(action, arena.Action) and action.kind == "boost" and not action.spell:
        return _("Spell: +{amount} {stat}", amount=action.amount, stat=words.word(action.stat))
    if action.spell:
        return f"{words.action('spell')} {quoted(action.spell)}"
    return words.action(action.kind)


def _effect_reason(blow: WeighedBlow, effect: str) -> str:
    target, rulings = blow.target, blow.rulings
    if effect in rulings.house.rows:
        chance = percent(blow.odds.chance(lambda each: each.effects))
        return _("Inflicts {condition} ({chance}).", condition=words.quoted(effect), chance=chance)
    if rulings.conditions[effect].only:
        return _("Disarms them, which costs them a turn.") if target.weapon_in_hand else ""
    if automatic_success(target.having(effect), d100.Action("sudden-death"), rulings):
        return _("Sets up a certain sudden death.")
    return _("Puts them on the ground, where they can neither dodge nor block.")


def attack_reason(outlook: Outlook, house: House = NO_HOUSE) -> str:
    """`house` names what a spell on oneself gives."""
    if outlook.on_oneself:
        return _("Cast on oneself: {effects}.", effects=things.does(outlook.action, house))
    if not (blow := outlook.blow):
        return _("Risks nothing, and gives a better defence for one turn.")
    if outlook.falls:
        return _("Can bring them down at once ({chance}).", chance=percent(round(outlook.falls, 9)))
    if blow.odds.chance(lambda each: each.effects):
        effects = inflicted(blow.attacker, blow.action, blow.rulings)
        if reasons := [why for each in effects if (why := _effect_reason(blow, each.condition))]:
            return " ".join(reasons)
    if outlook.action.force_wound:
        return _("The armour holds, but the wound can be forced.")
    if blow.odds.chance(lambda each: each.wound) and outlook.lost > 0:
        return _("Wears them down.")
    return _("Tires them, at most.") if outlook.lost > 0 else _("Does them no harm.")


def defence_reason(outlook: Outlook) -> str:
    assert outlook.blow
    blow, action = outlook.blow, outlook.action
    if not blow.guard:
        return _("Spends no energy, and wears neither weapon nor shield.")
    if stops(blow.target, action, blow.rulings) or shrugs_off(action, blow.rulings):
        return _("Stops the blow if it succeeds ({chance}).", chance=percent(blow.guard.chance))
    return _("Stops nothing, but softens the blow.")


def _roll(check: Check) -> str:
    total = f"d100 {'−' if check.bonus < 0 else '+'} {abs(check.bonus)} ≥ {check.threshold}"
    if any(face.result for face in check.faces):
        total = _("{total}, unless a face of the die decides", total=total)
    return f"{percent(check.chance)} ({total})"


def _house_facts(blow: WeighedBlow) -> Iterator[tuple[str, str]]:
    house = blow.rulings.house
    keys = [blow.action.kind, *(key for f in (blow.attacker, blow.target) for key, _t in f.timers)]
    keys += [e.condition for each, _n in blow.odds.outcomes for e in each.effects + each.suffers]
    for row in (row for row in house if row.key in keys):
        yield row.key, meaning(row, house)
    for face in blow.attack.faces if blow.attack else ():
        told = meaning(face, house)
        if blow.row.is_blow and face.damage_percent != WHOLE and face.result != "miss":
            told += " " + _("Here, the damage is {damage}.", damage=blow.damage(face).value)
        yield face.key, told


def facts(blow: WeighedBlow) -> Iterator[tuple[str, str]]:
    """What it takes to check this turn by hand. A house rule's heading is its key."""
    action, rulings = blow.action, blow.rulings
    yield _("Chance to hit"), _roll(blow.attack) if blow.attack else _("No roll is needed")
    if blow.guard:
        yield _("Chance to defend"), _roll(blow.guard)
    if blow.row.is_blow:
        dealt, cover = blow.damage(), screen(blow.target, action, rulings)
        yield (
            _("Damage"),
            _("{damage}, less a screen of {screen}", damage=dealt.value, screen=cover.value),
        )
    landing = blow.odds.chance(lambda each: each.wound or each.effects)
    yield _("Chance of getting through"), percent(landing)
    if effects := things.effects(action, rulings.house):
        yield words.action(action.kind), ", ".join(effects)
    yield from _house_facts(blow)
