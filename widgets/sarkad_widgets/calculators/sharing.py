"""Sharing a calculator's inputs as a link."""

from functools import lru_cache

from sarkad import Rulings
from sarkad.catalogue import _
from sarkad.files.links import Shared, read_link, write_link
from sarkad.log import Fighter
from sarkad_widgets.controls import button, copy_button, row
from sarkad_widgets.form import Form
from sarkad_widgets.html import Content, tag
from sarkad_widgets.panel import Panel
from sarkad_widgets.results import note
from sarkad_widgets.sheet_form import labelled

_read = lru_cache(maxsize=8)(read_link)
_OWN_VALUES = ("link", "sharing")


class Shareable(Panel):
    """`values["link"]` is the link that was opened: its rulings and cast hold until a reset."""

    @property
    def shared(self) -> Shared | None:
        return _read(self.values["link"]) if "link" in self.values else None

    @property
    def rulings(self) -> Rulings:
        return shared.rulings if (shared := self.shared) else super().rulings

    def on_link(self, link: str) -> None:
        self.values = {**_read(link).values, "link": link}

    def on_share(self, _value: str) -> None:
        if not self.values.pop("sharing", None):
            self.values["sharing"] = "yes"
            self.focus("[data-copied]")

    def share_button(self) -> Content:
        if self.page is None:
            return None
        expanded = "true" if "sharing" in self.values else "false"
        return button(_("Link"), "share", style="sk-quiet", aria_expanded=expanded)

    def link_note(self) -> Content:
        if self.rulings == super().rulings:
            return None
        return note(
            _("This link follows its author's rulings, not your table's. Reset to use yours.")
        )

    def link_box(self, form: Form, loaded: dict[str, Fighter]) -> Content:
        """`loaded` holds the character behind each field that picks one."""
        if "sharing" not in self.values:
            return None
        cast = labelled(list(loaded.values()))
        labels = {fighter: label for label, fighter in cast.items()}
        # What is drawn goes in too, so that the link outlives a change in the opening example.
        values = {**form.values, **form.drawn, **{key: labels[f] for key, f in loaded.items()}}
        values = {key: value for key, value in values.items() if key not in _OWN_VALUES}
        link = write_link(Shared(values, self.rulings, tuple(cast.values())))
        url = f"{self.page}#share={type(self).__name__}.{self.uid.rpartition('-')[2]}.{link}"
        box = tag("textarea", url, readonly=True, rows=2, aria_label=_("Link"))
        hint = note(_("Whoever opens it sees these numbers, under your table's rulings."))
        return tag("div.sk-fields", box, row(copy_button(), hint), data_key="link")
