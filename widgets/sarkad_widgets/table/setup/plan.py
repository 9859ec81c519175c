"""A fight that is about to start: the form that settles it, and the sample ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sarkad import Dice, IllegalError, Rulings, log, samples
from sarkad.campaign import entry_refusal
from sarkad.core import fields
from sarkad.core.catalogue import _
from sarkad.core.sides import Party, sides_of
from sarkad.log import Fighter
from sarkad.record import Record
from sarkad_widgets.forms import recovery
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, changed, pressed
from sarkad_widgets.table.setup import draft, party
from sarkad_widgets.table.turn import flow


class Plan(NamedTuple):
    fighters: Sequence[Fighter]
    title: str
    initiative: Sequence[int | None] = ()
    ambush: str | None = None
    party: Party | None = None  # until the arbiter says, it is the one that the sheets state

    def start(self, rulings: Rulings) -> Record:
        for refusal in filter(None, map(entry_refusal, self.fighters)):
            raise IllegalError(refusal)
        if (ours := party.among(self.fighters, self.party)) is None:
            raise IllegalError(party.UNSAID)
        rolled = Dice()
        typed = self.initiative or [None] * len(self.fighters)
        faces = {"initiative": [die or rolled.roll("initiative") for die in typed]}
        start = log.begin(self.fighters, rulings, faces, self.ambush)
        return Record.of([start], self.title, party=ours)


def begin(table: Context, plan: Plan) -> None:
    title = table.open_fight.saved.free_title(plan.title)
    record = plan._replace(title=title).start(table.panel.rulings)
    if (hidden := table.panel.presets.get("keep_hide", "")) in record.fight.sides:
        record = record.showing({hidden: "nothing"})
    table.open_fight.keep(replace(record, reporting=table.state.reporting))
    flow.focus(table)


def sample_duel() -> Plan:
    return Plan([samples.ILSE, samples.OGRE], _("Sample duel"), party=(samples.ILSE.side,))


def sample_ambush() -> Plan:
    travellers = [replace(each, side=_("Travellers")) for each in (samples.AUDE, samples.BRAN)]
    names = (_("Wolf {number}", number=number) for number in range(1, 5))
    wolves = [replace(samples.LOUP, name=name, side=_("Wolves")) for name in names]
    fighters, ours = [*travellers, *wolves], sides_of(travellers)
    return Plan(fighters, _("Sample ambush"), ambush=_("Wolves"), party=ours)


def _ask_ambush(form: Form, fighters: Sequence[Fighter]) -> str:
    """The ambush is the fighters', so it follows them while their side is renamed."""
    marked = (each for n, each in enumerate(fighters) if form.values.get(draft.AMBUSHER.format(n)))
    if theirs := Counter(each.side for each in marked):
        chosen = form.values.get("ambush")
        form.values["ambush"] = max(theirs, key=lambda side: (theirs[side], side == chosen))
    options = [Option("", _("None")), *(Option(side, side) for side in sides_of(fighters))]
    return form.choice("ambush", _("Ambush"), options)


@changed("ambush")
def mark_ambushers(table: Context, name: str) -> None:
    for place, fighter in enumerate(draft.sided(table)):
        marked = fighter.side == table.values[name]
        table.values[draft.AMBUSHER.format(place)] = "True" if marked else ""


def ask_plan(form: Form, table: Context, characters: Mapping[str, Fighter] | None = None) -> Plan:
    """The roster's `characters` are shown with the care that they need."""
    drafted, fighters, dice = draft.drafted(table), draft.sided(table), []
    sides = sides_of(drafted)
    for place, fighter in enumerate(drafted):
        label = _("Remove {who}", who=fighter.name)
        remove = button("✕", "drop", fighter.name, "sk-quiet", aria_label=label)
        lead = tag("legend", fighter.name), remove
        character = characters and characters.get(fighter.character)
        fitness = recovery.fitness(character, fighter) if character else None
        with (
            form.box("fieldset.sk-entrant", lead, fitness, data_key=f"entrant-{fighter.name}"),
            form.grid(),
        ):
            draft.ask_sided(form, place, fighter, sides)
            if table.game.has_dice:
                dice.append(form.die("initiative", None, index=place))
    sides, said = sides_of(fighters), draft.said_party(table, fighters)
    if len(sides) > 1:
        party.ask(form, sides, party.among(fighters, said))
        form.add(note(_("Players see these sides' numbers, and only the others' rough state.")))
    ambush = _ask_ambush(form, fighters) if table.game.has_ambush and len(sides) > 1 else ""
    usual = " / ".join(sides[:3])[:80] or _("Fight")
    title = form.text("title", _("Name of the fight"), usual, fields.name) or usual
    return Plan(fighters, title, dice, ambush or None, said)


@pressed("setup")
def on_drop(table: Context, name: str) -> None:
    draft.redraft(table, [each for each in draft.sided(table) if each.name != name])
