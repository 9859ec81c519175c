"""The path from a blow to a wound (S17 to S21)."""

from markupsafe import Markup

from sarkad import Rulings, d100
from sarkad.core.catalogue import N_, _, number
from sarkad.d100.outcome import FORCED_WOUND
from sarkad.samples import AUDE, BRAN
from sarkad.text import words
from sarkad_widgets.figures.canvas import PADDING, RULED, WIDTH, Box, Canvas

_SCREENS: dict[d100.Defence, str] = {
    "dodge": N_("Failed dodge, or none*: armour at the location"),
    "block": N_("Failed block: the weapon's or shield's defence"),
    "endure": N_("Endure, passed or failed*: total armour"),
}
_STEP, _EXIT, _GAP, _BAR = 204, 80, 22, 18
_SPINE = 28


def _fork(canvas: Canvas, top: float, question: str, detail: str, answer: str, end: str) -> Box:
    """A question, and beside it the answer that ends the path."""
    box = canvas.card(1, top, _STEP, question, detail)
    left = WIDTH - 1 - _EXIT
    canvas.card(left, box.middle - 21, _EXIT, end, tone="good", least=42)
    canvas.arrow((box.right, box.middle), (left, box.middle))
    canvas.text((box.right + left) / 2 - 2, box.middle - 18, answer, 36, "middle", "soft")
    return box


def _onward(canvas: Canvas, box: Box, label: str) -> float:
    canvas.arrow((_SPINE, box.bottom), (_SPINE, box.bottom + _GAP))
    canvas.text(_SPINE + 10, box.bottom + 3, label, WIDTH - _SPINE - 10, tone="soft")
    return box.bottom + _GAP


def _bar(canvas: Canvas, top: float, screen: int, wound: int) -> None:
    """The damage, cut in two. The numbers are at its ends, where a thin part leaves them room."""
    left, width = 9, WIDTH - 18
    cut = width * screen / (screen + wound)
    canvas.rectangle(Box(left, top, cut, _BAR), "soft", 0.22, radius=0, edge="none")
    canvas.rectangle(Box(left + cut, top, width - cut, _BAR), "harm", 0.2, radius=0, edge="none")
    canvas.line((left + cut, top), (left + cut, top + _BAR), tone="ink", weight=2)
    canvas.text(left + 5, top + 1.5, _("screen {screen}", screen=number(screen)))
    lost = f"{words.word('wound')} {number(wound)}"
    canvas.text(left + width - 5, top + 1.5, lost, anchor="end", tone="harm", bold=True)


def draw(rulings: Rulings) -> Markup:
    canvas, strike = Canvas(), d100.Action("armed")
    to_hit = d100.attack_roll(AUDE, BRAN, strike, rulings).threshold
    to_stop = d100.defence_roll(BRAN, "dodge", rulings=rulings).threshold
    damage = d100.damage(AUDE, BRAN, strike, rulings).value

    hits = _("Does the attack hit?"), _("d100 + modifiers ≥ {threshold}", threshold=to_hit)
    stops = (
        _("Is it stopped?"),
        _("Dodge, or block with a weapon or shield: ≥ {threshold}", threshold=to_stop),
    )
    top = _onward(canvas, _fork(canvas, 0, *hits, _("no"), _("Missed")), _("yes"))
    box = _fork(canvas, top, *stops, _("yes"), _("No damage"))
    top = _onward(canvas, box, _("no: the blow lands*"))

    sum_ = _("{damage} damage − screen = wound", damage=number(damage))
    foot = canvas.text(WIDTH / 2, top + PADDING, sum_, WIDTH - 18, "middle", bold=True)
    told = []
    for defence, label in _SCREENS.items():
        screen = d100.screen(BRAN, d100.Action("armed", defence=defence), rulings)
        wound = d100.wound(BRAN, damage, screen).value
        foot = canvas.text(9, foot + 4, _(label), WIDTH - 18) + 1
        _bar(canvas, foot, screen.value, wound)
        foot += _BAR
        values = {"case": _(label).replace(RULED, ""), "screen": screen.value, "wound": wound}
        told.append(_("{case}, a screen of {screen} and a wound of {wound}.", **values))
    box = canvas.rectangle(Box(1, top, WIDTH - 2, foot + 8 - top), "soft", 0.04, radius=4)

    top = _onward(canvas, box, _("at arms or legs, no lower than the floor"))
    canvas.card(1, top, WIDTH - 2, _("The wound comes off health"), tone="harm")
    house = _("House rules on the attack die can change whether it hits, and its damage.")
    return canvas.figure(
        _("From a blow to a wound."),
        _(
            "Here {attacker} strikes {target} in the body. If armour takes it all, the attacker "
            "may force a wound of {forced} (S21). Spells (S11) and sudden death (S12) have "
            "screens of their own.",
            attacker=AUDE.name,
            target=BRAN.name,
            forced=FORCED_WOUND,
        )
        + (f" {house}" if rulings.house.faces else ""),
        [
            _(
                "The attack misses under {to_hit}. A dodge, or a block with a weapon or shield, "
                "stops it on {to_stop}. Otherwise the blow lands.",
                to_hit=to_hit,
                to_stop=to_stop,
            ),
            f"{sum_}.",
            *told,
            _("The wound comes off health, down to the floor at arms or legs."),
        ],
    )
