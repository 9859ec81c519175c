"""The arbiter's overrides in words."""

from sarkad.core.catalogue import N_, _, language
from sarkad.core.steps import Step, Value
from sarkad.text import words

CLAUSES = {
    "condition-on": N_("{who} is now “{detail}”"),
    "condition-off": N_("{who} is no longer “{detail}”"),
    "heals": N_("{who} recovers {value} health"),
    "dispelled": N_("the spells on {who} end"),
    "draws": N_("{who} draws another {detail}"),
    "renamed": N_("{who}'s {detail} has a new name"),
    "changes-side": N_("{who} changes sides"),
    "extra-on": N_("{who} is now an extra"),
    "extra-off": N_("{who} is no longer an extra"),
    "joins": N_("{who} joins the fight"),
    "leaves": N_("{who} leaves the fight"),
    "rejoins": N_("{who} rejoins the fight"),
    "placed": N_("{who} takes place {value}"),
    "new-rulings": N_("the rulings change"),
    "house-added": N_("the house rule “{detail}” now applies"),
    "house-changed": N_("the house rule “{detail}” changes"),
    "house-dropped": N_("the house rule “{detail}” no longer applies"),
    "weapon-inflicts": N_("{who}'s weapon now inflicts “{detail}”"),
    "projectile-inflicts": N_("{who}'s projectile now inflicts “{detail}”"),
}
KINDS = {"set", *CLAUSES}


def _value(value: Value) -> str:
    text = words.word("" if value is None else str(value))
    return text.replace(".", "," if language() == "fr" else ".")


def clause(step: Step, secret: bool = False) -> str:
    if step.kind == "heals" and secret:
        return _("{who} is healed", who=step.who)
    if step.kind.endswith("-inflicts") and (secret or not step.detail):
        plain = N_("{who}, {what} changed") if secret else N_("{who}'s {what} now inflicts nothing")
        return _(plain, who=step.who, what=words.word(step.kind.removesuffix("-inflicts")))
    if step.kind != "set":
        return _(CLAUSES[step.kind], who=step.who, value=step.value, detail=words.word(step.detail))
    column, old, new = step.change
    what = words.column(column).lower()
    if secret:
        return _("{who}, {what} changed", who=step.who, what=what)
    if column == "grade" and new is not None:
        return _("{who} is graded {grade} out of 20", who=step.who, grade=_value(new))
    if old is None:
        return _("{who}, {what} set to {new}", who=step.who, what=what, new=_value(new))
    if new is None:
        return _("{who}, {what} removed", who=step.who, what=what)
    return _(
        "{who}, {what} {old} → {new}", who=step.who, what=what, old=_value(old), new=_value(new)
    )
