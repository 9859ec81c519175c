"""Fighters whose things inflict a condition that the rules of this fight lack."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sarkad import Rulings, d100
from sarkad.core.catalogue import _
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.results import note

FIELD = "without_conditions"
MOST_TOLD = 8
# Each field of a sheet that can inflict one, and the word for a thing there that has no name.
_OWNED = {
    "weapon": "weapon",
    "spare_weapons": "weapon",
    "projectile": "projectile",
    "spare_projectiles": "projectile",
    "spells": "spell",
}


def _lacks(rulings: Rulings, thing: Any) -> bool:
    return getattr(thing, "inflicts", "") not in ("", *rulings.house.inflictable)


def _told(fighter: Fighter, rulings: Rulings) -> Iterator[str]:
    for field, word in _OWNED.items():
        owned: Any = getattr(fighter, field, None)
        for thing in owned if isinstance(owned, tuple) else [owned]:
            if _lacks(rulings, thing):
                yield _(
                    "{who}: “{thing}” inflicts “{condition}”, "
                    "a condition that this fight's rules do not have.",
                    who=fighter.name,
                    thing=thing.name or words.word(word),
                    condition=thing.inflicts,
                )


def _without(fighter: Fighter, rulings: Rulings) -> Fighter:
    def plain(thing: Any) -> Any:
        if isinstance(thing, tuple):
            return tuple(map(plain, thing))
        return replace(thing, inflicts="") if _lacks(rulings, thing) else thing

    assert isinstance(fighter, d100.Fighter)
    return replace(fighter, **{field: plain(getattr(fighter, field)) for field in _OWNED})


def ask(form: Form, fighters: Sequence[Fighter], rulings: Rulings) -> Sequence[Fighter]:
    """As they would fight. Until the arbiter agrees to do without it, the form has an error."""
    if not (told := [text for each in fighters for text in _told(each, rulings)]):
        return fighters
    form.add(*map(note, told[:MOST_TOLD]), note("…") if told[MOST_TOLD:] else None)
    if not form.toggle(FIELD, _("Inflict nothing instead, in this fight only")):
        form.errors.append(told[0])
    return [_without(each, rulings) for each in fighters]
