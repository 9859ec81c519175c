"""A logged entry, played again on another state of the fight. A turn keeps its dice."""

from collections.abc import Mapping

from sarkad import d100, log, overrides
from sarkad.core.catalogue import Message
from sarkad.core.dice import AnswerNeeded, Dice
from sarkad.core.errors import IllegalError
from sarkad.core.frozen import evolve
from sarkad.core.steps import Check, Refusal
from sarkad.log import Action, Entry, Fight
from sarkad.record import Record

# The table stops to ask for these dice, so a turn that had none has no answer.
ASKED = ("adrenaline", "own_adrenaline")


class _OwnDice(Dice):
    """A die that the turn lacks is the fight's, unless the table would have had to ask for it."""

    def __init__(self, entry: Entry, rest: Dice) -> None:
        self.entry, self.faces, self.rest = entry, entry.faces, rest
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
    own = dict(zip(then, entry.faces.get("courage", ()), strict=False))
    was_typed = dict(zip(then, entry.typed.get("courage", ()), strict=False))
    now, rest = [each.name for each in fight.standing(side)], record.courage_dice(side)
    if entry.typed and not own.keys() >= {*now}:
        raise AnswerNeeded("courage")
    faces = [own.get(name) or rest.roll("courage", fight.id_of(name)) for name in now]
    typed = tuple(was_typed.get(name, 0) for name in now)
    return faces, {"courage": typed} if any(typed) else {}


def _check_cast(entry: Entry, before: Fight, fight: Fight) -> None:
    """The rules allow a blow at the fallen, but this one was meant for someone standing.

    Healing is as welcome to one who has fallen since.
    """
    if fight.over:
        raise IllegalError(Refusal("over", fight.END_RULE))
    if entry.what != "courage" and entry.actor != fight.actor.name:
        raise IllegalError(Refusal("out-of-turn", fight.ORDER_RULE, fight.actor.name))
    if entry.target and isinstance(fight, d100.Fight) and isinstance(before, d100.Fight):
        target = fight[entry.target]
        heals = entry.action and entry.action.heal
        if target.is_down and not (heals or before[entry.target].is_down):
            raise IllegalError(Refusal("already-down", "S6", target.name))


def _as_answered(entry: Entry, action: Action) -> Action:
    """A forced wound that was never offered has no answer, unless the tactic was to give it."""
    if not isinstance(action, d100.Action):
        return action
    if entry.by_tactic or any(s.kind in ("forced-wound", "force-declined") for s in entry.steps):
        return evolve(action, force_wound=bool(action.force_wound))
    return evolve(action, force_wound=None)


def turn_again(entry: Entry, action: Action, before: Fight, record: Record) -> Entry:
    """`entry`, which was played from `before`, as the next one of `record`."""
    fight = record.fight
    _check_cast(entry, before, fight)
    if entry.what == "courage" and isinstance(before, d100.Fight):
        faces, typed = _courage(entry, before, record)
        return evolve(log.play(fight, action, {"courage": faces}), typed=typed)
    dice = _OwnDice(entry, record.dice)
    played = log.play(fight, _as_answered(entry, action), dice)
    typed = {die: faces for die, faces in entry.typed.items() if die in dice.used}
    return evolve(played, action=action, typed=typed)


def override_again(entry: Entry, before: Fight, fight: Fight) -> Entry | None:
    """`entry`, which was made on `before`, made on `fight`. None if it has nothing left to do."""
    if fight.over and not before.over:
        raise IllegalError(Refusal("over", fight.END_RULE))
    if before.over and not fight.over and any(step.kind == "reward" for step in entry.steps):
        raise IllegalError(Message("The fight is no longer over, so it cannot be graded yet."))
    made = []
    for done in entry.overrides:
        made.append(overrides.again(fight, done, entry.fight))
        fight = made[-1].fight
    changes = [each for each in made if each.steps]
    return overrides.combined(changes) if changes else None
