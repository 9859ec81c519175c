"""Which of a sheet's spells are worth weighing, and on whom."""

from collections.abc import Iterator

from sarkad import d100
from sarkad.core.rulings import Rulings
from sarkad.d100.blows import Blow
from sarkad.odds.repertoire import casting


def is_plain(spell: d100.Spell | d100.Action) -> bool:
    """Whether it has nothing but damage."""
    return not (spell.heal or spell.energy or spell.inflicts)


def _outdoes(spell: d100.Spell, other: d100.Spell) -> bool:
    kind, others = ((each.inflicts, each.heal, not each.damage) for each in (spell, other))
    return kind == others and spell.damage >= other.damage and spell.energy <= other.energy


def useful(spells: tuple[d100.Spell, ...]) -> tuple[d100.Spell, ...]:
    """Those that do something, and that no other outdoes at no greater cost."""
    kept: list[d100.Spell] = []
    for spell in sorted(spells, key=lambda each: (-each.damage, each.energy)):
        does = spell.damage or spell.heal or spell.inflicts
        if does and not any(_outdoes(each, spell) for each in kept):
            kept.append(spell)
    return tuple(kept)


def aims(spell: d100.Spell | d100.Action, rulings: Rulings) -> Iterator[bool]:
    """False if it can harm an enemy, then True if it can help its caster."""
    row = rulings.conditions[spell.inflicts] if spell.inflicts else None
    changes = (row.attack_roll, row.defence_roll, -row.health, -row.trapped) if row else (0,)
    if spell.damage or min(changes) < 0:
        yield False
    if not spell.damage and (spell.heal or max(changes) > 0):
        yield True


def certain_wound(caster: d100.Fighter, target: d100.Fighter, rulings: Rulings) -> int:
    """That of their most damaging spell, which no die can change."""
    if not (spell := max(caster.spells, key=lambda each: each.damage, default=None)):
        return 0
    return Blow(caster, target, casting(spell), rulings).decided(False, True).wound
