"""A solved Arena duel on a page."""

from dataclasses import replace
from typing import Any

from sarkad import arena, samples
from sarkad.core.catalogue import _
from sarkad.core.frozen import evolve
from sarkad.odds import Solution
from sarkad.text.best_play import line_of_play, solution_limit
from sarkad.text.things import does
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note

MOST_LINES = 40


def _spell(spell: arena.Spell) -> str:
    if spell.stat or spell.heal:
        return f"{spell.name} ({does(spell)})"
    return _("{action} ({damage} damage)", action=spell.name, damage=spell.damage)


def is_ilse(loaded: Any) -> bool:
    """The sample, even with a weapon of the world in hand."""
    ilse = samples.ILSE
    own = evolve(loaded, weapon=ilse.weapon, weapon_name="") if loaded.weapon_name else loaded
    return bool(own == ilse)


def lend_spells(form: Form, name: str, fighter: arena.Fighter, loaded: object) -> arena.Fighter:
    """Ilse's sheet has no spells, but readers have met hers in sparring."""
    if fighter.spells or fighter.name != samples.ILSE.name:
        return fighter
    label = _("Ilse has the spells that she spars with")
    lent = form.toggle(name, label, default=is_ilse(loaded))
    return replace(fighter, spells=samples.ILSE_SPELLS) if lent else fighter


def spells(*fighters: arena.Fighter) -> Content:
    known = ((each.name, ", ".join(map(_spell, each.spells))) for each in fighters if each.spells)
    return [note(_("{who}'s spells: {spells}.", who=who, spells=listed)) for who, listed in known]


def line(solution: Solution) -> Content:
    lines = list(line_of_play(solution))
    if len(lines) > MOST_LINES:
        lines[MOST_LINES // 2 : -MOST_LINES // 2] = ["…"]
    told = tag("ul.sk-line-of-play", [tag("li", each) for each in lines]) if lines else None
    return told, note(solution_limit(solution))
