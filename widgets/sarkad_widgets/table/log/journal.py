"""The fight's log, newest first and a page at a time, each entry with its working."""

from functools import lru_cache
from itertools import groupby

from sarkad import Step
from sarkad.core.catalogue import _, language
from sarkad.log import Entry
from sarkad.record import Record
from sarkad.replay import correctable
from sarkad.text.sentences import sentence, variant_of
from sarkad.text.things import Names, names_in
from sarkad_widgets.forms import marks
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.log import narration

PAGE = 12


def told(entry: Entry) -> str:
    parts = entry.what, entry.actor, entry.target, entry.location, entry.steps
    return _told(parts, names_in(entry), variant_of(entry), (language(), entry.fight.rulings.house))


@lru_cache(maxsize=4 * PAGE)
def _told(
    parts: tuple[str, str, str, str, tuple[Step, ...]], names: Names, variant: int, _words: object
) -> str:
    """Kept, since each keystroke of a turn draws the same page of the log.

    `_words` is whatever else the wording depends on: two houses may give one key two names.
    """
    return sentence(*parts, names=names, variant=variant)


def _entry(record: Record, index: int) -> Content:
    entry = record.entries[index]
    story = tag("span.sk-narration", entry.narration) if entry.narration else None
    offer = row(narration.offer(record, index))
    fighters = entry.fight.fighters
    sums = [marks.working(o.marks, fighters[o.fighter].name) for o in entry.overrides if o.marks]
    working = results.working(entry.steps, house=entry.fight.rulings.house)
    fold = tag("summary", told(entry), story), sums, working, offer
    # The key follows the entry, so that an open fold stays with its own.
    details = tag(
        "details", fold, data_key=f"entry-{index}", data_entry=narration.key(index, entry)
    )
    label = _("Correct: {turn}", turn=told(entry))
    pencil = button(
        "✎", "correct", index, "sk-quiet", aria_label=label, title=_("Correct the turn")
    )
    return tag("li", details, pencil if correctable(entry) else None, data_key=index)


def _pager(page: int, last: int) -> Content:
    def turn(sign: str, label: str, to: int) -> Content:
        idle = to == page or not 0 <= to <= last
        return tag("span", button(sign, "log-page", to, aria_label=label, disabled=idle))

    return tag(
        "div.sk-pager",
        turn("«", _("Latest page"), 0),
        turn("‹", _("Later page"), page - 1),
        tag("b", f"{page + 1} / {last + 1}", tabindex=-1),
        turn("›", _("Earlier page"), page + 1),
        turn("»", _("First page"), last),
    )


@pressed()
def on_log_page(table: Context, page: str) -> None:
    table.state.log_page = int(page)
    table.panel.focus(".sk-pager b")


def listing(record: Record, page: int) -> Content:
    """Page 0 holds the latest entries."""
    last = (record.played - 1) // PAGE
    page = max(0, min(page, last))
    shown = range(record.played)[::-1][page * PAGE :][:PAGE]
    rounds = [
        (
            tag("h4", _("Round {number}", number=round_), data_key=round_),
            tag("ol.sk-journal", [_entry(record, index) for index in indexes], data_key=round_),
        )
        for round_, indexes in groupby(shown, lambda index: record.entries[index].round)
    ]
    pager = _pager(page, last) if last else None
    return tag("section.sk-log", tag("h3", _("Log")), pager, rounds, aria_label=_("Log"))


def show(form: Form, table: Context) -> None:
    narration.ask(form, table.record)
    form.add(listing(table.record, table.state.log_page))
