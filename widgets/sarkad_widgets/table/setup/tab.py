"""The Fight tab while no fight is open."""

from collections.abc import Sequence

from sarkad.campaign import entry_refusal
from sarkad.campaign.changes import between
from sarkad.campaign.encounters import joined
from sarkad.core.catalogue import _
from sarkad.core.errors import excerpt
from sarkad.core.sides import sides_of
from sarkad.log import Fighter
from sarkad_widgets.forms import offers, recovery
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.setup import duel as duel  # for its button
from sarkad_widgets.table.setup import encounters, entrants, lacking, party
from sarkad_widgets.table.setup.draft import drafted, redraft, sided
from sarkad_widgets.table.setup.plan import ask_plan, begin, sample_ambush, sample_duel
from sarkad_widgets.table.turn.form import submit

KEYWORDS: Fields = dict.fromkeys(
    ("title", "ambush", "party", "party_*", "new_*", "side_*", lacking.FIELD)
)
ADDED = "added"  # an unseen field: who came with the last press of Add


def _sample_offer(table: Context) -> Content:
    """It keeps its cast, like any worked example, and says so where the world has another."""
    cast = offers.on_offer(table.game)
    at_home = all(key in cast.creatures for key in cast.keys.values())
    start = button(_("Start a sample fight"), "sample", style="sk-primary" if at_home else "")
    apart = None if at_home else note(_("Its fighters are examples, not the world's creatures."))
    return tag("div.sk-row", start, apart, data_key="sample")


def _just_added(form: Form, draft: Sequence[Fighter]) -> Content:
    """Several who came in one tap leave in one."""
    added = form.values.get(ADDED, "").split("\n")
    if len(names := [each.name for each in draft if each.name in added]) < 2:
        return None
    told = _("Added: {names}", names=excerpt(", ".join(names), 80))
    return tag("div.sk-row.sk-done", tag("span", told), button(_("Undo"), "unlist"), data_key=ADDED)


def show(form: Form, table: Context) -> None:
    draft, roster, prepared = drafted(table), table.roster, encounters.show(form, table)
    if not draft:
        form.add(table.panel.own_undo_line())
        form.add(_sample_offer(table))
    with form.box("fieldset.sk-stack", tag("legend", _("Add fighters")), data_key="add"):
        entrants.ask(form, table, sided(table))
        everyone = button(_("Add the whole roster"), "enlist-roster") if roster else None
        add = button(_("Add"), "enlist", disabled=bool(form.errors))
        form.add(row(add, entrants.several(form, table, "enlist"), everyone))
    if not draft:
        return
    form.errors.clear()
    form.add(tag("h3.sk-entered", _("Fighters"), f" ({len(draft)})", tabindex=-1))
    ids = {each.character for each in draft}
    characters = {each.character: each for each in roster if each.character in ids}
    form.add(table.panel.own_undo_line(), recovery.for_everyone(list(characters.values())))
    form.add(_just_added(form, draft))
    plan = ask_plan(form, table, characters)
    if prepared is not None:
        form.add(row(encounters.keep_button(plan.title, prepared, bool(form.errors))))
    for refusal in filter(None, map(entry_refusal, draft)):
        form.errors.append(refusal)
        form.add(note(refusal))
    lacking.ask(form, plan.fighters, table.panel.rulings)
    if len(sides_of(plan.fighters)) < 2:
        form.errors.append(_("A fight needs at least two sides."))
        form.add(note(form.errors[-1]))
    ours = party.among(plan.fighters, plan.party)
    beside = None if form.errors else party.reminder(ours)
    submit(form, _("Start the fight"), "start", beside=beside, disabled=ours is None)


@pressed("setup")
def on_enlist(table: Context, times: str) -> None:
    draft = sided(table)
    newcomers = table.read(lambda form: entrants.ask(form, table, draft, times))
    redraft(table, [*draft, *newcomers])
    table.values = {k: v for k, v in table.values.items() if k not in entrants.ONCE}
    table.values[ADDED] = "\n".join(each.name for each in newcomers)
    table.panel.focus(".sk-entered")


@pressed("setup")
def on_unlist(table: Context, _value: str) -> None:
    added = table.values.pop(ADDED, "").split("\n")
    redraft(table, [each for each in sided(table) if each.name not in added])
    table.panel.focus("[data-press=enlist]")


@pressed("setup")
def on_enlist_roster(table: Context, _value: str) -> None:
    redraft(table, joined(sided(table), table.roster))


@pressed("setup")
def on_start(table: Context, _value: str) -> None:
    plan = table.read(lambda form: ask_plan(form, table))
    fighters = table.read(lambda form: lacking.ask(form, plan.fighters, table.panel.rulings))
    begin(table, plan._replace(fighters=fighters))
    redraft(table, [])
    table.values = {}


@pressed("setup")
def on_sample(table: Context, _value: str) -> None:
    begin(table, sample_ambush() if table.game.has_ambush else sample_duel())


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
