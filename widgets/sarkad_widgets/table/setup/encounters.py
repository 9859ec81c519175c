"""The encounters that the arbiter has prepared, in the set-up."""

from collections.abc import Sequence

from sarkad import MalformedError
from sarkad.campaign import Encounter, formats
from sarkad.campaign.changes import Change, Copy, Key, edited
from sarkad.campaign.encounters import joined
from sarkad.core.catalogue import _
from sarkad.core.errors import excerpt
from sarkad.core.sides import side_among, sides_of
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.copies import plain_copy, read_copy
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup import draft
from sarkad_widgets.table.setup.plan import ask_plan, mark_ambushers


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


def _prepared(table: Context) -> Sequence[Encounter]:
    return stored.ENCOUNTERS.read(table.panel.store, table.game.key)


def show(form: Form, table: Context) -> Sequence[Encounter] | None:
    """Draw them and return them, or None if they cannot be read."""
    try:
        encounters = _prepared(table)
    except MalformedError as error:
        form.add(alert(str(error)))
        return None
    if encounters:
        heading = _("Prepared encounters"), f" ({len(encounters)})"
        with form.fold(heading, "encounters", opened=True):
            form.add(tag("ul.sk-encounters", [_item(each) for each in encounters]))
    return encounters


def keep_button(title: str, encounters: Sequence[Encounter], disabled: bool) -> Content:
    known = any(each.title == title for each in encounters)
    label = _("Update the encounter") if known else _("Keep for later")
    return button(label, "keep-encounter", disabled=disabled)


def _filing(table: Context, copy: Copy, told: str) -> Change:
    key = Key("encounter", table.game.key, copy.name)
    return Change(told, (edited(key, read_copy(table.panel.store, key), copy),))


@pressed("setup")
def on_keep_encounter(table: Context, _value: str) -> None:
    if not draft.drafted(table):
        return  # a double tap
    plan = table.read(lambda form: ask_plan(form, table))
    new = Encounter.of(plan.title, plan.fighters, table.campaign, plan.ambush or "", plan.party)
    copy = plain_copy(new.title, formats.encounter_data(new), place=len(_prepared(table)))
    change = _filing(table, copy, _("“{title}” is kept for later.", title=new.title))
    # The draft goes in the same write, so that it is never lost for nothing.
    table.panel.commit(change, also={table.open_fight.draft_key: None})
    table.values = {}
    table.panel.focus(".sk-done")


@pressed("setup")
def on_use_encounter(table: Context, title: str) -> None:
    """It joins whoever is there already, such as the party from the last fight."""
    campaign, there = table.campaign, draft.sided(table)
    for encounter in (each for each in _prepared(table) if each.title == title):
        newcomers = [each for each in encounter.fighters(campaign) if each not in there]
        fighters = joined(there, newcomers)
        sides, said = sides_of(fighters), draft.said_party(table, fighters)
        ours = {side_among(side, sides) for side in (*(said or ()), *(encounter.party or ()))}
        draft.redraft(table, fighters, tuple(side for side in sides if side in ours) or None)
        draft.follow(table)
        table.values |= {"title": title, "ambush": side_among(encounter.ambush, sides)}
        mark_ambushers(table, "ambush")
        table.panel.focus(".sk-entered")
        if names := ", ".join(each.name for each in encounter.missing(campaign)):
            text = _("No longer in the roster, so left out: {names}.", names=names)
            table.panel.notice = note(text)


@pressed("setup")
def on_delete_encounter(table: Context, title: str) -> None:
    if any(each.title == title for each in _prepared(table)):
        told = _("The encounter “{title}” is deleted.", title=title)
        table.panel.commit(_filing(table, Copy(title), told))
        table.panel.focus(".sk-done")
