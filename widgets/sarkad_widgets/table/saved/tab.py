"""The Saved tab: the open fight's name, and the list of saved fights."""

from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from sarkad import MalformedError
from sarkad.campaign.changes import Change, Key, edited
from sarkad.core import fields
from sarkad.core.catalogue import _, ngettext
from sarkad.core.spelling import fold
from sarkad_widgets.forms.differences import standing
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.dates import day
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import Fields
from sarkad_widgets.kit.results import alert, note
from sarkad_widgets.storage.fights import Summary, fight_copy
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.saved import importing
from sarkad_widgets.table.turn import flow

PAGE = 20
KEYWORDS: Fields = dict.fromkeys(("title", "find", "from"))
DELETING = "deleting"  # an unseen field: the fight that is about to be deleted for good


def _ask_title(form: Form, table: Context) -> str:
    record, saved = table.record, table.open_fight.saved

    def read(text: str) -> str:
        title = fields.name(text)
        if title != record.title and saved.free_title(title, record.id) != title:
            raise MalformedError(_("another saved fight has this name."))
        return title

    return form.text("title", _("Name of the fight"), record.title, read) or record.title


@pressed()
def on_rename(table: Context, _value: str) -> None:
    title = table.read(lambda form: _ask_title(form, table))
    table.open_fight.keep(replace(table.record, title=title))
    table.values.pop("title", None)


def _item(summary: Summary, deleting: bool, current: bool) -> Content:
    id_, title = summary.id, summary.title
    if deleting:
        actions = [button(_("Delete for good"), "erase", id_), button(_("Cancel"), "deleting")]
    else:
        actions = [
            button(_("Open"), "open", id_, aria_label=_("Open: {title}", title=title)),
            button("✕", "delete", id_, "sk-quiet", aria_label=_("Delete: {title}", title=title)),
        ]
    facts = (
        summary.date and tag("time", day(summary.date), datetime=summary.date[:10]),
        summary.standing and standing(*summary.standing),
        ngettext("{count} action", "{count} actions", summary.entries),
        _("on the table") if current else None,
    )
    about = tag("small", Markup(" · ").join(tag("span", fact) for fact in facts if fact))
    return tag("li", tag("span", tag("b", title), " ", about), row(actions), data_key=id_)


def _ask_page(form: Form, summaries: list[Summary]) -> list[Summary]:
    """A long list is searched, and shown a page at a time."""
    if len(summaries) <= PAGE:
        return summaries
    with form.grid():
        sought = fold(form.text("find", _("Find by name or date"), "", str) or "").split()
        texts = ((each, fold(f"{each.title} {each.date and day(each.date)}")) for each in summaries)
        found = [summary for summary, text in texts if all(word in text for word in sought)]
        total, first = len(found), 0
        if total > PAGE:
            pages = [
                Option(str(at), f"{at + 1}–{min(at + PAGE, total)} / {total}")
                for at in range(0, total, PAGE)
            ]
            first = int(form.select("from", _("Fights"), pages))
    return found[first : first + PAGE]


def show(form: Form, table: Context) -> None:
    record, saved = table.open_fight.record, table.open_fight.saved
    if record:
        with form.box("div.sk-stack", data_key="current"):
            idle = _ask_title(form, table) == record.title
            rename = button(_("Rename"), "rename", disabled=idle, data_default=True)
            form.add(tag("div.sk-halves", rename, button(_("Download the fight"), "export")))
    new = button(_("New fight"), "new", style="sk-primary")
    form.add(tag("div.sk-halves", new, importing.offer()))
    form.add(table.panel.backup_controls(), table.panel.undo_line())
    if not (summaries := saved.summaries()):
        form.add(note(_("No fight is saved in this browser yet.")))
        return
    form.add(tag("h3", _("In this browser")))
    shown, current = saved.with_standings(_ask_page(form, summaries)), record and record.id
    items = [
        _item(each, each.id == form.values.get(DELETING), each.id == current) for each in shown
    ]
    form.add(tag("ul.sk-shelf", items) if items else note(_("No saved fight matches.")))


@pressed()
def on_export(table: Context, _value: str) -> None:
    table.open_fight.export()


@pressed()
def on_open(table: Context, id_: str) -> None:
    table.open_fight.open(id_)
    table.state.tab = "fight"


@pressed()
def on_deleting(table: Context, id_: str) -> None:
    flow.follow(table)  # first, since a change of fight starts again from the Fight tab
    table.state.tab, table.state.fields("saved")[DELETING] = "saved", id_


def _deleted(table: Context, id_: str) -> None:
    table.open_fight.deleted(id_)
    table.own(Sharing).forget(id_)
    on_deleting(table, "")


@pressed()
def on_erase(table: Context, id_: str) -> None:
    table.panel.save({table.open_fight.saved.key(id_): None})
    _deleted(table, id_)


@pressed()
def on_delete(table: Context, id_: str) -> None:
    """An undo takes room. Without any, the arbiter is asked before it goes for good."""
    panel, saved, was_open = table.panel, table.open_fight.saved, table.open_fight.record
    if saved.key(id_) not in panel.store:
        return  # a double tap
    if not panel.storage_works:
        on_deleting(table, id_)
        return

    def bring_back(reason: str) -> None:
        if was_open:
            table.open_fight.connect(was_open.id, {})
        if reason == "storage":
            on_deleting(table, id_)
            text = _("Storage is too full to keep an undo. You can delete it for good.")
            panel.notice = alert(text)

    copy = saved.copy(id_)
    with suppress(MalformedError):  # a backup's copy is compared as it is read, not as it is stored
        copy = copy._replace(trail=fight_copy(saved.take(id_), copy.notes).trail)
    edit = edited(Key("fight", table.game.key, id_), copy)
    table.if_refused = bring_back
    panel.commit(Change(_("The fight “{title}” is deleted.", title=copy.name), (edit,)))
    _deleted(table, id_)
    panel.focus(".sk-done")
