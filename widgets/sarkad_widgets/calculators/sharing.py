"""Sharing a calculator's inputs as a link."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar

from sarkad import SWITCHES, MalformedError, Rulings
from sarkad.core.catalogue import _
from sarkad.core.house import NO_HOUSE, House
from sarkad.files.links import Shared, read_link, write_link
from sarkad.games import SARKAD, Game
from sarkad.log import Fighter
from sarkad.text.house import meaning
from sarkad_widgets.forms.offers import labelled
from sarkad_widgets.forms.picker import WORLD
from sarkad_widgets.forms.sheet_form import with_items_ticked
from sarkad_widgets.kit.controls import button, copy_button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import house_rule, note
from sarkad_widgets.panel import Panel

_read = lru_cache(maxsize=8)(read_link)
_OWN_VALUES = ("link", "link_rulings", "sharing", "no_example")


def _no_link(why: str) -> Content:
    return tag("div.sk-fields", tag("p.sk-note", why, tabindex=-1), data_key="link")


def _other_house(house: House) -> Content:
    """The book cannot be asked about rules that are not its own, so they are set out here."""
    if not house:
        return note(_("This link was made without house rules: this book's do not apply to it."))
    rules = [tag("li", house_rule(each.key, house), " — ", meaning(each, house)) for each in house]
    summary = tag("summary", _("This link keeps its own house rules, which are not this book's."))
    return tag("details.sk-fold", summary, tag("ul", rules), data_key="link-house")


class Shareable(Panel):
    """`values["link"]` is the link on show, which brings its rulings and its cast.

    The reader's numbers and a link's are two sets: the one that is not on show waits aside.
    """

    GAME: ClassVar[Game] = SARKAD
    # Whether a book's house rules can change the result. If not, a link does without them.
    HOUSE_RULES: ClassVar[bool] = True
    _aside: dict[str, str] | None = None

    def _house_of(self, rulings: Rulings) -> House:
        return rulings.house if self.HOUSE_RULES and self.GAME is SARKAD else NO_HOUSE

    @property
    def shared(self) -> Shared | None:
        return _read(self.values["link"]) if "link" in self.values else None

    @property
    def rulings(self) -> Rulings:
        if not (shared := self.shared):
            return super().rulings
        declined = self.values.get("link_rulings") == "False"
        return super().rulings.under(shared.rulings) if declined else shared.rulings

    def linked_rulings(self) -> tuple[str, ...]:
        """The switches in force that are the link's and not the reader's, as steps cite them."""
        if not self.shared:
            return ()
        used, own = self.rulings, super().rulings
        return tuple(used.cite(key) for key in SWITCHES if used.cite(key) != own.cite(key))

    def memo(self) -> dict[str, Any]:
        return {"aside": self._aside}

    def recall(self, memo: Any) -> None:
        self._aside = memo.get("aside")

    def on_link(self, link: str) -> None:
        values = {**with_items_ticked(_read(link).values), "link": link}
        if not self.shared:
            self._aside = self.values
        self.values = values

    def on_numbers(self, whose: str) -> None:
        """Show the `link`'s numbers, or the reader's `own`."""
        if (whose == "link") != ("link" in self.values):
            self.values, self._aside = self._aside or {}, self.values
            self.focus("[data-press=numbers]")

    def on_reset(self, _value: str) -> None:
        if "link" in self.values:
            self.on_numbers("own")
        else:
            self.values = {}

    def on_share(self, _value: str) -> None:
        if not self.values.pop("sharing", None):
            self.values["sharing"] = "yes"
            self.focus("[data-copied]", "[data-key=link] p")

    def share_button(self) -> Content:
        if self.page is None:
            return None
        expanded = "true" if "sharing" in self.values else "false"
        return button(_("Link"), "share", style="sk-quiet", aria_expanded=expanded)

    def ask_link(self, form: Form) -> None:
        """Whose numbers and rulings are on show, and the way to the others."""
        if not (shared := self.shared):
            if self._aside:
                form.add(row(button(_("Show the link's numbers again"), "numbers", "link")))
            return
        mine = button(_("Show my own"), "numbers", "own")
        form.add(row(note(_("These numbers come from a shared link.")), mine))
        if shared.rulings.numbers != super().rulings.numbers:
            form.add(note(_("This link keeps its own house numbers, which are not this book's.")))
        if self._house_of(shared.rulings) != self._house_of(super().rulings):
            form.add(_other_house(shared.rulings.house))
        if shared.rulings != super().rulings.under(shared.rulings):
            label = _("Follow its author's rulings, which differ from your table's")
            form.toggle("link_rulings", label, default=True)

    def no_link_box(self) -> Content:
        if "sharing" not in self.values:
            return None
        why = _(
            "There is no result to share yet. Correct what is said above, and the link appears."
        )
        return _no_link(why)

    def link_box(self, form: Form, loaded: dict[str, Fighter]) -> Content:
        """`loaded` holds the character behind each field that picks one."""
        if "sharing" not in self.values:
            return None
        cast = labelled(list(loaded.values()))
        labels = {fighter: label for label, fighter in cast.items()}
        # What is drawn goes in too, so that the link outlives a change in the opening example.
        values = {**form.values, **form.drawn, **{key: labels[f] for key, f in loaded.items()}}
        values = {key: value for key, value in values.items() if key not in _OWN_VALUES}
        # The cast wear their own copy of the world's things, which may change or go.
        values |= {k: "" for k, v in values.items() if "_draw_" in k and v.startswith(WORLD)}
        rulings = replace(self.rulings, house=self._house_of(self.rulings))
        try:
            link = write_link(Shared(values, rulings, tuple(cast.values())))
        except MalformedError as error:
            return _no_link(str(error))
        url = f"{self.page}#share={type(self).__name__}.{self.uid.rpartition('-')[2]}.{link}"
        box = tag("textarea", url, readonly=True, rows=2, aria_label=_("Link"))
        hint = note(_("Whoever opens it sees these numbers, under the same rulings."))
        return tag("div.sk-fields", box, row(copy_button(), hint), data_key="link")
