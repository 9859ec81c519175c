"""Real dice at the table: their boxes are always in view, and the modifiers are folded."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from sarkad import Check
from sarkad.core.catalogue import _
from sarkad.text import words
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag

DAMAGE = "damage"  # it takes a modifier as a die does


def ask_modifier(form: Form, die: str) -> int:
    """A sign to pick and a number to type, since a phone's keypad may have no minus."""
    signs = [Option("1", _("Bonus")), Option("-1", _("Penalty"))]
    sign = form.select(f"sign_{die}", _("Modifier"), signs)
    return int(sign) * form.number(f"modifier_{die}", _("Amount"), None)


def enter_key(place: int, count: int) -> str:
    """Enter goes to the next die, and after the last one presses the main button."""
    return "next" if place < count - 1 else "go"


@contextmanager
def tray(form: Form, modified: Sequence[str], moment: int | str) -> Iterator[dict[str, int]]:
    """Around the boxes of some dice. Gives the modifiers of those that are `modified`."""
    modifiers = {die: ask_modifier(form.draft(), die) for die in modified}
    held = [tag("small", f"{value:+}".replace("-", "−")) for value in modifiers.values() if value]
    summary = tag("span.sk-unseen", _("Modifiers"), " "), held or tag("b", "±", aria_hidden="true")
    with form.box("div.sk-dice", data_key="dice"):
        with form.box("div.sk-faces"):
            yield modifiers
        # A new key shuts the fold, which would cover the next turn or this one's question.
        with form.fold(summary, f"modifiers-{moment}"), form.box("div.sk-modifiers"):
            for die in modified:
                with form.group(words.label(die) if die == DAMAGE else _(words.DICE[die]), die):
                    ask_modifier(form, die)


def ask_dice(
    form: Form, rolls: Mapping[str, Check | None], moment: int | str, is_blow: bool = False
) -> dict[str, int]:
    """Draw these dice, and return their modifiers, with that of a blow's damage."""
    modified = [die for die, check in rolls.items() if check] + [DAMAGE] * is_blow
    with tray(form, modified, moment) as modifiers:
        for place, (die, check) in enumerate(rolls.items()):
            check = check and check.plus(modifiers[die])
            form.die(die, None, check, enterkeyhint=enter_key(place, len(rolls)))
    return modifiers
