"""The buttons that carry a party from one fight to the next."""

from typing import TYPE_CHECKING

from sarkad.campaign import Encounter, party
from sarkad.campaign.changes import between
from sarkad.campaign.encounters import joined
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.core.sides import followed, side_among, sides_of
from sarkad_widgets.forms import care, preview
from sarkad_widgets.forms.changing import Proposal, just_changed, refusal
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.results import note
from sarkad_widgets.table import state as moves
from sarkad_widgets.table.aftermath import write_back as aftermath
from sarkad_widgets.table.buttons import only_on
from sarkad_widgets.table.setup import tab as setup

if TYPE_CHECKING:
    from sarkad_widgets.table.panel import Table


def _write(table: "Table", shown: str) -> None:
    form = Form(table.uid, table.values, table.presets)
    change = aftermath.ask_writing(form, table.books, table.keeper.open_record)
    if not change.made:
        return  # a double tap, or another tab was first
    if preview.fingerprint(change) != shown:
        raise just_changed()
    if not table.storage_works:
        raise refusal("storage")
    table.commit(change)


@only_on("turn")
def on_write_back(table: "Table", shown: str) -> None:
    if table.fight.over:
        _write(table, shown)
        table.focus("[data-press=next-fight]", ".sk-aftermath h3")


def on_take_back(table: "Table", _value: str) -> None:
    record = table.keeper.open_record
    table.propose(
        Proposal(
            _("Undo the write-back of “{title}”?", title=record.title),
            _("Undo the write-back"),
            lambda form: aftermath.ask_taking_back(form, table.books, record),
            lambda: table.focus(".sk-aftermath h3", ".sk-whose"),
        )
    )


@only_on("turn")
def on_next_fight(table: "Table", shown: str) -> None:
    record = table.keeper.open_record
    if record.fight.over:
        _write(table, shown)
        table.leaving = record
        table.keeper.close()
        heroes = party(table.books.campaign, record)
        table.keeper.redraft(joined(heroes, table.keeper.draft), sides_of(heroes) or None)
        table.follow(moves.Show("fight"))
        table.focus(".sk-entered")


def _give(table: "Table", kind: care.Care, id_: str) -> None:
    campaign, ids = table.books.campaign, [id_]
    if id_ == care.EVERYONE:
        ids = [each.character for each in table.keeper.draft if each.character in campaign.by_id]
    after, told = care.give(campaign, kind, ids, table.today)
    table.commit(between(campaign, after, told))
    table.focus(".sk-done")


def on_rest(table: "Table", id_: str) -> None:
    _give(table, "rest", id_)


def on_repair(table: "Table", id_: str) -> None:
    _give(table, "repair", id_)


def on_revive(table: "Table", id_: str) -> None:
    _give(table, "revive", id_)


@only_on("setup")
def on_keep_encounter(table: "Table", _value: str) -> None:
    if not table.keeper.draft:
        return  # a double tap
    plan = table.plan()
    new = Encounter.of(
        plan.title, plan.fighters, table.books.campaign, plan.ambush or "", plan.party
    )
    told = _("“{title}” is kept for later.", title=new.title)
    # The draft goes in the same write, so that it is never lost for nothing.
    table.commit(table.books.filing(new.title, new, told), also={table.keeper.draft_key: None})
    table.values = {}
    table.focus(".sk-done")


@only_on("setup")
def on_use_encounter(table: "Table", title: str) -> None:
    """It joins whoever is there already, such as the party from the last fight."""
    campaign, draft = table.books.campaign, table.sided()
    for encounter in (each for each in table.books.encounters if each.title == title):
        newcomers = [each for each in encounter.fighters(campaign) if each not in draft]
        fighters = joined(draft, newcomers)
        bounds.check_size(fighters=len(fighters))
        sides, said = sides_of(fighters), followed(table.keeper.party, table.keeper.draft, fighters)
        ours = {side_among(side, sides) for side in (*(said or ()), *(encounter.party or ()))}
        table.keeper.redraft(fighters, tuple(side for side in sides if side in ours) or None)
        ambush = side_among(encounter.ambush, sides)
        table.values |= {"title": title, "ambush": ambush}
        table.follow(moves.Ambush(setup.members(fighters, ambush)))
        table.focus(".sk-entered")
        if names := ", ".join(each.name for each in encounter.missing(campaign)):
            table.notice = note(_("No longer in the roster, so left out: {names}.", names=names))


@only_on("setup")
def on_delete_encounter(table: "Table", title: str) -> None:
    if any(each.title == title for each in table.books.encounters):
        told = _("The encounter “{title}” is deleted.", title=title)
        table.commit(table.books.filing(title, None, told))
        table.focus(".sk-done")
