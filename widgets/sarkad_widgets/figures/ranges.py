"""What distance takes off a shot and a throw (S9, S10)."""

from markupsafe import Markup

from sarkad import Rulings, d100
from sarkad.core.catalogue import _, number
from sarkad.samples import BRAN, CELIA
from sarkad.text import words
from sarkad_widgets.figures.canvas import LINE, WIDTH, Box, Canvas

METRES = range(1, 6)
_IN_RANGE, _DEEPEST = 98, 64
_CELL = (WIDTH - _IN_RANGE) / len(METRES)


def _modifier(kind: str, beyond: int, aim: d100.Location, rulings: Rulings) -> int:
    """What the engine takes off the roll, against the same attack at the body and in range."""
    item = CELIA.weapon if d100.ATTACKS[kind].needs == "bow" else CELIA.projectile
    reach = (item and item.range) or 0
    plain, hard = d100.Action(kind), d100.Action(kind, location=aim, distance=reach + beyond)
    before, after = (d100.attack_roll(CELIA, BRAN, each, rulings).bonus for each in (plain, hard))
    return after - before


def _centre(metres: int) -> float:
    return _IN_RANGE + (metres - 0.5) * _CELL


def _ruler(canvas: Canvas) -> float:
    canvas.text(_IN_RANGE / 2, 0, _("in range"), _IN_RANGE - 4, "middle", "good", bold=True)
    beyond = _("beyond the range")
    canvas.text((_IN_RANGE + WIDTH) / 2, 0, beyond, WIDTH - _IN_RANGE, "middle", "harm", bold=True)
    y = LINE + 9
    canvas.line((1, y), (_IN_RANGE, y), tone="good", weight=3)
    canvas.arrow((_IN_RANGE, y), (WIDTH, y), tone="harm")
    canvas.line((_IN_RANGE, y - 7), (_IN_RANGE, y + 7), tone="ink", weight=2)
    for metres in METRES:
        canvas.line((_centre(metres), y - 3), (_centre(metres), y + 3), tone="harm")
        canvas.text(_centre(metres), y + 5, f"{metres}\u00a0m", _CELL, "middle", "soft")
    return canvas.height


def draw(rulings: Rulings) -> Markup:
    canvas, told = Canvas(), []
    rows = {
        kind: [_modifier(kind, metres, "body", rulings) for metres in METRES]
        for kind, attack in d100.ATTACKS.items()
        if attack.ranged
    }
    worst = min(-1, *(min(row) for row in rows.values()))
    foot = _ruler(canvas)
    for kind, row in rows.items():
        top, name = foot + 9, words.action(kind)
        limb = number(_modifier(kind, 0, "arms", rulings))
        canvas.line((0, top), (WIDTH, top), weight=1)
        foot = canvas.text(1, top + 4, name, _IN_RANGE - 4, bold=True)
        canvas.text(1, foot, _("arms or legs: {limb}", limb=limb), _IN_RANGE - 4, tone="soft")
        for metres, modifier in zip(METRES, row, strict=True):
            bar = Box(_centre(metres) - 14, top, 28, _DEEPEST * modifier / worst)
            canvas.rectangle(bar, "harm", 0.75, radius=0, edge="none")
            canvas.text(
                bar.centre, bar.bottom + 2, number(modifier), _CELL - 3, "middle", bold=True
            )
        foot = canvas.height
        told.append(
            _(
                "{attack}, from {first} to {last} m beyond the range: {penalties}. "
                "At arms or legs: {limb} more.",
                attack=name,
                first=METRES[0],
                last=METRES[-1],
                penalties=", ".join(map(number, row)),
                limb=limb,
            )
        )
    return canvas.figure(
        _("What distance takes off the attack roll."),
        _(
            "In range, it takes nothing. The penalty for arms or legs comes on top, at any "
            "distance. Only whole metres count.*"
        ),
        told,
    )
