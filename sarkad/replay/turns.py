"""A logged turn, played again. Its steps tell its dice and answers, in a save of any version."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sarkad import arena, d100, log
from sarkad.core.catalogue import Message
from sarkad.core.dice import AnswerNeeded, Dice
from sarkad.core.errors import IllegalError, MalformedError
from sarkad.core.frozen import evolve
from sarkad.core.steps import Check, Refusal, Step
from sarkad.d100.outcome import COSTS
from sarkad.log import Action, Entry, Fight
from sarkad.record import Record

# The table stops to ask for these dice, so a turn that had none has no answer.
ASKED = ("adrenaline", "own_adrenaline")
_DIE_OF_STEP = {
    **{f"{defence}-roll": "defence" for defence in d100.DEFENCES},
    "attack-roll": "attack",
    "adrenaline-roll": "adrenaline",
    "survival-roll": "survival",
    "stance": "stance",
    "courage": "courage",
}


def _rolls(entry: Entry) -> dict[str, Step]:
    rolls = {}
    for step in entry.steps:
        if die := _DIE_OF_STEP.get(step.kind):
            own = die == "adrenaline" and step.who == entry.actor
            rolls["own_adrenaline" if own else die] = step
    return rolls


def faces_of(entry: Entry) -> dict[str, tuple[int, ...]]:
    """Every die of a turn, typed or rolled."""
    faces = {
        die: tuple(term.value for term in step.terms if term.key in ("d100", "d20"))
        for die, step in _rolls(entry).items()
    }
    for term in (term for step in entry.steps if step.kind == "energy" for term in step.terms):
        if term.key in COSTS and (die := COSTS[term.key].die):
            faces[die] = (-term.value,)
    return {die: shown for die, shown in faces.items() if shown}


def _modifiers(entry: Entry) -> dict[str, int]:
    """A courage test counts its modifier once for each member."""
    faces = faces_of(entry)
    told = {
        die: term.value // len(faces[die])
        for die, step in _rolls(entry).items()
        for term in step.terms
        if term.key == "modifier" and die in faces
    }
    return {**told, **entry.modifiers}


def action_of(entry: Entry, before: Fight) -> Action:
    """What was chosen. `force_wound` is None if the question never came up."""
    kind: Any = entry.what
    choices: dict[str, Any] = dict(entry.choices)
    target = before.id_of(entry.target) if entry.target else None
    steps = {step.kind: step for step in entry.steps}
    # A file may hold the other game's choices.
    with suppress(TypeError):
        if isinstance(before, arena.Fight):
            recipient = before.id_of(steps["boost"].who) if "boost" in steps else None
            return arena.Action.lenient(kind, target, recipient=recipient, **choices)
        if entry.location in d100.LOCATIONS and kind in d100.ATTACKS and d100.ATTACKS[kind].aimed:
            choices["location"] = entry.location
        if "surprised-from-behind" in steps:
            choices["from_behind"] = True
        answered = entry.by_tactic or steps.keys() & {"forced-wound", "force-declined"}
        choices["force_wound"] = "forced-wound" in steps if answered else None
        side = entry.actor if kind == "courage" else None
        return d100.Action.lenient(kind, target, side=side, modifiers=_modifiers(entry), **choices)
    raise MalformedError(Message("The log does not say enough to play it again."))


class _OwnDice(Dice):
    """A die that the turn lacks is the fight's, unless the table would have had to ask for it."""

    def __init__(self, entry: Entry, rest: Dice) -> None:
        self.entry, self.faces, self.rest = entry, faces_of(entry), rest
        self.used: set[str] = set()

    def roll(self, name: str, index: int = 0) -> int:
        self.used.add(name)
        if name in self.faces:
            return self.faces[name][0]
        if self.entry.typed:
            raise AnswerNeeded(name)
        return self.rest.roll(name)

    def test(self, name: str, check: Check) -> int:
        unasked = self.entry.by_tactic and not self.entry.typed
        if name in ASKED and name not in self.faces and not unasked:
            raise AnswerNeeded(name, check=check)
        return self.roll(name)


def _courage(
    entry: Entry, before: d100.Fight, record: Record
) -> tuple[list[int], Mapping[str, tuple[int, ...]]]:
    """Each member keeps their own die, whoever else is now standing. Then, those typed."""
    fight, side = record.fight, entry.actor
    assert isinstance(fight, d100.Fight)
    then = [each.name for each in before.standing(side)]
    own = dict(zip(then, faces_of(entry).get("courage", ()), strict=False))
    was_typed = dict(zip(then, entry.typed.get("courage", ()), strict=False))
    now, rest = [each.name for each in fight.standing(side)], record.courage_dice(side)
    if entry.typed and not own.keys() >= {*now}:
        raise AnswerNeeded("courage")
    faces = [own.get(name) or rest.roll("courage", fight.id_of(name)) for name in now]
    typed = tuple(was_typed.get(name, 0) for name in now)
    return faces, {"courage": typed} if any(typed) else {}


def _check_cast(entry: Entry, before: Fight, fight: Fight) -> None:
    """The rules allow a blow at the fallen, but this one was meant for someone standing."""
    if fight.over:
        raise IllegalError(Refusal("over", fight.END_RULE))
    if entry.what != "courage" and entry.actor != fight.actor.name:
        raise IllegalError(Refusal("out-of-turn", fight.ORDER_RULE, fight.actor.name))
    if entry.target and isinstance(fight, d100.Fight) and isinstance(before, d100.Fight):
        target = fight[entry.target]
        if target.is_down and not before[entry.target].is_down:
            raise IllegalError(Refusal("already-down", "S6", target.name))


def turn_again(entry: Entry, before: Fight, record: Record) -> Entry:
    """`entry`, which was played from `before`, as the next one of `record`."""
    fight = record.fight
    _check_cast(entry, before, fight)
    action = action_of(entry, before)
    if entry.what == "courage" and isinstance(before, d100.Fight):
        faces, typed = _courage(entry, before, record)
        return evolve(log.play(fight, action, {"courage": faces}), typed=typed)
    dice = _OwnDice(entry, record.dice)
    played = log.play(fight, action, dice)
    return evolve(played, typed={k: v for k, v in entry.typed.items() if k in dice.used})
