"""A house rule in words, from its figures."""

from collections.abc import Iterable

from sarkad.core.catalogue import N_, _, ngettext, number, sentence_case, signed
from sarkad.core.house import House
from sarkad.core.house_rows import Face, HouseAttack, HouseCondition, Row
from sarkad.text import words

_RESULTS = {
    "hit": N_("the attack succeeds whatever the total"),
    "miss": N_("the attack fails whatever the total"),
}
_LIKE = {
    "natural": N_("Like a natural attack"),
    "armed": N_("Like an armed attack"),
    "shot": N_("Like a shot"),
    "throw": N_("Like a throw"),
}


def listed(parts: Iterable[object]) -> str:
    """As in “a, b and c”, without the empty ones."""
    *first, last = [str(part) for part in parts if part] or [""]
    return _("{one} and {other}", one=", ".join(first), other=last) if first else last


def condition_name(key: str, house: House) -> str:
    return _("“{name}”", name=words.word(house.named(key)))


def _inflicts(key: str, house: House) -> str:
    name = condition_name(key, house)
    return key and _("a blow that beats the screen inflicts {condition}", condition=name)


def _face(row: Face, house: House) -> str:
    percent, suffered = number(row.damage_percent), condition_name(row.suffers, house)
    on_a_hit = (
        row.damage_percent != 100 and _("the damage is {rate}% of the usual", rate=percent),
        _inflicts(row.inflicts, house),
    )
    effects = listed([
        row.result and _(_RESULTS[row.result]),
        *(() if row.result == "miss" else on_a_hit),
        row.suffers and _("the attacker suffers {condition}", condition=suffered),
    ])  # fmt: skip
    shown = _("{low} to {high}", low=row.first, high=row.last)
    return _(
        "When the attack die shows {faces}, {effects}.",
        faces=row.first if row.first == row.last else shown,
        effects=effects or _("the total decides as usual"),
    )


def _attack(row: HouseAttack, house: House) -> str:
    like = _(_LIKE[row.like])
    added = listed([
        row.roll and _("{amount} to the roll", amount=signed(row.roll)),
        row.damage and _("{amount} to the damage", amount=signed(row.damage)),
    ])  # fmt: skip
    effects = listed([
        row.energy and _("the attempt costs {amount} energy", amount=number(row.energy)),
        _inflicts(row.inflicts, house),
    ])  # fmt: skip
    opening = _("{like}, with {added}", like=like, added=added) if added else like
    return " ".join(f"{sentence_case(each)}." for each in (opening, effects) if each)


def _condition(row: HouseCondition) -> str:
    lasts = ngettext(
        "Lasts until the end of its bearer's next turn.",
        "Lasts until the end of its bearer's next {count} turns.",
        row.turns,
    )
    added = listed([
        row.attack_roll and _("{amount} to attack rolls", amount=signed(row.attack_roll)),
        row.defence_roll and _("{amount} to defence rolls", amount=signed(row.defence_roll)),
    ])  # fmt: skip
    effects = listed([
        row.health and _("loses {amount} health at the end of each turn", amount=row.health),
        added and _("has {added}", added=added),
    ])  # fmt: skip
    return " ".join([lasts, _("The bearer {effects}.", effects=effects)]) if effects else lasts


def meaning(row: Row, house: House) -> str:
    """In one or two sentences of plain text. It holds the author's names: escape it."""
    if isinstance(row, Face):
        return _face(row, house)
    return _attack(row, house) if isinstance(row, HouseAttack) else _condition(row)
