"""How long an Arena boost runs, turn by turn (A6)."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from sarkad import Rulings, arena
from sarkad.core.catalogue import _, ngettext, number
from sarkad.core.steps import total
from sarkad.samples import ILSE, OGRE
from sarkad_widgets.figures.canvas import LINE, RULED, WIDTH, Anchor, Box, Canvas, Tone

# The two examples of the original rules: the caster's dexterity, and the opponent's.
EXAMPLES = ((70, 65), (20, 65))
TURNS = 13
_CELL, _TOKEN, _DOT = WIDTH / TURNS, 21, 9


class Tick(NamedTuple):
    is_casters: bool
    is_boosted: bool


def _play(caster: arena.Fighter, opponent: arena.Fighter, rulings: Rulings) -> list[Tick]:
    """The turns from the casting on, as the engine plays them."""
    fight, _steps = arena.start([caster, opponent], rulings=rulings)
    cast = arena.Action("boost", fight.id_of(opponent.name), stat="strength", amount=1)
    fight, _steps = fight.play(cast)
    turns = [Tick(is_casters=True, is_boosted=True)]
    while len(turns) < TURNS:
        turns.append(Tick(fight.actor.name == caster.name, bool(fight[caster.name].boosts)))
        fight, _steps = fight.play(arena.Action("pass"))
    return turns


def _token(canvas: Canvas, x: float, y: float, is_casters: bool, tone: Tone) -> None:
    size, shade, radius = (_TOKEN, 0.08, 4.0) if is_casters else (_DOT, 0.7, _DOT / 2)
    canvas.rectangle(Box(x - size / 2, y - size / 2, size, size), tone, shade, radius)


def _timeline(canvas: Canvas, top: float, turns: list[Tick]) -> None:
    end = _CELL * sum(turn.is_boosted for turn in turns)
    band = canvas.rectangle(Box(0, top, end, 33), "good", 0.17, 0, "none")
    for rank, turn in enumerate(turns):
        x = (rank + 0.5) * _CELL
        _token(canvas, x, band.middle, turn.is_casters, "good" if turn.is_boosted else "soft")
        if turn.is_casters and turn.is_boosted:
            count = sum(each.is_casters for each in turns[1 : rank + 1])
            label = str(count) if count else "+"
            canvas.text(x, band.middle - LINE / 2, label, _TOKEN, "middle", bold=True)
    canvas.line((end, top), (end, band.bottom + LINE + 2), tone="ruled", weight=2)
    anchor: Anchor
    x, anchor = (end - 6, "end") if end > WIDTH / 2 else (end + 6, "start")
    canvas.text(x, band.bottom + 2, _("the spell ends") + RULED, anchor=anchor, tone="soft")


def draw(rulings: Rulings) -> Markup:
    canvas, told, top = Canvas(), [], 0.0
    for own, opposed in EXAMPLES:
        caster, opponent = replace(ILSE, dexterity=own), replace(OGRE, dexterity=opposed)
        duration = arena.duration(caster, opponent)
        heading = ngettext(
            "{count} turn (dexterity {own} − {opposed} = {lead})",
            "{count} turns (dexterity {own} − {opposed} = {lead})",
            duration.value,
            own=own,
            opposed=opposed,
            lead=number(total(duration.terms)),
        )
        turns = _play(caster, opponent, rulings)
        _timeline(canvas, canvas.text(0, top, heading, bold=True) + 5, turns)
        top = canvas.height + 12
        told.append(f"{heading}.")
    for left, is_casters, label in (
        (0, True, _("the caster's turn")),
        (WIDTH / 2, False, _("the opponent's")),
    ):
        _token(canvas, left + _CELL / 2, top + LINE / 2, is_casters, "soft")
        canvas.text(left + _CELL + 4, top, label, WIDTH / 2 - _CELL - 6, tone="soft")
    return canvas.figure(
        _("How long a boost lasts."),
        _("It is cast on the turn marked +. Only the caster's following turns are counted.*"),
        [*told, _("The spell ends with the last of those turns of the caster's.")],
    )
