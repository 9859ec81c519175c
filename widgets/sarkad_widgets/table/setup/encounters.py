"""The encounters that the arbiter has prepared, in the set-up."""

from collections.abc import Sequence

from sarkad.campaign import Encounter
from sarkad.core.catalogue import _
from sarkad.core.errors import excerpt
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag


def _item(encounter: Encounter) -> Content:
    title = encounter.title
    cast = excerpt(", ".join(each.sheet.name for each in encounter.entrants), 80)
    use, delete = _("Set up"), _("Delete")
    return tag(
        "li",
        tag("span", tag("b", title), " ", tag("small", cast)),
        button(use, "use-encounter", title, aria_label=f"{use} — {title}"),
        button("✕", "delete-encounter", title, "sk-quiet", aria_label=f"{delete} — {title}"),
        data_key=title,
    )


def show(form: Form, encounters: Sequence[Encounter]) -> None:
    if encounters:
        heading = _("Prepared encounters"), f" ({len(encounters)})"
        with form.fold(heading, "encounters", opened=True):
            form.add(tag("ul.sk-encounters", [_item(each) for each in encounters]))


def keep_button(title: str, encounters: Sequence[Encounter], disabled: bool) -> Content:
    known = any(each.title == title for each in encounters)
    label = _("Update the encounter") if known else _("Keep for later")
    return button(label, "keep-encounter", disabled=disabled)
