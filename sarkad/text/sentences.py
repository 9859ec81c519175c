"""A whole turn in one sentence."""

from collections.abc import Collection, Iterator, Sequence

from sarkad.core.catalogue import N_, _, ngettext, number
from sarkad.core.steps import Step
from sarkad.d100.sheet import EMPTY_HANDED
from sarkad.log import Entry
from sarkad.text import overrides, words
from sarkad.text.things import Names, names_in
from sarkad.text.working import BECOMES

OPENINGS = {
    "natural": N_("{actor} makes a natural attack on {target}{aim}"),
    "armed": N_("{actor} strikes {target}{aim}"),
    "shot": N_("{actor} shoots {target}{aim}"),
    "throw": N_("{actor} throws at {target}{aim}"),
    "spell": N_("{actor} casts a spell at {target}"),
    "sudden-death": N_("{actor} attempts a sudden death on {target}"),
    "knock-down": N_("{actor} tries to knock {target} down"),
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
# The same, when the `thing` that is used has a name.
NAMED_OPENINGS = {
    "armed": N_("{actor} strikes {target}{aim} with {thing}"),
    "shot": N_("{actor} shoots {target}{aim} with {thing}"),
    "throw": N_("{actor} throws {thing} at {target}{aim}"),
    "spell": N_("{actor} casts {thing} at {target}"),
    "sudden-death": N_("{actor} attempts a sudden death on {target} with {thing}"),
    "pick-up": N_("{actor} picks up {thing}"),
    "attack": N_("{actor} attacks {target} with {thing}"),
    "boost": N_("{actor} casts {thing}"),
}
NAMED_CLAUSES = {
    "draws": N_("{who} draws {thing}"),
    "renamed": N_("{who} now holds {thing}"),
    "breaks": N_("{who}'s weapon {thing} breaks"),
    "stopped": N_("{who} blocks with {thing}"),
    "becomes": N_("{who} drops {thing}"),
}
NO_NAMES = Names()
WORDINGS = 3
AIMS = {"arms": N_(" in the arms"), "legs": N_(" in the legs")}
STOPS = {
    "dodge": N_("{who} dodges"),
    "block": N_("{who} blocks"),
    "endure": N_("{who} stands firm"),
}
CLAUSES = {
    "ambush": N_("an ambush by {who}"),
    "shrugged-off": N_("{who} endures it unharmed"),
    "force-declined": N_("the armour holds"),
    "forced-wound": N_("{who} forces the wound"),
    "at-floor": N_("{who} is already at the floor"),
    "breaks": N_("{who}'s {item} breaks"),
    "stays-in-coma": N_("{who} stays in a coma"),
    "harmless": N_("nobody is hurt"),
    "deflected": N_("the spell is deflected"),
    "backlash": N_("it backfires"),
    "victory": N_("victory for {who}"),
    "no-winner": N_("no side is left"),
}


def _loss(step: Step, secret: bool) -> str | None:
    before, cause, *_more = step.terms
    lost = before.value - step.value
    # Energy spent on costs is routine: it stays in the working.
    if not lost or (step.kind == "energy" and cause.key != "wound"):
        return None
    if secret:
        return _("{who} is hurt", who=step.who)
    if step.kind == "energy":
        return _("{who} loses {lost} energy", who=step.who, lost=lost)
    if cause.key == "exhaustion":
        return _("exhaustion costs {who} {lost} health", who=step.who, lost=lost)
    return _("{who} loses {lost} health", who=step.who, lost=lost)


def _clause(step: Step, steps: Sequence[Step], secret: bool) -> str | None:
    kind, who = step.kind, step.who
    if kind in overrides.KINDS:
        return overrides.clause(step, secret)
    if kind in CLAUSES:
        return _(CLAUSES[kind], who=who, item=words.item(step.detail))
    if kind in ("health", "energy") and len(step.terms) > 1:
        return _loss(step, secret)
    if kind == "becomes" and step.detail in BECOMES:
        return _(BECOMES[step.detail], who=who)
    if kind == "stopped" and step.detail in STOPS:
        return _(STOPS[step.detail], who=who)
    if kind == "attack-roll" and not step.passed:
        return _("the attack misses")
    if kind == "wound" and not step.value:
        offered = any(other.kind in ("forced-wound", "force-declined") for other in steps)
        return None if offered else _("{who} is not hurt", who=who)
    if kind == "courage":
        return _("they hold firm") if step.passed else _("their nerve fails")
    if kind == "stance" and not secret:
        return _("+{value} to base defence", value=step.value)
    if kind == "boost":
        return _boost(step, steps, secret)
    return None


def _boost(step: Step, steps: Sequence[Step], secret: bool) -> str:
    stat = words.word(step.detail)
    turns = next((other.value for other in steps if other.kind == "duration"), 0)
    if secret:
        return _("{who} gains {stat}", who=step.who, stat=stat)
    return ngettext(
        "{who} gains {value} {stat} for {count} turn",
        "{who} gains {value} {stat} for {count} turns",
        turns,
        who=step.who,
        value=number(step.value),
        stat=stat,
    )


def clauses(
    steps: Sequence[Step], hidden: Collection[str] = (), names: Names = NO_NAMES
) -> Iterator[str]:
    held = dict(names.held)
    for step in steps:
        slot = "weapon" if step.detail in EMPTY_HANDED else step.detail
        if step.kind in NAMED_CLAUSES and (thing := held.get((step.who, slot))):
            yield _(NAMED_CLAUSES[step.kind], who=step.who, thing=thing)
        elif clause := _clause(step, steps, step.who in hidden):
            yield clause
    if order := [step.who for step in steps if step.kind == "initiative"]:
        yield _("the order is {names}", names=", ".join(order))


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
    aim = _(AIMS.get(location, ""))
    source = (NAMED_OPENINGS if names.used else OPENINGS).get(what, "")
    opening = _(source, actor=actor, target=target, aim=aim, thing=names.used)
    outcome = _("; ").join(clauses(steps, hidden, names))
    if opening and outcome:
        return _("{head}: {body}", head=opening, body=outcome) + "."
    return f"{opening or outcome}."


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
