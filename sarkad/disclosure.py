"""What the players are told of each side. Reports and the players' view both read it here."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from sarkad.core import bounds
from sarkad.core.catalogue import N_, _
from sarkad.core.house_rows import HouseKey, Name
from sarkad.core.steps import Step
from sarkad.log import Entry, Fight, Fighter
from sarkad.text import effects, things, words
from sarkad.text.marks import marks_line
from sarkad.text.rules import HOUSE_RULES
from sarkad.text.rulings import citation
from sarkad.text.sentences import sentence, variant_of
from sarkad.text.working import head, house_rules, is_unnamed_house_rule, line

__all__ = ["Disclosure", "Secrets"]

Level = Literal["exact", "rough", "nothing"]
LEVELS: tuple[Level, ...] = get_args(Level)  # from the most open

State = Literal["unhurt", "wounded", "badly-wounded"]
STATES: dict[State, str] = {
    "unhurt": N_("unhurt"),
    "wounded": N_("wounded"),
    "badly-wounded": N_("badly wounded"),
}

# What the working may show of a turn with a hidden fighter in it. All else is left out, so a new
# kind of step or a new term stays hidden until it is listed here.
# What anyone who watches sees. None of these lines holds a number.
_EVENTS = {
    *("ambush", "surprised", "surprised-from-behind", "no-roll", "automatic-trapped"),
    *("automatic-down", "stopped", "only-screens", "endured", "shrugged-off", "at-floor"),
    *("floor-lifted", "force-declined", "breaks", "stays-in-coma", "pick-up", "pass"),
    *("becomes", "condition-on", "ends", "harmless", "deflected", "victory", "no-winner"),
}
_DEFENCE = {"d100", "modifier", "defence", "surprised", "stance"}
# An open fighter's sums, and the terms that come of their own sheet or of the rules alone.
# A house rule's do too: its figures are public, and a multiplier is of their own damage.
_OWN_TERMS = {
    "attack-roll": {
        *("d100", "modifier", "attack", "dexterity", "physique", "weapon-attack"),
        *("unarmoured", "too-far", "limb", "outnumbering"),
    },
    "dodge-roll": {*_DEFENCE, "dexterity", "speed", "total-armour"},
    "block-roll": {
        *_DEFENCE,
        *("courage", "with-shield", "with-sword", "with-weapon", "with-object"),
    },
    "endure-roll": {*_DEFENCE, "physique"},
    "adrenaline-roll": {"d100", "modifier", "energy", "max_energy"},
    "damage": {
        *("modifier", "half-attack", "quarter-attack", "weapon-attack", "projectile-attack"),
        *("sixfold-weapon", "sixfold-attack", "spell-damage", "bare-hands"),
    },
    "floor": {"tenth-of-maximum", "tenth-of-current"},
    "cap": {"health", "floor"},
    "health": {"before", "exhaustion"},
    "energy": {
        *("before", "failed-defence", "outrolled", "knock-down", "aimed-at-limb"),
        *("sudden-death", "forced-wound", "spell"),
    },
    "wear": {"before", "wear"},
}
# A blow is just what a gauge has lost, unless it has emptied it: then it may be larger.
_BLOWS = {"wound", "damage", "backlash"}
# Their outcome shows even when their sum does not.
_ROLLS = {"courage", "survival-roll", *(kind for kind in _OWN_TERMS if kind.endswith("-roll"))}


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
        what = _escaped(entry.fight.rulings.house.named(entry.what), escape)
        return sentence(
            what, actor, target, entry.location, steps, secret, names, variant_of(entry)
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
        return [_inert(_vague(step, self.hidden), escape) for step in entry.steps]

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


def _escaped(key: str, escape: things.Escape) -> str:
    """A house rule's name is a user's text, like a fighter's."""
    return HouseKey(key, Name(*map(escape, key.name))) if isinstance(key, HouseKey) else key


def _inert(step: Step, escape: things.Escape) -> Step:
    if house_rules(step):
        step = step._replace(
            terms=tuple(term._replace(key=_escaped(term.key, escape)) for term in step.terms),
            rulings=tuple(_escaped(key, escape) for key in step.rulings),
            detail=_escaped(step.detail, escape),
        )
    return step._replace(who=escape(step.who))


def _may_show(step: Step, is_open: bool) -> bool:
    if step.kind in _EVENTS:
        return not step.terms
    if not is_open or (own := _OWN_TERMS.get(step.kind)) is None:
        return False
    if step.kind in ("health", "energy") and step.value:
        own = own | _BLOWS
    return all(term.key in own or isinstance(term.key, HouseKey) for term in step.terms)


def _sources(step: Step) -> Iterator[str]:
    """Its rule, the switches that decided it, and its house rules."""
    if step.rule not in HOUSE_RULES:
        yield step.rule
    yield from filter(None, (citation(ruling) for ruling in step.rulings if "=" in ruling))
    if is_unnamed_house_rule(step):
        yield _("House rule")
    for key in house_rules(step):
        yield _("House rule: {name}", name=words.word(key))


def _working(step: Step, hidden: Collection[str], involved: bool) -> str | None:
    is_open = step.who not in hidden
    if (is_open and not involved) or _may_show(step, is_open):
        return f"{line(step)} ({_('; ').join(_sources(step))})"
    if step.kind not in _ROLLS:
        return None
    verdict = _("success") if step.passed else _("failure")
    return f"{_('{head}: {body}', head=head(step), body=verdict)} ({step.rule})"
