"""The states between life and death (S6)."""

from markupsafe import Markup

from sarkad import Rulings, d100
from sarkad.core.catalogue import N_, _
from sarkad.core.steps import Check
from sarkad.d100.outcome import ADRENALINE_HEALTH
from sarkad.samples import AUDE
from sarkad.text import words
from sarkad_widgets.figures.canvas import RULED, WIDTH, Box, Canvas, Tone

_TONES: dict[str, Tone] = {"risen": "good", "coma": "gold", "unconscious": "gold", "dead": "harm"}
_DETAILS = {
    "risen": N_("coma again when hit, or when the fight ends"),
    "coma": N_("no second test"),
    "unconscious": N_("but alive"),
}
_COLUMN, _GAP = 157, 24


def _formula(check: Check) -> str:
    addends = " + ".join(["d100", *(words.word(term.key) for term in check.terms)])
    return f"{addends} ≥\u00a0{check.threshold}"


def _down(canvas: Canvas, x: float, box: Box, label: str) -> float:
    tone: Tone = "ruled" if RULED in label else "soft"
    canvas.arrow((x, box.bottom), (x, box.bottom + _GAP), tone=tone)
    canvas.text(x + 8, box.bottom + 4, label, WIDTH - x - 8, tone="soft")
    return box.bottom + _GAP


def _adrenaline(canvas: Canvas, formula: str) -> Box:
    canvas.text(1, 0, _("Health falls to 0"), _COLUMN, tone="harm", bold=True)
    canvas.arrow((20, 17), (20, 34))
    test = canvas.card(1, 34, _COLUMN + 4, _("Adrenaline test"), formula + RULED)
    health = _("{health} health", health=ADRENALINE_HEALTH)
    name, left = words.label("adrenaline"), WIDTH - 103
    held = canvas.card(left, test.top, 102, name, health, "good", test.height)
    canvas.arrow((test.right, test.middle + 5), (held.left, test.middle + 5))
    canvas.text((test.right + left) / 2 - 2, test.middle - 13, _("success"), 56, "middle", "soft")
    loop = test.right - 16
    canvas.arrow((held.right - 24, held.top), (held.right - 24, 19), (loop, 19), (loop, test.top))
    canvas.text(WIDTH - 1, 0, _("attacks, or falls to 0 again*"), 190, "end", "soft")
    return test


def _after_survival(canvas: Canvas, test: Box, left: float, passed: bool) -> str:
    with_energy, without = (d100.state_at_zero_health(passed, energy) for energy in (1, 0))

    def state(top: float, key: str, least: float) -> Box:
        # The original rules say what a pass does, and not what a failure does.
        name = words.label(key) + ("" if passed else RULED)
        return canvas.card(left, top, _COLUMN, name, _(_DETAILS.get(key, "")), _TONES[key], least)

    outcome = _("success") if passed else _("failure")
    box = state(_down(canvas, left + 19, test, outcome), with_energy, 57)
    state(_down(canvas, left + 19, box, _("at 0 energy*")), without, 42)
    return _(
        "Survival test, {outcome}: {with_energy} with energy left, {without} with none.",
        outcome=outcome,
        with_energy=words.word(with_energy),
        without=words.word(without),
    )


def draw(rulings: Rulings) -> Markup:
    canvas = Canvas()
    adrenaline = _formula(d100.adrenaline_test(AUDE, rulings))
    survival = _formula(d100.survival_test(AUDE, rulings))

    top = _down(canvas, 20, _adrenaline(canvas, adrenaline), _("failure"))
    detail = _("0 health: wounds come off energy")
    coma = canvas.card(1, top, WIDTH - 2, words.label("coma"), detail, "gold")
    top = _down(canvas, 20, coma, _("once, on their own turn*"))
    test = canvas.card(1, top, WIDTH - 2, _("Survival test"), survival + RULED)
    ends = [
        _after_survival(canvas, test, left, passed)
        for left, passed in ((1, True), (WIDTH - 1 - _COLUMN, False))
    ]
    return canvas.figure(
        _("Between life and death."),
        _("In any of these states, a wound taken at 0 health and 0 energy kills.*"),
        [
            _(
                "At 0 health comes the adrenaline test: {adrenaline}. A pass leaves {health} "
                "health, and the test comes again after attacking or falling to 0. A failure "
                "means a coma, where wounds come off energy. Then comes one survival test: "
                "{survival}.",
                adrenaline=adrenaline,
                health=ADRENALINE_HEALTH,
                survival=survival,
            ),
            *ends,
            _("A risen fighter falls back into a coma when hit, or when the fight ends."),
        ],
    )
