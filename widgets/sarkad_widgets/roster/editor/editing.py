"""Adding, editing, copying and deleting a character."""

from dataclasses import replace
from itertools import chain

from sarkad.campaign.trails import digest
from sarkad.core.bounds import MAX_FIGHTERS, MAX_NAME
from sarkad.core.catalogue import _
from sarkad.core.errors import MalformedError
from sarkad.data.sheets import read_character, write_character
from sarkad.files.roster.layout import PARTS, too_many_characters
from sarkad.games import GAMES, Fighter
from sarkad_widgets.forms import offers, picker
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.roster.base import RosterBase
from sarkad_widgets.roster.editor import things
from sarkad_widgets.roster.editor.fields import ask_character, values_of
from sarkad_widgets.roster.editor.things import PREFIX

NEW = "new"
MODEL, NAME = f"{PREFIX}_model", f"{PREFIX}_name"


class Editing(RosterBase):
    def _listed(self) -> dict[str, Fighter]:
        """By a key made from the sheet, so that no button acts on what another tab has changed."""
        return {digest(write_character(each)): each for each in self.characters(self.system)}

    def _one(self, key: str) -> Fighter:
        if fighter := self._listed().get(key):
            return fighter
        raise MalformedError(_("This character has just been changed or deleted."))

    def _put(self, key: str, *fighters: Fighter, told: str) -> None:
        """Put `fighters` in the place of `key`, or at the end."""
        places = {k: (each,) for k, each in self._listed().items()} | {key: fighters}
        after, campaign = [*chain(*places.values())], self.campaign(self.system)
        if len(after) > max(MAX_FIGHTERS, len(campaign.characters)):
            raise too_many_characters()
        self.enter(campaign.with_characters(after, self.today), told)
        self.focus(".sk-done")

    def _editor(self, form: Form) -> bool:
        """Draw the character who is being edited, if there is one."""
        if "editing" not in self.values:
            return False
        new = self.values["editing"] == NEW
        title = _("New character") if new else _("Edit the character")
        form.add(tag("b", f"{_(GAMES[self.system].name)} · {title}"))
        if new:
            self._ask_model(form)
        ask_character(form, GAMES[self.system], strict=f"{PREFIX}_checked" in self.values)
        form.add(row(button(_("Save"), "keep", style="sk-primary"), button(_("Cancel"), "cancel")))
        return True

    def _ask_model(self, form: Form) -> None:
        if not (choices := offers.on_offer(GAMES[self.system]).choices).many:
            return
        if not choices.get(form.values.get(MODEL, "")):
            form.values.pop(MODEL, None)  # the fields keep their copy of one that has gone
        typed = form.values.get(f"{PREFIX}_health")
        warning = _("Picking another replaces the numbers typed.") if typed else ""
        blank, label = Option("", _("A blank sheet")), _("Start from a creature")
        with form.grid(), form.box("div.sk-item"):
            picker.pick(form, MODEL, label, choices, before=[blank], warning=warning)

    def changed(self, name: str) -> None:
        """A creature's sheet is copied in, but for a name and a player that were typed."""
        if name != MODEL:
            super().changed(name)
            return
        creatures = offers.on_offer(GAMES[self.system]).creatures
        own = (MODEL, NAME, f"{PREFIX}_player")
        kept = {field: self.values[field] for field in own if self.values.get(field)}
        if any(each.name == kept.get(NAME) for each in creatures.values()):
            del kept[NAME]
        model = creatures.get(self.values[MODEL])
        self.forget(PREFIX)
        self.values |= (values_of(model) if model else {}) | kept

    def on_add(self, _value: str) -> None:
        self._open_editor({"editing": NEW})

    def on_edit(self, key: str) -> None:
        self._open_editor({"editing": key, **values_of(self._one(key))})

    def _open_editor(self, values: dict[str, str]) -> None:
        self.forget(PREFIX)
        self.values |= values
        self.focus(f"[name={NAME}]")

    def on_add_thing(self, family: str) -> None:
        if "editing" in self.values:
            slot, values = things.added(self.values, family, GAMES[self.system])
            self.values |= values
            self.focus(f"[name={slot.field('name')}]")

    def on_fill_thing(self, key: str) -> None:
        game = GAMES[self.system]
        for slot in (each for family in PARTS[game] for each in things.slots(self.values, family)):
            if slot.key == key:
                self.values |= things.lacking(self.values, slot, game)
                self.focus(f"[name={slot.field('name')}]")

    def on_remove_thing(self, key: str) -> None:
        family = key.rpartition("_")[2]
        self.forget(key)
        self.focus(f"[data-press=add-thing][value={family}]")

    def on_cancel(self, _value: str) -> None:
        self.forget(PREFIX, "editing")
        self.focus("[data-press=add]")

    def on_keep(self, _value: str) -> None:
        if (key := self.values.get("editing")) is None:
            return  # a double tap
        self.values[f"{PREFIX}_checked"] = "True"
        form = Form(self.uid, self.values, {})
        sheet = ask_character(form, GAMES[self.system], strict=True)
        if form.errors:
            self.focus("[aria-invalid]")
            return
        fighter = read_character(sheet, self.system)
        if original := self._listed().get(key):
            fighter = replace(fighter, character=original.character)
        self._put(key, fighter, told=_("“{name}” is saved.", name=fighter.name))
        self.forget(PREFIX, "editing")
        if key != NEW and not original:
            self._tell(
                note(_("Another tab had changed or deleted the original, so yours was added."))
            )

    def on_duplicate(self, key: str) -> None:
        original = self._one(key)
        sheet = write_character(original)
        sheet["name"] = _numbered(original.name, {each.name for each in self._listed().values()})
        sheet.pop("character", None)
        if original.side == original.name:
            del sheet["side"]
        told = _("“{name}” is saved.", name=sheet["name"])
        self._put(key, original, read_character(sheet, self.system), told=told)

    def on_delete(self, key: str) -> None:
        self._put(key, told=_("“{name}” is deleted.", name=self._one(key).name))


def _numbered(name: str, taken: set[str]) -> str:
    """Wolf gives Wolf 2, which gives Wolf 3."""
    stem, _space, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: MAX_NAME - 4]
    return next(each for n in range(2, len(taken) + 3) if (each := f"{stem} {n}") not in taken)
