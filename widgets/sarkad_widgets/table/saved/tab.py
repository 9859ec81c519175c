"""The Saved tab: the open fight's name, and the list of saved fights."""

from markupsafe import Markup

from sarkad import MalformedError
from sarkad.core.bounds import MAX_SAVE_BYTES
from sarkad.core.catalogue import _, ngettext
from sarkad.data import fields
from sarkad.files.roster.vocabulary.headings import fold
from sarkad.record import Record
from sarkad_widgets.forms.differences import standing
from sarkad_widgets.kit.controls import button, row, upload
from sarkad_widgets.kit.dates import day
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.storage.fights import SavedFights, Summary

PAGE = 20


def ask_title(form: Form, shelf: SavedFights, record: Record) -> str:
    def read(text: str) -> str:
        title = fields.name(text)
        if title != record.title and shelf.free_title(title, record.id) != title:
            raise MalformedError(_("another saved fight has this name."))
        return title

    return form.text("title", _("Name of the fight"), record.title, read) or record.title


def _spine(spine: Summary, deleting: bool, current: bool) -> Content:
    id_, title = spine.id, spine.title
    if deleting:
        actions = [button(_("Delete for good"), "erase", id_), button(_("Cancel"), "deleting")]
    else:
        actions = [
            button(_("Open"), "open", id_, aria_label=_("Open: {title}", title=title)),
            button("✕", "delete", id_, "sk-quiet", aria_label=_("Delete: {title}", title=title)),
        ]
    facts = (
        spine.date and tag("time", day(spine.date), datetime=spine.date[:10]),
        spine.standing and standing(*spine.standing),
        ngettext("{count} action", "{count} actions", spine.entries),
        _("on the table") if current else None,
    )
    about = tag("small", Markup(" · ").join(tag("span", fact) for fact in facts if fact))
    return tag("li", tag("span", tag("b", title), " ", about), row(actions), data_key=id_)


def _ask_page(form: Form, spines: list[Summary]) -> list[Summary]:
    """A long list is searched, and shown a page at a time."""
    if len(spines) <= PAGE:
        return spines
    with form.grid():
        sought = fold(form.text("find", _("Find by name or date"), "", str) or "").split()
        texts = ((each, fold(f"{each.title} {each.date and day(each.date)}")) for each in spines)
        found = [spine for spine, text in texts if all(word in text for word in sought)]
        total, first = len(found), 0
        if total > PAGE:
            pages = [
                Option(str(at), f"{at + 1}–{min(at + PAGE, total)} / {total}")
                for at in range(0, total, PAGE)
            ]
            first = int(form.select("from", _("Fights"), pages))
    return found[first : first + PAGE]


def show(
    form: Form, shelf: SavedFights, record: Record | None, deleting: str, backup: Content
) -> None:
    if record:
        with form.box("div.sk-stack", data_key="current"):
            idle = ask_title(form, shelf, record) == record.title
            rename = button(_("Rename"), "rename", disabled=idle, data_default=True)
            form.add(tag("div.sk-halves", rename, button(_("Download the fight"), "export")))
    new = button(_("New fight"), "new", style="sk-primary")
    form.add(tag("div.sk-halves", new, upload(_("Open a file"), "import", ".json", MAX_SAVE_BYTES)))
    form.add(backup)
    if not (spines := shelf.summaries()):
        form.add(note(_("No fight is saved in this browser yet.")))
        return
    form.add(tag("h3", _("In this browser")))
    shown, current = shelf.with_standings(_ask_page(form, spines)), record and record.id
    items = [_spine(each, each.id == deleting, each.id == current) for each in shown]
    form.add(tag("ul.sk-shelf", items) if items else note(_("No saved fight matches.")))
