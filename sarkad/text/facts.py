"""What each step adds to the story of a turn, as a clause."""

from collections.abc import Collection, Iterator, Sequence

from sarkad.core.catalogue import N_, _, ngettext, number
from sarkad.core.house_rows import HouseKey
from sarkad.core.steps import Step
from sarkad.d100.sheet import DOWN, EMPTY_HANDED
from sarkad.text import overrides, words
from sarkad.text.syntax import WHO, Clause, Tone, series
from sarkad.text.things import Names
from sarkad.text.working import BECOMES, GAINS

STOPS = {
    "dodge": N_("{who} dodges"),
    "block": N_("{who} blocks"),
    "endure": N_("{who} stands firm"),
}
CLAUSES = {
    "ambush": N_("an ambush by {who}"),
    "shrugged-off": N_("{who} endures it unharmed"),
    "force-declined": N_("the armour holds"),
    "at-floor": N_("{who} is already at the floor"),
    "breaks": N_("{who}'s {item} breaks"),
    "stays-in-coma": N_("{who} stays in a coma"),
    "harmless": N_("nobody is hurt"),
    "deflected": N_("the spell is deflected"),
    "backlash": N_("{who} suffers a backlash"),
    "victory": N_("victory for {who}"),
    "no-winner": N_("no side is left"),
}
# The same, when the `thing` that is held has a name.
NAMED_CLAUSES = {
    "draws": N_("{who} draws {thing}"),
    "renamed": N_("{who} now holds {thing}"),
    "breaks": N_("{who}'s weapon {thing} breaks"),
    "stopped": N_("{who} blocks with {thing}"),
    "becomes": N_("{who} drops {thing}"),
}
# What a spell's healing ends, where that is worth telling.
WAKINGS = {"coma": N_("{who} comes out of the coma"), "unconscious": N_("{who} comes round")}
_WOUNDS = ("loss", "hurt", "forced")
_HARMS = (*_WOUNDS, "exhaustion", "energy", "drain")
_GOOD = {"stopped", "shrugged-off", "at-floor", "wound", "boost", "adrenaline", "risen"}
_BAD = {"breaks", "stays-in-coma", "backlash", "coma", "dead", "ko", "grounded", "disarmed"}


def facts(steps: Sequence[Step], hidden: Collection[str], names: Names) -> Iterator[Clause]:
    held = dict(names.held)
    said: list[Clause] = []
    for step in steps:
        slot = "weapon" if step.detail in EMPTY_HANDED else step.detail
        thing = held.get((step.who, slot), "") if step.kind in NAMED_CLAUSES else ""
        own = [each for each in said if each.who == step.who]
        if step.kind in ("becomes", "condition-on", "ends") and isinstance(step.detail, HouseKey):
            clause = _conditions(step, steps, own)
        elif step.kind == "healed" and step.terms:
            clause = _healing(step, step.who in hidden)
        elif step.kind in ("health", "energy") and len(step.terms) > 1:
            clause = _loss(step, steps, step.who in hidden, own)
        else:
            clause = _event(step, steps, step.who in hidden, thing, own)
        if clause:
            said.append(clause)
            yield clause
    if order := [step.who for step in steps if step.kind == "initiative"]:
        yield Clause(", ".join(order), _("the order is {names}", names=WHO))


def _conditions(step: Step, steps: Sequence[Step], own: list[Clause]) -> Clause | None:
    """The house conditions that one fighter gains, or that wear off, all told with the first."""
    alike = [each.detail for each in steps if (each.kind, each.who) == (step.kind, step.who)]
    keys = [key for key in alike if isinstance(key, HouseKey)]
    # Going down clears them.
    if step.detail != keys[0] or not DOWN.isdisjoint(alike[alike.index(step.detail) :]):
        return None
    name = series([*map(words.quoted, keys)])
    if step.kind == "ends":
        wording = ngettext(
            "for {who}, the condition {name} wears off",
            "for {who}, the conditions {name} wear off",
            len(keys),
            who=WHO,
            name=name,
        )
        return Clause(step.who, wording, "wears-off")
    source = GAINS if len(keys) == 1 else N_("{who} gains the conditions {name}")
    tone: Tone = "bad" if any(each.kind in _WOUNDS for each in own) else ""
    return Clause(step.who, _(source, who=WHO, name=name), "gains", tone)


def _healing(step: Step, secret: bool) -> Clause:
    if secret:  # even with nothing to regain, which would tell their health
        return Clause(step.who, _("{who} is healed", who=WHO), "tended", "good")
    if not (gain := step.value - step.terms[0].value):
        return Clause(step.who, _("{who} has no health to regain", who=WHO), "whole")
    wording = _(overrides.CLAUSES["heals"], who=WHO, value=gain)
    return Clause(step.who, wording, "healed", "good", lost=gain)


def _drain(step: Step, lost: int | None, own: list[Clause]) -> Clause:
    """What conditions take. In brackets, their names need no grammar."""
    if any(each.kind == "exhaustion" for each in own):
        source = N_("{who} loses {lost} more health") if lost else N_("{who} loses more health")
    else:
        source = N_("{who} loses {lost} health") if lost else N_("{who} loses health")
    causes = ", ".join(words.word(term.key) for term in step.terms[1:])
    return Clause(step.who, f"{_(source, who=WHO, lost=lost)} ({causes})", "drain", "bad")


def _loss(step: Step, steps: Sequence[Step], secret: bool, own: list[Clause]) -> Clause | None:
    before, cause, *_more = step.terms
    lost = before.value - step.value
    # Energy spent on costs is routine: it stays in the working.
    if not lost or (step.kind == "energy" and cause.key != "wound"):
        return None
    if isinstance(cause.key, HouseKey):
        return _drain(step, None if secret else lost, own)
    again = any(each.kind in _WOUNDS for each in own)
    forced = cause.key == "wound" and any(other.kind == "forced-wound" for other in steps)
    if secret and again:
        return None
    if cause.key == "exhaustion":
        kind, source = "exhaustion", N_("{who} loses {lost} health to exhaustion")
        if secret or again:
            more = N_("{who} loses {lost} more health to exhaustion")
            source = N_("{who} loses health") if secret else more
    elif secret:
        kind, source = "hurt", N_("{who} takes a forced wound") if forced else N_("{who} is hurt")
    elif step.kind == "energy":
        kind, source = "energy", N_("{who} loses {lost} energy")
        source = N_("{who} loses {lost} energy to a forced wound") if forced else source
    else:
        kind, source = "loss", N_("{who} loses {lost} health")
        source = N_("{who} loses {lost} health to a forced wound") if forced else source
    wording, kind = _(source, who=WHO, lost=lost), "forced" if forced else kind
    return Clause(step.who, wording, kind, "bad", lost=None if secret else lost)


def _event(
    step: Step, steps: Sequence[Step], secret: bool, thing: str, own: list[Clause]
) -> Clause | None:
    key = step.detail if step.kind == "becomes" else step.kind
    tone: Tone = "good" if key in _GOOD else "bad" if key in _BAD else ""
    is_hurt = any(each.kind in _HARMS for each in own)
    if step.kind == "ends" and step.detail in WAKINGS:
        return Clause(step.who, _(WAKINGS[step.detail], who=WHO), "wakes", "good")
    if key == "unconscious" and is_hurt:
        return Clause(step.who, _("{who} falls unconscious", who=WHO), key, "bad")
    # After a loss, “at 1 health” would read as what that loss left.
    if step.kind in ("becomes", "condition-on") and step.detail == "adrenaline" and is_hurt:
        return Clause(step.who, _("{who} holds on through adrenaline", who=WHO), key, "good")
    if thing:
        wording = _(NAMED_CLAUSES[step.kind], who=WHO, thing=thing)
    else:
        wording = _wording(step._replace(who=WHO), steps, secret)
    shared = ""
    if key == "breaks":
        is_new = thing and not any(thing in each.wording for each in own)
        shared = _("sees their {item} break", item=words.item(step.detail))
        shared = _("sees {thing} break", thing=thing) if is_new else shared
    kind = step.detail if key == "stopped" and not thing else key
    return Clause(step.who, wording, kind, tone, shared) if wording else None


def _wording(step: Step, steps: Sequence[Step], secret: bool) -> str:
    kind, who = step.kind, step.who
    if kind in overrides.KINDS:
        return overrides.clause(step, secret)
    if kind in CLAUSES:
        return _(CLAUSES[kind], who=who, item=words.item(step.detail))
    if kind == "becomes" and step.detail in BECOMES:
        return _(BECOMES[step.detail], who=who)
    if kind == "stopped" and step.detail in STOPS:
        return _(STOPS[step.detail], who=who)
    if kind == "attack-roll" and not step.passed:
        return _("{who} misses", who=who)
    if kind == "wound" and not step.value:
        offered = any(other.kind in ("forced-wound", "force-declined") for other in steps)
        return "" if offered else _("{who} is not hurt", who=who)
    if kind == "courage":
        return _("they hold firm") if step.passed else _("their nerve fails")
    if kind == "stance" and not secret:
        return _("+{value} to base defence", value=step.value)
    return _boost(step, steps, secret) if kind == "boost" else ""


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
