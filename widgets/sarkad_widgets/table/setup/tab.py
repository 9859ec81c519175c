"""Setting a fight up: who fights, on which side, and in what order."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sarkad import Dice, IllegalError, MalformedError, Rulings, log, samples
from sarkad.campaign import entry_refusal
from sarkad.core.catalogue import _
from sarkad.core.sides import Party, allied, followed, sides_of, stated_party
from sarkad.data import fields
from sarkad.games import Game
from sarkad.log import Fighter
from sarkad.record import Record
from sarkad_widgets.forms import care
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.table.bookkeeper import Bookkeeper
from sarkad_widgets.table.setup import encounters, party
from sarkad_widgets.table.setup.entrants import ask_entrants, ask_side
from sarkad_widgets.table.turn.form import submit

NO_AMBUSH = ""
_BESIDE = ("side_{}", "die_initiative-{}")


class Plan(NamedTuple):
    fighters: Sequence[Fighter]
    title: str
    initiative: Sequence[int | None] = ()
    ambush: str | None = None
    party: Party | None = None  # until the arbiter says, it is the one that the sheets state

    def start(self, rulings: Rulings) -> Record:
        for refusal in filter(None, map(entry_refusal, self.fighters)):
            raise IllegalError(refusal)
        if (ours := party_among(self.fighters, self.party)) is None:
            raise IllegalError(party.UNSAID)
        rolled = Dice()
        typed = self.initiative or [None] * len(self.fighters)
        faces = {"initiative": [die or rolled.roll("initiative") for die in typed]}
        start = log.begin(self.fighters, rulings, faces, self.ambush)
        return Record.of([start], self.title, party=ours)


def sample_duel() -> Plan:
    return Plan([samples.ILSE, samples.OGRE], _("Sample duel"), party=(samples.ILSE.side,))


def sample_ambush() -> Plan:
    travellers = [replace(each, side=_("Travellers")) for each in (samples.AUDE, samples.BRAN)]
    names = (_("Wolf {number}", number=number) for number in range(1, 5))
    wolves = [replace(samples.LOUP, name=name, side=_("Wolves")) for name in names]
    fighters, ours = [*travellers, *wolves], sides_of(travellers)
    return Plan(fighters, _("Sample ambush"), ambush=_("Wolves"), party=ours)


def _sided(form: Form, place: int, fighter: Fighter, sides: Collection[str]) -> Fighter:
    return replace(fighter, side=ask_side(form, f"side_{place}", fighter.side, sides))


def with_sides(form: Form, draft: Sequence[Fighter]) -> list[Fighter]:
    """The draft with the sides typed beside its fighters, where they are valid."""
    unseen = form.draft()
    typed = [_sided(unseen, place, fighter, ()) for place, fighter in enumerate(draft)]
    return allied(typed, sides_of(each for each in typed if each in draft))


def party_among(fighters: Sequence[Fighter], said: Party | None) -> Party | None:
    """None while neither the arbiter nor the sheets have said."""
    return (stated_party(fighters) or None) if said is None else said


def moved(fields: Mapping[str, str], before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """What was typed beside a fighter follows them to their new place in the draft."""
    owners = {
        field.format(place): (field, name) for place, name in enumerate(before) for field in _BESIDE
    }
    kept = {key: text for key, text in fields.items() if key not in owners}
    for key, (field, name) in owners.items():
        if key in fields and name in after:
            kept[field.format(after.index(name))] = fields[key]
    return kept


def members(fighters: Sequence[Fighter], side: str) -> tuple[str, ...]:
    return tuple(each.name for each in fighters if each.side == side)


def _ask_ambush(form: Form, fighters: Sequence[Fighter], ambushers: Collection[str]) -> str:
    """The ambush is the fighters', so it follows them while their side is renamed."""
    if theirs := Counter(each.side for each in fighters if each.name in ambushers):
        chosen = form.values.get("ambush")
        form.values["ambush"] = max(theirs, key=lambda side: (theirs[side], side == chosen))
    sides = dict.fromkeys(fighter.side for fighter in fighters)
    options = [Option(NO_AMBUSH, _("None")), *(Option(side, side) for side in sides)]
    return form.choice("ambush", _("Ambush"), options)


def ask_plan(
    form: Form,
    game: Game,
    draft: Sequence[Fighter],
    ambushers: Collection[str] = (),
    said: Party | None = None,
    characters: Mapping[str, Fighter] | None = None,
) -> Plan:
    sides = sides_of(draft)
    fighters, dice = with_sides(form, draft), []
    for place, fighter in enumerate(draft):
        label = _("Remove {who}", who=fighter.name)
        remove = button("✕", "drop", fighter.name, "sk-quiet", aria_label=label)
        lead = tag("legend", fighter.name), remove
        character = characters and characters.get(fighter.character)
        fitness = care.fitness(character, fighter) if character else None
        with (
            form.box("fieldset.sk-entrant", lead, fitness, data_key=f"entrant-{fighter.name}"),
            form.grid(),
        ):
            _sided(form, place, fighter, sides)
            if game.has_dice:
                dice.append(form.die("initiative", None, index=place))
    sides = sides_of(fighters)
    said = followed(said, draft, fighters)
    if len(sides) > 1:
        party.ask(form, sides, party_among(fighters, said))
        form.add(note(_("Players see these sides' numbers, and only the others' rough state.")))
    surprise = game.has_ambush and len(sides) > 1
    ambush = _ask_ambush(form, fighters, ambushers) if surprise else NO_AMBUSH
    usual = " / ".join(sides[:3])[:80] or _("Fight")
    title = form.text("title", _("Name of the fight"), usual, fields.name) or usual
    return Plan(fighters, title, dice, ambush or None, said)


def show(
    form: Form,
    game: Game,
    roster: Sequence[Fighter],
    books: Bookkeeper,
    ambushers: Collection[str],
) -> None:
    draft, prepared = books.keeper.draft, None
    try:
        encounters.show(form, prepared := books.encounters)
    except MalformedError as error:
        form.add(alert(str(error)))
    if not draft:
        form.add(books.undo_line())
        start = button(_("Start a sample fight"), "sample", style="sk-primary")
        form.add(tag("div.sk-row", start, data_key="sample"))
    with form.box("fieldset.sk-stack", tag("legend", _("Add fighters")), data_key="add"):
        ask_entrants(form, game, roster, with_sides(form, draft))
        everyone = button(_("Add the whole roster"), "enlist-roster") if roster else None
        form.add(row(button(_("Add"), "enlist", disabled=bool(form.errors)), everyone))
    if draft:
        form.errors.clear()
        form.add(tag("h3.sk-entered", _("Fighters"), f" ({len(draft)})", tabindex=-1))
        ids = {each.character for each in draft}
        characters = {each.character: each for each in roster if each.character in ids}
        form.add(books.undo_line(), care.for_everyone(list(characters.values())))
        plan = ask_plan(form, game, draft, ambushers, books.keeper.party, characters)
        if prepared is not None:
            form.add(row(encounters.keep_button(plan.title, prepared, bool(form.errors))))
        for refusal in filter(None, map(entry_refusal, draft)):
            form.errors.append(refusal)
            form.add(note(refusal))
        if len(sides_of(plan.fighters)) < 2:
            form.errors.append(_("A fight needs at least two sides."))
            form.add(note(form.errors[-1]))
        ours = party_among(plan.fighters, plan.party)
        beside = None if form.errors else party.reminder(ours)
        submit(form, _("Start the fight"), "start", beside=beside, disabled=ours is None)
