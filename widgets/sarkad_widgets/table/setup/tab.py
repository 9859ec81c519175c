"""The Fight tab while no fight is open."""

from dataclasses import replace

from sarkad.campaign import entry_refusal
from sarkad.campaign.changes import between
from sarkad.campaign.encounters import joined
from sarkad.core.catalogue import _
from sarkad.core.sides import sides_of
from sarkad_widgets.forms import recovery
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup import encounters, entrants, party
from sarkad_widgets.table.setup.draft import drafted, redraft, sided
from sarkad_widgets.table.setup.plan import Plan, ask_plan, sample_ambush, sample_duel
from sarkad_widgets.table.turn import flow
from sarkad_widgets.table.turn.form import submit

KEYWORDS: Fields = dict.fromkeys(("title", "ambush", "party", "party_*", "new_*", "side_*"))


def show(form: Form, table: Context) -> None:
    draft, roster, prepared = drafted(table), table.roster, encounters.show(form, table)
    if not draft:
        form.add(table.panel.own_undo_line())
        start = button(_("Start a sample fight"), "sample", style="sk-primary")
        form.add(tag("div.sk-row", start, data_key="sample"))
    with form.box("fieldset.sk-stack", tag("legend", _("Add fighters")), data_key="add"):
        entrants.ask(form, table, sided(table))
        everyone = button(_("Add the whole roster"), "enlist-roster") if roster else None
        form.add(row(button(_("Add"), "enlist", disabled=bool(form.errors)), everyone))
    if not draft:
        return
    form.errors.clear()
    form.add(tag("h3.sk-entered", _("Fighters"), f" ({len(draft)})", tabindex=-1))
    ids = {each.character for each in draft}
    characters = {each.character: each for each in roster if each.character in ids}
    form.add(table.panel.own_undo_line(), recovery.for_everyone(list(characters.values())))
    plan = ask_plan(form, table, characters)
    if prepared is not None:
        form.add(row(encounters.keep_button(plan.title, prepared, bool(form.errors))))
    for refusal in filter(None, map(entry_refusal, draft)):
        form.errors.append(refusal)
        form.add(note(refusal))
    if len(sides_of(plan.fighters)) < 2:
        form.errors.append(_("A fight needs at least two sides."))
        form.add(note(form.errors[-1]))
    ours = party.among(plan.fighters, plan.party)
    beside = None if form.errors else party.reminder(ours)
    submit(form, _("Start the fight"), "start", beside=beside, disabled=ours is None)


@pressed("setup")
def on_enlist(table: Context, _value: str) -> None:
    draft = sided(table)
    redraft(table, [*draft, *table.read(lambda form: entrants.ask(form, table, draft))])
    table.values = {k: v for k, v in table.values.items() if k not in entrants.ONCE}
    table.panel.focus(".sk-entered")


@pressed("setup")
def on_enlist_roster(table: Context, _value: str) -> None:
    redraft(table, joined(sided(table), table.roster))


def _begin(table: Context, plan: Plan) -> None:
    title = table.open_fight.saved.free_title(plan.title)
    record = plan._replace(title=title).start(table.panel.rulings)
    if (hidden := table.panel.presets.get("keep_hide", "")) in record.fight.sides:
        record = record.showing({hidden: "nothing"})
    table.open_fight.keep(replace(record, reporting=table.state.reporting))
    flow.focus(table)


@pressed("setup")
def on_start(table: Context, _value: str) -> None:
    _begin(table, table.read(lambda form: ask_plan(form, table)))
    redraft(table, [])
    table.values = {}


@pressed("setup")
def on_sample(table: Context, _value: str) -> None:
    _begin(table, sample_ambush() if table.game.has_ambush else sample_duel())


def _give(table: Context, kind: recovery.Care, id_: str) -> None:
    campaign, ids = table.campaign, [id_]
    if id_ == recovery.EVERYONE:
        ids = [each.character for each in drafted(table) if each.character in campaign.by_id]
    after, told = recovery.give(campaign, kind, ids, table.panel.today)
    table.panel.commit(between(campaign, after, told))
    table.panel.focus(".sk-done")


@pressed()
def on_rest(table: Context, id_: str) -> None:
    _give(table, "rest", id_)


@pressed()
def on_repair(table: Context, id_: str) -> None:
    _give(table, "repair", id_)


@pressed()
def on_revive(table: Context, id_: str) -> None:
    _give(table, "revive", id_)
