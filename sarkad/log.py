"""The story of a fight, one entry for each thing that happened."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, cast

from sarkad import d100
from sarkad.arena.marks import Mark
from sarkad.core import bounds
from sarkad.core.arguments import check_public
from sarkad.core.catalogue import Message, number
from sarkad.core.dice import Dice, Faces
from sarkad.core.errors import MalformedError, MisuseError
from sarkad.core.frozen import evolve
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Refusal, Step
from sarkad.d100.outcome import COSTS
from sarkad.games import GAMES, SARKAD, Game, game_of
from sarkad.games import Action as Action
from sarkad.games import Fight as Fight
from sarkad.games import Fighter as Fighter

__all__ = ["Entry", "begin", "play", "refusal"]

MAX_NARRATION = 4_000
SYSTEMS = tuple(GAMES)
_DIE_OF_STEP = {
    **{f"{defence}-roll": "defence" for defence in d100.DEFENCES},
    "attack-roll": "attack",
    "adrenaline-roll": "adrenaline",
    "survival-roll": "survival",
    "stance": "stance",
    "courage": "courage",
}


class Override(NamedTuple):
    """One thing that the arbiter did, under a scenario's word for it. `overrides.again` redoes it.

    A `set` holds only the `values` and conditions that it changed, and a `heal` the `amount`
    offered. A newcomer's sheet and new rulings are in the entry's fight. A grade that was worked
    out from criteria has its `marks`.
    """

    kind: Literal["set", "heal", "dispel", "draw", "add", "remove", "rejoin", "reorder", "rulings"]
    fighter: int = 0
    values: Mapping[str, Any] = {}
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    amount: int = 0
    slot: str = ""
    place: int = 0
    before: int | None = None
    order: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Entry:
    """`what` is an action's kind, `start` or `override`; `fight` is how things stand afterwards.

    A turn holds its `action`, and an `override` the `overrides` of one tap. `typed` has the dice
    that the arbiter typed, with 0 for one of a group left to chance.
    One that `follows` came of the same tap as the entry before. In one played `by_tactic`, nobody
    was asked anything but the defence. `narration` is the arbiter's own story of it.
    """

    what: str
    fight: Fight
    steps: tuple[Step, ...]
    round: int = 1
    actor: str = ""
    action: Action | None = None
    typed: Mapping[str, tuple[int, ...]] = field(default_factory=dict, hash=False)
    overrides: tuple[Override, ...] = field(default=(), kw_only=True, hash=False)
    follows: bool = field(default=False, kw_only=True)
    by_tactic: bool = field(default=False, kw_only=True)
    narration: str = field(default="", kw_only=True)

    @property
    def target(self) -> str:
        number = self.action.target if self.action else None
        return "" if number is None else self.fight.fighters[number].name

    @property
    def attack(self) -> d100.Action | None:
        """The action, if it is one of Sarkad's attacks."""
        action = self.action
        return action if isinstance(action, d100.Action) and action.is_attack else None

    @property
    def location(self) -> str:
        return (attack.struck or "") if (attack := self.attack) else ""

    @property
    def spell(self) -> str:
        return self.action.spell if self.action else ""

    @property
    def rolls(self) -> dict[str, Step]:
        """By die, the step that rolled it."""
        rolls = {}
        for step in self.steps:
            if die := _DIE_OF_STEP.get(step.kind):
                own = die == "adrenaline" and step.who == self.actor
                rolls["own_adrenaline" if own else die] = step
        return rolls

    @property
    def faces(self) -> dict[str, tuple[int, ...]]:
        """Every die of a turn, typed or rolled."""
        faces = {
            die: tuple(term.value for term in step.terms if term.key in ("d100", "d20"))
            for die, step in self.rolls.items()
        }
        for term in (term for step in self.steps if step.kind == "energy" for term in step.terms):
            if term.key in COSTS and (die := COSTS[term.key].die):
                faces[die] = (-term.value,)
        return {die: shown for die, shown in faces.items() if shown}


def read_narration(value: object) -> str:
    """Lines of text, with at most one blank line between two."""
    if not isinstance(value, str):
        raise MalformedError(Message("expected text."))
    text = "\n".join(line.strip() for line in value.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    if (extra := len(text) - MAX_NARRATION) > 0:
        why = Message(
            "A narration has at most {limit} characters: cut {extra}.",
            limit=number(MAX_NARRATION),
            extra=number(extra),
        )
        raise MalformedError(why)
    try:
        return bounds.notes(text)
    except MalformedError:
        raise MalformedError(Message("A narration cannot hold control characters.")) from None


def tap_start(entries: Sequence[Entry], place: int) -> int:
    """The place of the first entry of the tap that played `entries[place]`."""
    while place > 0 and entries[place].follows:
        place -= 1
    return place


def given_rewards(entries: Sequence[Entry]) -> dict[str, Step]:
    """By name, the latest reward that the log holds for each fighter who still has a grade."""
    graded = entries[-1].fight.rewards
    overrides = (entry for entry in entries if entry.what == "override") if graded else ()
    steps = (step for entry in overrides for step in entry.steps)
    return {step.who: step for step in steps if step.kind == "reward" and step.who in graded}


def given_marks(entries: Sequence[Entry]) -> dict[int, tuple[Mark, ...]]:
    """By fighter, the marks behind their latest grade. One that was given directly has none."""
    done = (each for entry in entries for each in entry.overrides)
    return {each.fighter: each.marks for each in done if "grade" in each.values}


def rewards(entries: Sequence[Entry]) -> dict[str, Step]:
    """Those given, and those due. A grade on the sheet earns nothing until the fight is over."""
    fight = entries[-1].fight
    earned = fight.rewards if fight.over else {}
    return {name: reward.steps[0] for name, reward in earned.items()} | given_rewards(entries)


def _one_game(*parts: Fighter | Fight | Action) -> Game:
    game, *others = {*map(game_of, parts)} or {SARKAD}
    if others:
        raise MisuseError(Message("Sarkad and the Arena cannot be mixed in one fight."))
    return game


def begin(
    fighters: Sequence[Fighter],
    rulings: Rulings,
    dice: Dice | Faces | None = None,
    ambush: str | None = None,
) -> Entry:
    """Start a fight in the game that the fighters belong to."""
    game = _one_game(*fighters)
    return Entry("start", *game.start(fighters, dice, ambush=ambush, rulings=rulings))


def refusal(fight: Fight, action: Action) -> Refusal | None:
    """Why `play` would refuse this action, in either game."""
    _one_game(fight, action)
    return fight.refusal(cast(Any, action))


def play(fight: Fight, action: Action, dice: Dice | Faces | None = None) -> Entry:
    """Play one action in either game."""
    game, actor = _one_game(fight, action), fight.actor.name
    action = action.cast_by(cast(Any, fight.actor)).trimmed()
    after, steps = game.play(fight, action, dice)
    if isinstance(action, d100.Action):
        actor = action.side or actor
        modifiers = {die: n for die, n in action.modifiers.items() if n}
        action = evolve(action, kind=fight.rulings.house.named(action.kind), modifiers=modifiers)
        # Only the rules tell whether a house attack reads a distance.
        if action.distance and not fight.rulings.attack(action.kind).ranged:
            action = evolve(action, distance=0)
    return Entry(action.kind, after, steps, fight.turns.round, actor, action)


check_public(globals())
