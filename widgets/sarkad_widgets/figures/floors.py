"""One blow at each location, and where the floor stops it (S15, S16)."""

from dataclasses import replace

from markupsafe import Markup

from sarkad import Rulings, Step, d100
from sarkad.core.catalogue import _, number
from sarkad.d100.actions import LOCATION_TYPES
from sarkad.samples import AUDE, BRAN
from sarkad.text import words
from sarkad_widgets.figures.canvas import LINE, RULED, WIDTH, Box, Canvas, Tone

# As in the example of S15, so that the blow is more than she can take.
TARGET = replace(AUDE, health=15)
_TOP, _TALL, _WIDE = 38, 120, 64


def _origin(floor: Step | None, location: d100.Location, rulings: Rulings) -> str:
    if not floor or not floor.terms:
        return ""
    rate = rulings.numbers.of(LOCATION_TYPES[location].floor)
    return _("{rate}% of {health}", rate=rate, health=floor.terms[0].of) + RULED


def _column(canvas: Canvas, place: Box, location: d100.Location, rulings: Rulings) -> str:
    strike = d100.Action("armed", location=location)
    damage = d100.damage(BRAN, TARGET, strike, rulings).value
    wound = d100.wound(TARGET, damage, d100.screen(TARGET, strike, rulings)).value
    hurt, _steps = d100.take_wound(TARGET, d100.capped_wound(TARGET, location, wound, rulings)[0])
    lost, floor = TARGET.health - hurt.health, d100.floor(TARGET, location, rulings)
    centre, width = place.centre, place.width - 4

    def level(health: int) -> float:
        return place.bottom - place.height * min(1, health / TARGET.health)

    canvas.text(centre, 0, words.label(location), width, "middle", bold=True)
    effect = (
        words.word(strike.location_type.effect) if strike.location_type.effect else _("no effect")
    )
    canvas.text(centre, LINE, effect, width, "middle", "soft")
    left, cut = centre - _WIDE / 2, level(hurt.health)
    canvas.rectangle(Box(left, place.top, _WIDE, cut - place.top), "harm", 0.14, 0, "none")
    canvas.rectangle(Box(left, cut, _WIDE, place.bottom - cut), "good", 0.75, 0, "none")
    canvas.rectangle(Box(left, place.top, _WIDE, place.height), "soft", 0, radius=2)
    if cut - place.top > 2 * LINE:
        canvas.text(centre, place.top + 5, number(-lost), _WIDE, "middle", "harm", bold=True)
        canvas.arrow((centre, place.top + LINE + 7), (centre, cut - 1), tone="harm")
    if floor:
        y = level(floor.value)
        canvas.line((left - 10, y), (left + _WIDE + 10, y), tone="ink", weight=3)

    kept = _("{health} left", health=hurt.health)
    limit = f"{words.word('floor')} {number(floor.value)}" if floor else _("no floor")
    tone: Tone = "good" if hurt.health else "harm"
    foot = canvas.text(centre, place.bottom + 6, kept, width, "middle", tone, bold=True)
    foot = canvas.text(centre, foot, limit, width, "middle")
    canvas.text(centre, foot, _origin(floor, location, rulings), width, "middle", "soft")
    values = {"location": words.label(location), "limit": limit, "kept": kept, "effect": effect}
    return _("{location}: {limit}, {lost} health lost, {kept}, {effect}.", lost=lost, **values)


def draw(rulings: Rulings) -> Markup:
    canvas, width = Canvas(), WIDTH / len(d100.LOCATIONS)
    told = [
        _column(canvas, Box(rank * width, _TOP, width, _TALL), location, rulings)
        for rank, location in enumerate(d100.LOCATIONS)
    ]
    return canvas.figure(
        _("The same blow, at each location."),
        _(
            "{target} has {health} health out of {maximum} and no armour, and takes {damage} "
            "damage. The thick line is the floor.",
            target=TARGET.name,
            health=TARGET.health,
            maximum=TARGET.max_health,
            damage=d100.damage(BRAN, TARGET, d100.Action("armed"), rulings).value,
        ),
        told,
    )
