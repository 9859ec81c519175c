"""One step as one line of working."""

from fractions import Fraction
from typing import NamedTuple

from sarkad.core.catalogue import N_, _, ngettext, number
from sarkad.core.house_rows import HouseKey
from sarkad.core.numbers import cited_number
from sarkad.core.rows import ATTACKS
from sarkad.core.steps import Check, Step, Term, total
from sarkad.d100.actions import LOCATION_TYPES
from sarkad.d100.attacks import SHARES, SUDDEN_DEATH_FACTOR, share_figure
from sarkad.text import overrides, words
from sarkad.text.rules import HOUSE_RULES

# What each kind of step says. Those with terms are followed by their sum.
HEADS = {
    "initiative": N_("{who}, initiative"),
    "courage": N_("{who}, courage test"),
    "attack-roll": N_("{who}, attack roll"),
    "dodge-roll": N_("{who}, dodge"),
    "block-roll": N_("{who}, block"),
    "endure-roll": N_("{who}, endure"),
    "adrenaline-roll": N_("{who}, adrenaline test"),
    "survival-roll": N_("{who}, survival test"),
    "stance": N_("{who}, bonus to base defence"),
    "damage": N_("Damage"),
    "wound": N_("Wound"),
    "bonus": N_("Bonus to the attack roll"),
    "floor": N_("Floor"),
    "cap": N_("Largest possible wound"),
    "health": N_("{who}, health"),
    "healed": N_("{who}, health"),
    "energy": N_("{who}, energy"),
    "wear": N_("{who}, durability ({item})"),
    "attack-result": N_("{who}, attack"),
    "spell-result": N_("{who}, spell"),
    "duration": N_("Duration in turns"),
    "ambush": N_("Ambush: the first move goes to {who}."),
    "surprised": N_("{who} is taken by surprise: base defence counts as 0."),
    "surprised-from-behind": N_("{who} is surprised from behind: no defence action."),
    "face": N_("The attack die shows {value}: “{detail}”."),
    "no-roll": N_("A spell needs no roll, and always lands."),
    "automatic-trapped": N_("{who} is trapped: the attack succeeds with no roll."),
    "automatic-down": N_("{who} is down: the attack succeeds with no roll."),
    "stopped": N_("{who}'s defence stops the attack."),
    "only-screens": N_("An object does not stop a blow: it only screens."),
    "endured": N_("{who} endures: the blow lands, and armour screens it."),
    "shrugged-off": N_("{who} endures, and takes no wound."),
    "at-floor": N_("{who} is already at the floor: the hit takes no health."),
    "floor-lifted": N_("{who} is already at the floor: the hit is no longer capped."),
    "forced-wound": N_("The armour holds; {who} forces a wound of {value}."),
    "force-declined": N_("The armour holds; {who} does not force a wound."),
    "breaks": N_("{who}'s {item} breaks."),
    "stays-in-coma": N_("{who} stays in a coma."),
    "pick-up": N_("{who} picks up their weapon."),
    "pass": N_("{who} passes."),
    "ends": N_("{who}: “{detail}” ends."),
    "harmless": N_("Nobody is hurt."),
    "deflected": N_("The spell is deflected."),
    "backlash": N_("The result is negative: {who} takes {value} in backlash."),
    "boost": N_("{who} gains {value} {detail}."),
    "boost-ends": N_("{who}: the spell of +{value} {detail} ends."),
    "victory": N_("The fight is over: victory for {who}."),
    "no-winner": N_("The fight is over, with no side left."),
}

BECOMES = {
    "adrenaline": N_("{who} holds on at 1 health"),
    "coma": N_("{who} falls into a coma"),
    "dead": N_("{who} dies"),
    "disarmed": N_("{who} drops their weapon"),
    "grounded": N_("{who} falls to the ground"),
    "risen": N_("{who} gets back up"),
    "unconscious": N_("{who} is alive but unconscious"),
    "dodging": N_("{who} prepares to dodge"),
    "guarding": N_("{who} goes on guard"),
    "ko": N_("{who} is knocked out"),
}
# A house condition's name may be an adjective or a noun, so it is only ever quoted.
GAINS = N_("{who} gains the condition {name}")

_REWARD_TERMS = {"lowest", "highest", "experience", "copper"}
_NO_STEP = Step("", "")


class Addend(NamedTuple):
    sign: str
    value: str
    label: str


class Line(NamedTuple):
    """A step in words, in parts so that a page can lay the sum out."""

    head: str
    addends: tuple[Addend, ...] = ()
    result: str = ""
    verdict: str = ""

    def __str__(self) -> str:
        if not self.result:
            return self.head
        parts = [f"{a.sign} {a.value} ({a.label})".strip() for a in self.addends]
        if [addend.value for addend in self.addends] == [self.result]:
            body = parts[0]
        else:
            body = " ".join([*parts, "=", self.result]) if parts else self.result
        body = f"{body}, {self.verdict}" if self.verdict else body
        return _("{head}: {body}", head=self.head, body=body)


def _figure(key: str, step: Step | Check) -> int:
    """The original share or factor behind a term."""
    if key in SHARES:
        attack = next((row for row in ATTACKS.values() if row.rule == step.rule), None)
        return share_figure(attack, key) if attack else SHARES[key]
    if key.startswith("tenth-of-") and isinstance(step, Step):
        floors: dict[str, int] = {place: row.floor for place, row in LOCATION_TYPES.items()}
        return floors.get(step.detail, floors["arms"])
    return SUDDEN_DEATH_FACTOR


def term_label(term: Term, step: Step | Check = _NO_STEP) -> str:
    """A share or a factor is the one that `step` was made under, whatever this book's is."""
    if isinstance(term.key, HouseKey) and term.of is not None:
        factor = number(Fraction(term.of, 100))
        return _("{name}, damage × {factor}", name=words.word(term.key), factor=factor)
    if term.key == "spell":
        return _("spell's cost")
    if term.key in words.DERIVED and (term.of is not None or term.key in SHARES):
        rate = cited_number(step.rulings, _figure(term.key, step))
        of = "?" if term.of is None else number(term.of)
        return _(words.DERIVED[term.key], of=of, rate=rate)
    return words.word(term.key)


def _addends(step: Step) -> tuple[Addend, ...]:
    # A 0 is noise, except where the reader would look for it: a screen, a surprised defence.
    screened = step.kind == "wound"
    first, *rest = step.terms
    addends = [Addend("", number(first.value), term_label(first, step))]
    for term in rest:
        if term.value or screened or term.key == "surprised":
            sign = "−" if term.value < 0 or screened else "+"
            addends.append(Addend(sign, number(abs(term.value)), term_label(term, step)))
    return tuple(addends)


def house_rules(step: Step) -> list[HouseKey]:
    """The house rules that had a part in a step, each once."""
    keys = (*(term.key for term in step.terms), *step.rulings, step.detail)
    return [*dict.fromkeys(key.cited for key in keys if isinstance(key, HouseKey))]


def is_unnamed_house_rule(step: Step) -> bool:
    """Whether it comes of a sheet alone, as a healing spell does, and is no original rule."""
    return step.rule in HOUSE_RULES and not house_rules(step)


def _verdict(step: Step, needed: int) -> str:
    if step.kind == "attack-roll" and step.passed != (step.value >= needed):
        # The line that follows names the face.
        if step.passed:
            return _("success on this face of the die, whatever the total")
        return _("failure on this face of the die, whatever the total")
    if step.passed:
        return _("success ({needed} needed)", needed=needed)
    return _("failure ({needed} needed)", needed=needed)


def reward_line(step: Step) -> str:
    terms = {term.key: term.value for term in step.terms}
    experience = ngettext("{count} experience point", "{count} experience points", step.value)
    return _(
        "Band {band} (grades {lowest} to {highest}): {points} and {copper} copper coins.",
        band=step.detail,
        points=experience,
        **terms,
    )


def head(step: Step) -> str:
    if step.kind == "reward" and {term.key for term in step.terms} == _REWARD_TERMS:
        return reward_line(step)
    if step.kind in overrides.KINDS:
        return overrides.clause(step) + "."
    if step.kind == "becomes" and isinstance(step.detail, HouseKey):
        return _(GAINS, who=step.who, name=words.quoted(step.detail)) + "."
    if step.kind == "becomes":
        return _(BECOMES.get(step.detail, "{who}"), who=step.who) + "."
    # A fight saved by a later release can hold kinds that this one has no words for.
    return _(
        HEADS.get(step.kind, "{who}"),
        who=step.who,
        value=number(step.value),
        detail=words.word(step.detail),
        item=words.item(step.detail),
    )


def line(step: Step) -> Line:
    if step.kind == "floor" and not step.terms:
        return Line(head(step), result=number(step.value))
    if step.kind == "reward" or not step.terms:
        return Line(head(step))
    addends, raw = _addends(step), total(step.terms)
    if step.kind == "courage" and step.threshold is not None:
        members = max(1, sum(term.key == "d100" for term in step.terms))
        verdict = _verdict(step, step.threshold // members)
        if members > 1:
            average = number(Fraction(step.value, members))
            verdict = _("an average of {average}, {verdict}", average=average, verdict=verdict)
    elif step.threshold is not None:
        verdict = _verdict(step, step.threshold)
    elif step.kind == "healed" and raw != step.value:
        verdict = _("capped at the maximum, {value}", value=number(step.value))
    else:
        verdict = _("counted as {value}", value=number(step.value)) if raw != step.value else ""
    return Line(head(step), addends, number(raw), verdict)
