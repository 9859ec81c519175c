"""The story of a fight, one entry for each thing that happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sarkad import arena, d100
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message
from sarkad.core.dice import Dice, Faces
from sarkad.core.errors import MisuseError
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Refusal, Step

__all__ = ["Entry", "begin", "play", "refusal"]

Fight = d100.Fight | arena.Fight
Fighter = d100.Fighter | arena.Fighter
Action = d100.Action | arena.Action
SYSTEMS = ("sarkad", "arena")
_TWO_GAMES = Message("Sarkad and the Arena cannot be mixed in one fight.")
CHOICES = ("defence", "block_with", "distance", "damage", "stat", "amount", "from_behind")


@dataclass(frozen=True)
class Entry:
    """`what` is an action's kind, `start` or `override`; `fight` is how things stand afterwards.

    So that the table can offer the turn again, `choices` and `modifiers` hold the action's other
    fields, and `typed` the dice that the arbiter typed, with 0 for one of a group left to chance.
    """

    what: str
    fight: Fight
    steps: tuple[Step, ...]
    round: int = 1
    actor: str = ""
    target: str = ""
    location: str = ""
    choices: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    modifiers: Mapping[str, int] = field(default_factory=dict, hash=False)
    typed: Mapping[str, tuple[int, ...]] = field(default_factory=dict, hash=False)


def given_rewards(entries: Sequence[Entry]) -> dict[str, Step]:
    """By name, the latest reward that the log holds for each fighter who still has a grade."""
    fight = entries[-1].fight
    graded = fight.rewards if isinstance(fight, arena.Fight) else {}
    overrides = (entry for entry in entries if entry.what == "override") if graded else ()
    steps = (step for entry in overrides for step in entry.steps)
    return {step.who: step for step in steps if step.kind == "reward" and step.who in graded}


def begin(
    fighters: Sequence[Fighter],
    rulings: Rulings,
    dice: Dice | Faces | None = None,
    ambush: str | None = None,
) -> Entry:
    """Start a fight in the game that the fighters belong to."""
    duellists = [each for each in fighters if isinstance(each, arena.Fighter)]
    warriors = [each for each in fighters if isinstance(each, d100.Fighter)]
    if duellists and warriors:
        raise MisuseError(_TWO_GAMES)
    if duellists:
        return Entry("start", *arena.start(duellists, rulings=rulings))
    return Entry("start", *d100.start(warriors, dice, ambush=ambush, rulings=rulings))


def refusal(fight: Fight, action: Action) -> Refusal | None:
    """Why `play` would refuse this action, in either game."""
    if isinstance(fight, d100.Fight) and isinstance(action, d100.Action):
        return fight.refusal(action)
    if isinstance(fight, arena.Fight) and isinstance(action, arena.Action):
        return fight.refusal(action)
    raise MisuseError(_TWO_GAMES)


def play(fight: Fight, action: Action, dice: Dice | Faces | None = None) -> Entry:
    """Play one action in either game."""
    after: Fight
    actor, location = fight.actor.name, ""
    if isinstance(fight, d100.Fight) and isinstance(action, d100.Action):
        after, steps = fight.play(action, dice)
        targeted = action.kind in d100.ATTACKS
        location = (action.struck or "") if targeted else ""
        if action.kind == "courage":
            actor = action.side or ""
    elif isinstance(fight, arena.Fight) and isinstance(action, arena.Action):
        after, steps = fight.play(action)
        targeted = action.kind in arena.sheet.TARGETED
    else:
        raise MisuseError(_TWO_GAMES)
    target = fight.fighters[action.target].name if targeted and action.target is not None else ""
    choices = {key: value for key in CHOICES if (value := getattr(action, key, None))}
    modifiers = {die: value for die, value in getattr(action, "modifiers", {}).items() if value}
    round_ = fight.turns.round
    return Entry(action.kind, after, steps, round_, actor, target, location, choices, modifiers)


check_public(globals())
