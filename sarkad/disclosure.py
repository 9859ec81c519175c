"""What the players are told of each side. Reports and the players' view both read it here."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from sarkad.core import bounds
from sarkad.core.catalogue import N_, _
from sarkad.core.steps import Step
from sarkad.log import Entry, Fight, Fighter
from sarkad.text import effects, things
from sarkad.text.marks import marks_line
from sarkad.text.rulings import citation
from sarkad.text.sentences import sentence, variant_of
from sarkad.text.working import head, line

__all__ = ["Disclosure", "Secrets"]

Level = Literal["exact", "rough", "nothing"]
LEVELS: tuple[Level, ...] = get_args(Level)  # from the most open

State = Literal["unhurt", "wounded", "badly-wounded"]
STATES: dict[State, str] = {
    "unhurt": N_("unhurt"),
    "wounded": N_("wounded"),
    "badly-wounded": N_("badly wounded"),
}

# Steps that give away a number of the other fighter in the exchange.
_TELLING_KINDS = {
    *("wound", "forced-wound", "attack-result", "spell-result"),
    *("backlash", "duration", "boost-ends"),
}
_BLOWS = {"wound", "damage", "backlash"}
_TELLING_TERMS = {"target-physique", "total-armour"}
_NUMBERED_KINDS = {"floor", "boost", "boost-ends", "backlash", "forced-wound"}


def strictest(levels: Iterable[Level]) -> Level:
    return max(levels, key=LEVELS.index, default="exact")


def _enlisted(entries: Sequence[Entry]) -> Iterator[Fighter]:
    """Each fighter, on every side that they have had. Only an override changes one."""
    for place, entry in enumerate(entries):
        steps = entry.steps if entry.what == "override" else ()
        if not place or any(step.kind in ("joins", "changes-side") for step in steps):
            yield from entry.fight.fighters


def sides_in(entries: Sequence[Entry]) -> list[str]:
    """A side that has left, or been renamed, still has numbers in the log."""
    return list(dict.fromkeys(fighter.side for fighter in _enlisted(entries)))


@dataclass(frozen=True)
class Disclosure:
    """The arbiter's choice for these `sides`, and for any `others`."""

    sides: Mapping[str, Level] = field(default_factory=dict, hash=False)
    others: Level = "exact"

    def __post_init__(self) -> None:
        for level in (*self.sides.values(), self.others):
            bounds.one_of(level, LEVELS)

    @property
    def hides(self) -> bool:
        return strictest((*self.sides.values(), self.others)) != "exact"

    @classmethod
    def usual(cls, party: Iterable[str]) -> "Disclosure":
        """A new fight's: the players see their own numbers, and the others' rough state."""
        return cls(dict.fromkeys(party, "exact"), "rough")

    def of(self, side: str) -> Level:
        return self.sides.get(side, self.others)

    def over(self, sides: Iterable[str]) -> "Disclosure":
        """For just these sides. One that joins them is as hidden as the most hidden, or rough."""
        levels = {side: self.of(side) for side in sides}
        return Disclosure(levels, strictest(("rough", *levels.values())))

    def stricter(self, other: "Disclosure") -> "Disclosure":
        """Hides whatever either hides."""
        named = {**self.sides, **other.sides}
        levels = {side: strictest((self.of(side), other.of(side))) for side in named}
        return Disclosure(levels, strictest((self.others, other.others)))

    def secrets(self, entries: Sequence[Entry]) -> "Secrets":
        """A fighter is as hidden as the most hidden side that they have been on."""
        levels: dict[str, Level] = {}
        for fighter in _enlisted(entries) if self.hides else ():
            if (level := self.of(fighter.side)) != "exact":
                levels[fighter.name] = strictest((level, levels.get(fighter.name, level)))
        return Secrets(levels)


@dataclass(frozen=True)
class Secrets:
    """`hidden` has, by name, the level of each fighter whose numbers are left out."""

    hidden: Mapping[str, Level] = field(default_factory=dict, hash=False)

    def level(self, fighter: Fighter) -> Level:
        return self.hidden.get(fighter.name, "exact")

    def state(self, fighter: Fighter) -> State | None:
        """For a `rough` fighter with health left: at 0, a condition says more. It is no rule."""
        if self.level(fighter) != "rough" or not fighter.health:
            return None
        if fighter.health == fighter.max_health:
            return "unhurt"
        return "wounded" if 2 * fighter.health > fighter.max_health else "badly-wounded"

    def bonuses(self, fight: Fight, fighter: Fighter) -> list[str]:
        """Boosts, or a stance's d20."""
        return list(effects.bonuses(fight, fighter, self.hidden))

    def sentence(self, entry: Entry, escape: things.Escape = str) -> str:
        secret = set(map(escape, self._in(entry)))
        names = things.names_in(entry, escape, secret)
        actor, target, steps = escape(entry.actor), escape(entry.target), self._steps(entry, escape)
        return sentence(
            entry.what, actor, target, entry.location, steps, secret, names, variant_of(entry)
        )

    def working(self, entry: Entry, escape: things.Escape = str) -> list[str]:
        """A line for each step that gives nothing away, and adds to the sentence."""
        if entry.what == "override":
            graded = (
                (entry.fight.fighters[o.fighter].name, o.marks) for o in entry.overrides if o.marks
            )
            return [
                marks_line(who, marks, escape) for who, marks in graded if who not in self.hidden
            ]
        steps = self._steps(entry, escape)
        if len(steps) == 1 and str(line(steps[0])) == self.sentence(entry, escape):
            return []
        secret = set(map(escape, self._in(entry)))
        involved = escape(entry.actor) in secret or escape(entry.target) in secret
        return [text for step in steps if (text := _working(step, secret, involved))]

    def _steps(self, entry: Entry, escape: things.Escape) -> list[Step]:
        return [_vague(step, self.hidden)._replace(who=escape(step.who)) for step in entry.steps]

    def _in(self, entry: Entry) -> set[str]:
        """Those whose numbers this entry leaves out."""
        hidden = set(self.hidden)
        if entry.what == "courage":
            return {each.side for each in entry.fight.fighters if each.name in hidden}
        if entry.what == "boost" and {entry.actor, entry.target} & hidden:
            # Its duration is the difference between two dexterities.
            return hidden | {step.who for step in entry.steps if step.kind == "boost"}
        return hidden


def _vague(step: Step, hidden: Collection[str]) -> Step:
    """The usual words for adrenaline give the fighter's health."""
    telling = step.who in hidden and (step.kind, step.detail) == ("becomes", "adrenaline")
    return step._replace(kind="condition-on") if telling else step


def _tells(step: Step) -> bool:
    keys = {term.key for term in step.terms}
    if step.kind in ("health", "energy"):
        # A blow that empties a gauge may be larger than what was lost.
        return not step.value and bool(keys & _BLOWS)
    return (
        bool(keys & _TELLING_TERMS) if step.kind == "attack-roll" else step.kind in _TELLING_KINDS
    )


def _working(step: Step, hidden: Collection[str], involved: bool) -> str | None:
    if step.who in hidden or (involved and _tells(step)):
        if step.threshold is not None:
            verdict = _("success") if step.passed else _("failure")
            return f"{_('{head}: {body}', head=head(step), body=verdict)} ({step.rule})"
        if step.terms or step.kind in _NUMBERED_KINDS:
            return None
    switches = [citation(ruling) for ruling in step.rulings if "=" in ruling]
    return f"{line(step)} ({_('; ').join([step.rule, *filter(None, switches)])})"
