"""The body diagram: pick a part to see what a hit there does."""

from typing import ClassVar

from sarkad import Numbers, d100, samples
from sarkad.core.catalogue import N_, _, number
from sarkad.core.dice import SIDES
from sarkad.d100.actions import LOCATION_TYPES, Location, LocationType
from sarkad.d100.locations import floor_reads
from sarkad.d100.outcome import COSTS
from sarkad.text import words
from sarkad_widgets.calculators.base import Calculator, Result, sheets
from sarkad_widgets.kit import results
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag

# Each part's outline, and where its armour is written.
PARTS: dict[Location, tuple[str, int, int]] = {
    "head": ("M100 4a25 27 0 1 0 .1 0z", 100, 37),
    "body": ("M72 62h56q6 0 6 7l-4 84H70l-4-84q0-7 6-7z", 100, 112),
    "arms": (
        "M60 64 62 104 38 166q-14 8-24-6L36 80q6-14 24-16z"
        "M140 64l-2 40 24 62q14 8 24-6L164 80q-6-14-24-16z",
        41,
        118,
    ),
    "legs": ("M70 158h60l8 108q-14 10-30 0l-8-70-8 70q-16 10-30 0z", 100, 182),
}


def _figure(target: d100.Fighter, chosen: str) -> Content:
    parts = []
    for part, (outline, x, y) in PARTS.items():
        piece = target.unbroken(LOCATION_TYPES[part].piece)
        defence = piece.defence if piece else "—"
        armour = tag("text", defence, x=x, y=y, aria_hidden="true")
        parts.append(
            tag(
                "g",
                tag("path", d=outline),
                armour,
                role="button",
                tabindex=0,
                aria_label=f"{words.label(part)}, {_('Armour').lower()} {defence}",
                aria_pressed="true" if part == chosen else "false",
                data_press="part",
                value=part,
            )
        )
    return tag("svg", parts, viewBox="0 0 200 275", role="group", aria_label=_("Location"))


def _cost(row: LocationType, numbers: Numbers) -> str:
    if not (key := row.cost if row.aimed else d100.ATTACKS["sudden-death"].cost):
        return "0"
    cost = COSTS[key]
    return f"d{SIDES[cost.die]}" if cost.die else str(numbers.of(cost.points))


def _penalty(row: LocationType, numbers: Numbers) -> str:
    if not row.aimed:
        threshold = numbers.sudden_death_threshold
        return _("sudden death only: it needs {threshold}, less total armour", threshold=threshold)
    if not row.limb:
        return _("none")
    shot, throw = number(-numbers.shot_at_limb), number(-numbers.throw_at_limb)
    return _("{shot} to a shot, {throw} to a throw", shot=shot, throw=throw)


class BodyDiagram(Calculator):
    """Each location's armour, cap, penalty and effect."""

    TITLE = N_("Where to strike")
    HOUSE_RULES = False
    FIELDS: ClassVar = {"part": PARTS, **sheets("sarkad", "target")}

    def calculate(self, form: Form) -> Result:
        part: Location = next((each for each in PARTS if each == form.values.get("part")), "arms")
        row = LOCATION_TYPES[part]
        aim = part if row.aimed else None
        reads = floor_reads(aim, self.rulings)
        with form.grid():
            sheet = self.sheet(form, "target", samples.BRAN)
            target = sheet.sarkad(*reads.target, f"{row.piece}_defence")
        piece, cap = target.unbroken(row.piece), d100.cap(target, aim, self.rulings)
        facts = {
            _("Armour"): str(piece.defence) if piece else _("none"),
            _("Largest possible wound"): str(cap.value) if cap else _("no limit"),
            _("Penalty"): _penalty(row, self.rulings.numbers),
            _("Energy cost"): _cost(row, self.rulings.numbers),
            _("Effect"): words.word(row.effect) if aim and row.effect else _("none"),
        }
        listed = tag("dl", ((tag("dt", name), tag("dd", value)) for name, value in facts.items()))
        form.add(tag("div.sk-body", _figure(target, part), listed))
        form.add(results.note(_("Tap a part, or reach it with Tab and press Enter.")))
        summary = _("; ").join(f"{name.lower()} {value}" for name, value in list(facts.items())[:2])
        headline = _("{head}: {body}", head=words.label(part), body=summary) + "."
        steps = d100.capped_wound(target, aim, 0, self.rulings)[1]
        return Result(headline, steps, switches=reads.switches)

    def on_part(self, part: str) -> None:
        self.values["part"] = part
