"""A change, before it is made: a line for each thing, from what to what, to tick or untick."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse
from types import MappingProxyType

from sarkad.campaign import trails
from sarkad.campaign.changes import Change, Edit, Key, Kind
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.games import GAMES
from sarkad.text.rulings import RULINGS
from sarkad_widgets import settings
from sarkad_widgets.forms import differences
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note

PREFIX = "change_"
# More new fights than this are folded away.
_FEW = 8
_KINDS: dict[Kind, str] = {
    "character": N_("Character"),
    "encounter": N_("Encounter"),
    "fight": N_("Fight"),
}


def field(key: Key, prefix: str = PREFIX) -> str:
    """A title may hold anything, which a field's name may not."""
    return prefix + (
        key.id if key.kind == "character" and key.id.isalnum() else trails.digest(*key)
    )


def fingerprint(change: Change) -> str:
    """Stands for what is on show, so that nothing else is written."""
    return trails.digest([(each.key, each.before.stamp, each.after.stamp) for each in change.lines])


def _name(edit: Edit) -> str:
    if edit.key.kind == "lessons":
        return _("Progress in the lessons")
    return _(RULINGS[edit.id].title) if edit.key.kind == "ruling" else edit.name


def _is_played(edit: Edit) -> bool:
    """A backup may hold another game's things. They are restored too, but out of the way."""
    book, (kind, system, id_) = settings.current(), edit.key
    return id_ in book.ruling_entries if kind == "ruling" else system in ("", *book.games)


def _about(edit: Edit, mixed: bool) -> Content:
    kind, system, _id = edit.key
    if not system:
        return None
    fate = None
    if not (edit.before.exists and edit.after.exists):
        fate = tag("span.sk-badge", _("To add") if edit.after.exists else _("To delete"))
    where = tag("small", _(_KINDS[kind]), " · ", _(GAMES[system].name)) if mixed else None
    return tag("p.sk-note", fate, " ", where) if fate or where else None


def listed(rows: Iterable[differences.Row]) -> Content:
    items = [
        tag("li", tag("span", label), " ", tag("span", old, " → ", tag("b", new)))
        for label, old, new in rows
    ]
    return tag("ul.sk-changes", items) if items else None


def _rows(edit: Edit) -> Content:
    if (rows := differences.rows(edit)) or edit.key.kind != "fight":
        return listed(rows)
    return note(_("Only its posts or what it hides will change."))


def _ask_line(form: Form, edit: Edit, name: str, about: Content, details: Content) -> bool:
    remark = note(edit.remark) if edit.remark else None
    with form.box("li.sk-card", data_key=name, data_character=edit.name):
        if not edit.otherwise:
            ticked = form.toggle(name, _name(edit), edit.ticked)
            form.add(about, details, _rows(edit), remark)
            return ticked
        form.add(tag("b", _name(edit)), about, details, _rows(edit))
        answers = (
            Option("False", _("Keep this one (left)")),
            Option("True", _("Take the other (right)")),
        )
        return form.choice(name, edit.remark, answers, str(edit.ticked)) == "True"


def ask(
    form: Form,
    change: Change,
    details: Mapping[str, Content] = MappingProxyType({}),
    prefix: str = PREFIX,
) -> Change:
    """Draw the lines, questions first, and return the change as the arbiter has ticked it."""
    ticks: dict[Key, bool] = {}

    def draw(edits: list[Edit]) -> None:
        with form.box("ul.sk-cards.sk-outcomes"):
            for edit in edits:
                name, about = field(edit.key, prefix), _about(edit, change.restored)
                ticks[edit.key] = _ask_line(form, edit, name, about, details.get(edit.id))

    def is_routine(edit: Edit) -> bool:
        return edit.key.kind == "fight" and edit.ticked and not edit.before.exists

    lines = sorted(filter(_is_played, change.lines), key=lambda each: not each.otherwise)
    if (count := sum(map(is_routine, lines))) <= _FEW:
        draw(lines)
    else:
        draw([each for each in lines if not is_routine(each)])
        with form.fold(ngettext("{count} new fight", "{count} new fights", count), "new-fights"):
            draw([*filter(is_routine, lines)])
    if others := [*filterfalse(_is_played, change.lines)]:
        title = _("From a game that this book does not play ({count})", count=len(others))
        with form.fold(title, "other-game"):
            draw(others)
    edits = (each._replace(ticked=ticks.get(each.key, each.ticked)) for each in change.edits)
    return change._replace(edits=tuple(edits))
