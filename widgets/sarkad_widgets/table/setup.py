"""Setting a fight up: who fights, on which side, and in what order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sarkad import Dice, Rulings, log, samples
from sarkad.catalogue import _
from sarkad.files import fields
from sarkad.log import Fighter
from sarkad.record import Record
from sarkad_widgets.controls import button
from sarkad_widgets.form import Form, Option
from sarkad_widgets.html import tag
from sarkad_widgets.table.entrants import ask_side

NO_AMBUSH = ""


class Plan(NamedTuple):
    fighters: Sequence[Fighter]
    title: str
    initiative: Sequence[int | None] = ()
    ambush: str | None = None

    def start(self, rulings: Rulings) -> Record:
        rolled = Dice()
        typed = self.initiative or [None] * len(self.fighters)
        faces = {"initiative": [die or rolled.roll("initiative") for die in typed]}
        return Record.of([log.begin(self.fighters, rulings, faces, self.ambush)], self.title)


def sample(system: str) -> Plan:
    if system == "arena":
        return Plan([samples.ILSE, samples.OGRE], _("Sample duel"))
    travellers = [replace(each, side=_("Travellers")) for each in (samples.AUDE, samples.BRAN)]
    names = (_("Wolf {number}", number=number) for number in range(1, 5))
    wolves = [replace(samples.LOUP, name=name, side=_("Wolves")) for name in names]
    return Plan([*travellers, *wolves], _("Sample ambush"), ambush=_("Wolves"))


def with_sides(form: Form, draft: Sequence[Fighter]) -> list[Fighter]:
    """The draft with the sides typed beside its fighters, where they are valid."""
    return list(ask_plan(form.draft(), "arena", draft).fighters)


def ask_plan(form: Form, system: str, draft: Sequence[Fighter]) -> Plan:
    sides = list(dict.fromkeys(fighter.side for fighter in draft))
    fighters, dice = [], []
    for place, fighter in enumerate(draft):
        label = _("Remove {who}", who=fighter.name)
        remove = button("✕", "drop", fighter.name, "sk-quiet", aria_label=label)
        lead = tag("legend", fighter.name), remove
        with form.box("fieldset.sk-entrant", lead, data_key=f"entrant-{fighter.name}"), form.grid():
            side = ask_side(form, f"side_{place}", fighter.side, sides)
            fighters.append(replace(fighter, side=side))
            if system == "sarkad":
                dice.append(form.die("initiative", None, index=place))
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    ambush = NO_AMBUSH
    if system == "sarkad" and len(sides) > 1:
        options = [Option(NO_AMBUSH, _("None")), *(Option(side, side) for side in sides)]
        ambush = form.choice("ambush", _("Ambush"), options)
    usual = " / ".join(sides[:3])[:80] or _("Fight")
    title = form.text("title", _("Name of the fight"), usual, fields.name) or usual
    return Plan(fighters, title, dice, ambush or None)
