"""A whole turn in a sentence, or in a few if its subject changes.

An attack has three wordings, led by the attacker, by the blow or by the target. Which one is used
depends on the variant and on the kinds of event, never on a number.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sarkad.core.catalogue import N_, _, sentence_case
from sarkad.core.house_rows import HouseKey
from sarkad.core.steps import Step
from sarkad.log import Entry
from sarkad.text import words
from sarkad.text.facts import STOPS, facts
from sarkad.text.syntax import (
    WHO,
    Clause,
    Tone,
    contracts,
    grouped,
    listed,
    predicates,
    together,
    worded,
)
from sarkad.text.things import Names, names_in

WORDINGS = 3
NO_NAMES = Names()

# The opening of an attack ends with its target, so that “who” can follow.
# Any house attack is a `move`, and a spell that is no blow is a `charm`.
OPENINGS = {
    "move": N_("{actor} uses {move} on {target}"),
    "charm": N_("{actor} casts a spell on {target}"),
    "natural": N_("{actor} makes a natural attack on {target}"),
    "armed": N_("{actor} strikes {target}"),
    "shot": N_("{actor} shoots {target}"),
    "throw": N_("{actor} throws a projectile at {target}"),
    "spell": N_("{actor} casts a spell at {target}"),
    "sudden-death": N_("{actor} attempts a sudden death on {target}"),
    "knock-down": N_("{actor} tries to knock down {target}"),
    "stance": N_("{actor} takes a defensive stance"),
    "pick-up": N_("{actor} picks up their weapon"),
    "survive": N_("{actor} takes the survival test"),
    "pass": N_("{actor} passes"),
    "courage": N_("Courage test for {actor}"),
    "attack": N_("{actor} attacks {target}"),
    "boost": N_("{actor} casts a spell"),
    "override": N_("The arbiter steps in"),
    "start": N_("The fight begins"),
}
# The same, when the `thing` that is used has a name and is the verb's object.
NAMED_OPENINGS = {
    "charm": N_("{actor} casts {thing} on {target}"),
    "throw": N_("{actor} throws {thing} at {target}"),
    "spell": N_("{actor} casts {thing} at {target}"),
    "pick-up": N_("{actor} picks up {thing}"),
    "boost": N_("{actor} casts {thing}"),
}
# In place of an opening that would say that the blow has landed.
TRIES = {
    "move": N_("{actor} tries {move} on {target}"),
    "armed": N_("{actor} strikes at {target}"),
    "shot": N_("{actor} shoots at {target}"),
}
# For the second and third variants.
_CLOSE = N_("{actor} goes for {target}"), N_("{actor} sets upon {target}")
OTHER_OPENINGS = {
    "move": (TRIES["move"], N_("{actor} unleashes {move} on {target}")),
    "armed": _CLOSE,
    "attack": _CLOSE,
    "natural": (N_("{actor} tries a natural attack on {target}"),),
    "shot": (N_("{actor} takes a shot at {target}"),),
    "throw": (N_("{actor} sends a projectile at {target}"),),
    "spell": (N_("{actor} aims a spell at {target}"),),
    "knock-down": (N_("{actor} tries to topple {target}"),),
    "stance": (N_("{actor} settles into a defensive stance"),),
    "pass": (N_("{actor} lets the turn go by"),),
}
BLOWS = {
    "move": N_("{actor}'s {move}"),
    "charm": N_("{actor}'s spell"),
    "natural": N_("{actor}'s natural attack"),
    "armed": N_("{actor}'s attack"),
    "attack": N_("{actor}'s attack"),
    "shot": N_("{actor}'s shot"),
    "throw": N_("{actor}'s throw"),
    "spell": N_("{actor}'s spell"),
}
# Plural, as the phrases that take them are.
AIMS = {"arms": N_("arms"), "legs": N_("legs")}
# By the kind of the first event. The target comes last, so that “who” can follow.
BLOW_FIRST = {
    "loss": N_("{blow} takes {lost} health from {target}"),
    "hurt": N_("{blow} wounds {target}"),
    "attack-roll": N_("{blow} misses {target}"),
    "healed": N_("{blow} restores {lost} health to {target}"),
    "tended": N_("{blow} heals {target}"),
}
# By the variant and the kind of the first event.
TARGET_FIRST = {
    (1, "dodge"): N_("dodges {blow}"),
    (1, "block"): N_("blocks {blow}"),
    (2, "loss"): N_("loses {lost} health to {blow}"),
}
_FOILED = ("force-declined", "harmless", "deflected")
_THWARTED = ("stopped", "shrugged-off")
_NOT_LANDED = ("attack-roll", "stopped", *STOPS)
_ENDINGS = ("wears-off", "victory", "no-winner")
# What befalls their actor is told in the same breath, and a “but” follows those that go well.
_RUN_ON: dict[str, Tone] = {"boost": "good", "survive": "good", "pick-up": "good"}
_RUN_ON |= {"stance": "", "pass": ""}


class Phrasing(NamedTuple):
    what: str
    actor: str
    target: str
    aim: str
    thing: str
    variant: int
    move: str = ""

    def opening(self, landed: bool = True, target_last: bool = False) -> str:
        """With `target_last`, the aim and the weapon go in front."""
        tool = "" if self.what in NAMED_OPENINGS else self.thing
        others = OTHER_OPENINGS.get(self.what, ())
        if self.thing and not tool:
            source = NAMED_OPENINGS[self.what]
        elif self.variant and others and not contracts(self.target):
            source = others[(self.variant - 1) % len(others)]
        else:
            source = (None if landed else TRIES.get(self.what)) or OPENINGS.get(self.what, "")
        aim = _(", aiming for the {part}", part=self.aim) if self.aim and not target_last else ""
        text = worded(
            source, actor=self.actor, target=self.target, thing=self.thing, move=self.move
        )
        if not target_last:
            return (_("{action} with {thing}", action=text, thing=tool) if tool else text) + aim
        if self.aim and tool:
            source = N_("Aiming for the {part} with {thing}, {action}")
        elif self.aim or tool:
            source = N_("With {thing}, {action}") if tool else N_("Aiming for the {part}, {action}")
        else:
            return text
        return _(source, part=self.aim, thing=tool, action=text)

    def blow(self, starts: bool = False) -> str:
        """The attack as a noun, unless that would be clumsy."""
        if self.what not in BLOWS or self.aim or contracts(self.actor) or contracts(self.target):
            return ""
        is_named = self.what in ("spell", "charm") and self.thing
        source = N_("{actor}'s spell {thing}") if is_named else BLOWS[self.what]
        text = worded(source, actor=self.actor, thing=self.thing, move=self.move)
        # A name keeps its own case.
        text = sentence_case(text) if starts and not _(source).startswith("{") else text
        if self.thing and not is_named:
            text = _("{action} with {thing}", action=text, thing=self.thing)
        return text


def _relative(start: str, clauses: Sequence[Clause]) -> str:
    return _("{start}, who {rest}", start=start, rest=predicates(clauses)) if clauses else start


def _attack(turn: Phrasing, groups: list[list[Clause]]) -> str:
    """The attack and its first outcome, which is taken out of `groups`."""
    if not groups:
        return turn.opening()
    first, *rest = group = groups.pop(0)
    kind, landed = first.kind, first.kind not in _NOT_LANDED
    if kind in _FOILED:
        return _("{one}, but {other}", one=turn.opening(), other=first)
    is_own = first.who == turn.actor
    blow = turn.blow(starts=True)
    if turn.variant == 1 and kind in BLOW_FIRST and blow and not (is_own and rest):
        start = _(BLOW_FIRST[kind], blow=blow, target=turn.target, lost=first.lost)
        return _relative(start, rest)
    if is_own:
        source = N_("{one}, but {other}") if turn.aim or rest else N_("{one} but {other}")
        return _(source, one=turn.opening(landed), other=listed(group))
    # “Blocks Aude's attack with…” would give the weapon to the wrong fighter.
    is_clear = not turn.thing and not (landed and turn.what in NAMED_OPENINGS)
    if blow and is_clear and (form := TARGET_FIRST.get((turn.variant, kind))):
        led = first._replace(shared=_(form, blow=turn.blow(), lost=first.lost))
        return f"{turn.target} {predicates([led, *rest])}"
    return _relative(turn.opening(landed, target_last=True), group)


def _other(turn: Phrasing, groups: list[list[Clause]]) -> str:
    """Any other entry, whole."""
    opening = turn.opening()
    shares = groups and groups[0][0].who == turn.actor and all(c.predicate for c in groups[0])
    if shares and turn.what in _RUN_ON and opening.startswith(f"{turn.actor} "):
        tried = Clause(turn.actor, WHO + opening.removeprefix(turn.actor), tone=_RUN_ON[turn.what])
        opening = together([tried, *groups.pop(0)])
    outcome = _("; ").join(map(together, groups))
    if opening and outcome:
        return _("{head}: {body}", head=opening, body=outcome)
    return opening or outcome


def _face(steps: Sequence[Step]) -> str:
    """The face of the attack die, cried out unless it came to nothing."""
    by_kind = {step.kind: step for step in steps}
    if not ((face := by_kind.get("face")) and (roll := by_kind.get("attack-roll"))):
        return ""
    if roll.detail == "miss" or (roll.passed and by_kind.keys().isdisjoint(_THWARTED)):
        return _("{face}!", face=sentence_case(words.word(face.detail).rstrip("!. \u00a0")))
    return _("The die shows {face}.", face=words.quoted(face.detail))


def _manner(what: str, alone: bool, kinds: Collection[str]) -> str:
    """The key of its opening."""
    if isinstance(what, HouseKey):
        return "move"
    if what == "override" and kinds == {"draws"}:
        return ""  # a change of weapon is the fighter's own doing
    if what == "spell" and alone and "damage" not in kinds:  # a calculator may pit namesakes
        return "boost"
    is_charm = ("no-roll" in kinds or "healed" in kinds) and "damage" not in kinds
    return "charm" if is_charm else what


def sentence(
    what: str,
    actor: str,
    target: str,
    location: str,
    steps: Sequence[Step],
    hidden: Collection[str] = (),
    names: Names = NO_NAMES,
    variant: int = 0,
) -> str:
    """`hidden` names the fighters whose numbers stay out of it."""
    move = words.quoted(what) if isinstance(what, HouseKey) else ""
    what = _manner(what, target == actor, {step.kind for step in steps})
    aim = _(AIMS.get(location, ""))
    turn = Phrasing(what, actor, target, aim, names.used, variant % WORDINGS, move)
    said = list(facts(steps, hidden, names))
    groups = grouped([each for each in said if each.kind not in _ENDINGS])
    if target and target != actor and "{target}" in OPENINGS.get(what, ""):
        parts = [_attack(turn, groups), *map(together, groups)]
    elif what == "stance":
        parts = [_other(turn, groups[:1]), *map(together, groups[1:])]
    else:
        parts = [_other(turn, groups)]
    for ending in (each for each in said if each.kind in _ENDINGS):
        is_won = ending.kind == "victory"
        parts.append(_("That is {end}", end=ending) if is_won else sentence_case(str(ending)))
    return f"{_face(steps)} {'. '.join(filter(None, parts))}.".removeprefix(" ")


def variant_of(entry: Entry) -> int:
    """Which wording an entry takes. It comes of the round and the order, which everyone sees."""
    fight = entry.fight
    order = [fight.fighters[number].name for number in fight.turns.order]
    place = order.index(entry.actor) if entry.actor in order else 0
    # A round's stride parts a turn from the one before it, and from its fighter's last.
    stride = 2 if len(order) % WORDINGS == 2 else 1
    return (entry.round - 1) * stride + place


def told(entry: Entry) -> str:
    """An entry of the log, as plain text with nothing hidden."""
    parts = entry.what, entry.actor, entry.target, entry.location, entry.steps
    return sentence(*parts, names=names_in(entry), variant=variant_of(entry))
