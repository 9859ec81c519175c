"""The house attacks, which share one place among the actions however many they are."""

from collections.abc import Sequence

from sarkad.core.catalogue import _
from sarkad_widgets.kit.controls import chip
from sarkad_widgets.kit.form import Option
from sarkad_widgets.kit.html import Content, tag


def _marked(name: str) -> str:
    return tag("i.sk-house", name, title=_("House rule"))


def offer(attacks: Sequence[Option[str]], kind: str, why: str) -> Content:
    """A chip for the only one that can be made, or else a menu. `why` is the reasons' id."""
    able = [each for each in attacks if not each.refusal]
    if len(able) == 1 or len(attacks) == 1:
        value, name, refusal, *_rest = (able or attacks)[0]
        greyed = (why, str(refusal)) if refusal else (None, None)
        return chip("kind", value, _marked(name), "", value == kind, *greyed)
    if not attacks:
        return None
    heading, chosen = _("House attacks"), next((o.label for o in able if o.value == kind), "")
    options = [
        tag("option", heading, value="", selected=not chosen, disabled=True),
        *(
            tag(
                "option", o.label, value=o.value, selected=o.value == kind, disabled=bool(o.refusal)
            )
            for o in attacks
        ),
    ]
    menu = tag("select", options, name="kind", aria_label=heading)
    face = tag("span", _marked(chosen or _("House")), aria_hidden="true")
    return tag("label.sk-chip.sk-menu", menu, face, data_key="house:", data_chosen=bool(chosen))
