"""The report to copy."""

from collections.abc import Mapping
from dataclasses import replace

from sarkad import reports
from sarkad.core.catalogue import N_, _
from sarkad.log import Entry
from sarkad.players.board import announced
from sarkad.players.tags import attack_seal
from sarkad.record import Record, Reporting
from sarkad.text.exports import log_csv
from sarkad_widgets.kit.controls import button, copy_button, row
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.presets import TICKS, Fields
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, changed, pressed
from sarkad_widgets.table.log import narration
from sarkad_widgets.table.players import address, disclosing, proposals
from sarkad_widgets.table.players.sharing import Sharing

SCOPES = {
    "post": N_("Since my last post"),
    "turn": N_("Last turn"),
    "round": N_("One round"),
    "fight": N_("Whole fight"),
}
FORMATS = {"bbcode": N_("Forum (BBCode)"), "markdown": N_("Discord"), "text": N_("Plain text")}

KEYWORDS: Fields = {
    "keep_format": FORMATS,
    "keep_scope": SCOPES,
    **dict.fromkeys(("keep_working", "keep_link"), TICKS),
    **dict.fromkeys(("part", "round")),
}
SETTINGS = ("keep_scope", "keep_format", "keep_working", "keep_link")
PART_OF = "part_of"  # the `_subject` for which `part` was chosen
POSTED_WITH = "posted_with"  # the `_awaited_attack` that ended the last post's turns


def _fields(reporting: Reporting) -> dict[str, str]:
    return dict(zip(SETTINGS, map(str, reporting), strict=True))


def restyled(reporting: Reporting, changes: Mapping[str, object]) -> Reporting:
    """`reporting`, with what these fields now hold."""
    scope, markup, working, link = (str(changes.get(k, v)) for k, v in _fields(reporting).items())
    return Reporting(
        scope if scope in SCOPES else reporting.scope,
        markup if markup in FORMATS else reporting.format,
        working == "True",
        link == "True",
    )


def _subject(record: Record, values: Mapping[str, str]) -> str:
    """When it changes, a long report starts again from its first part."""
    return str((record.played, record.post.start, values.get("round"), *record.reporting))


@changed(*SETTINGS)
def _restyle(table: Context, name: str) -> None:
    if record := table.open_fight.record:
        reporting = restyled(record.reporting, {name: table.values.pop(name)})
        table.open_fight.keep(replace(record, reporting=reporting))


@changed("part")
def _choose_part(table: Context, _name: str) -> None:
    if record := table.open_fight.record:
        table.values[PART_OF] = _subject(record, table.values)


def _options(labels: dict[str, str]) -> list[Option[str]]:
    return [Option(value, _(label)) for value, label in labels.items()]


def _ask_places(form: Form, record: Record) -> range:
    """Those of the entries to report."""
    which, log = form.choice("keep_scope", _("Report on"), _options(SCOPES)), record.history
    if which == "post":
        return record.post
    if which == "round":
        *earlier, _latest = dict.fromkeys(entry.round for entry in log)
        rounds = [Option(str(n), _("Round {number}", number=n)) for n in reversed(earlier)]
        if chosen := form.select("round", _("Round"), [Option("", _("This round")), *rounds]):
            places = [n for n, entry in enumerate(log) if entry.round == int(chosen)]
            return range(places[0], places[-1] + 1)
    return range(len(log) - len(reports.scope(log, which)), len(log))


def _ask_link(form: Form, markup: str, table: Context) -> str:
    if not form.toggle("keep_link", _("End with the players' link")):
        return ""
    address.ask(form, table)
    if not (link := address.link(table)) or reports.link_fits(link, markup):
        return link
    form.add(note(_("This fight's link is too long for one message, and is left out.")))
    return ""


def _awaited_attack(table: Context) -> tuple[Entry | None, str]:
    """The attack that players must answer, and what tells it from any other."""
    ready, attack = proposals.declared(table.record, table.own(Sharing).said)
    if not attack:
        return None, ""
    return announced(ready.fight, attack), f"{ready.turns}/{attack_seal(ready, attack)}"


def _mark(record: Record, copied: bool) -> Content:
    """Where the last post ended, and the way to take it back."""
    if not record.posts:
        return None
    end = record.posts[-1]
    if end > record.played:
        return note(_("Your last post told turns that have since been undone."))
    if copied:
        text, label = _("✓ Copied, and marked as posted."), _("Not posted yet")
    else:
        text = _("Your last post ended in round {number}.", number=record.entries[end - 1].round)
        label = _("Include it again")
    return row(note(text), button(label, "unposted", end))


def show(form: Form, table: Context) -> None:
    record = table.record
    if narration.ask(form, record):
        return
    form.values |= _fields(record.reporting)
    places = _ask_places(form, record)
    markup = form.choice("keep_format", _("Format"), _options(FORMATS))
    disclosing.ask(form, record)
    working = form.toggle("keep_working", _("With the working"), True)
    # A reply to an earlier round's link would be refused.
    latest = places.stop == record.played
    link = _ask_link(form, markup, table) if latest else ""
    entries, secrets = record.entries[places.start : places.stop], record.secrets
    awaited, attack = _awaited_attack(table) if latest else (None, "")
    posted, since_post = record.posts[-1:] == (record.played,), record.reporting.scope == "post"
    # A post stays as it was copied, until another attack makes a post of its own.
    attack_alone = bool(posted and since_post and attack not in ("", form.values.get(POSTED_WITH)))
    text = reports.report(
        () if attack_alone else entries,
        markup,
        working=working,
        secrets=secrets,
        link=link,
        awaited=awaited,
    )
    last = True
    if len(messages := reports.messages(text, markup)) > 1:
        if form.values.get(PART_OF) not in (None, _subject(record, form.values)):
            form.values["part"] = "0"
        parts = [Option(str(n), f"{n + 1} / {len(messages)}") for n in range(len(messages))]
        part = int(form.select("part", _("Message"), parts))
        text, last = messages[part], part == len(messages) - 1
    # A copy that skips a turn which was never posted leaves the mark where it is.
    marks = last and latest and places.start <= record.post.start
    turns = (n for n in reversed(places) if record.entries[n].what != "override")
    press = "announced" if attack_alone else "posted" if marks and not posted else None
    copy = copy_button(data_press=press, value=record.played) if press else copy_button()
    mark = _mark(record, posted and not attack_alone) if since_post or posted else None
    form.add(
        tag("div.sk-halves", copy, narration.offer(record, next(turns, places[-1]))),
        tag("div.sk-posted", mark, aria_live="polite", data_key="mark"),
        tag("textarea", "\n", text, readonly=True, rows=12, aria_label=_("Report")),
        row(button(_("Log as CSV"), "csv")),
        note(_("The CSV hides nothing: it holds every side's numbers."))
        if secrets.hidden
        else None,
    )


@pressed()
def on_posted(table: Context, played: str) -> None:
    # A late press must not mark turns that were not in the text.
    if int(played) == table.record.played:
        table.open_fight.keep(table.record.posted())
        table.values[POSTED_WITH] = _awaited_attack(table)[1]


@pressed()
def on_announced(table: Context, _value: str) -> None:
    table.values.pop(POSTED_WITH, None)


@pressed()
def on_unposted(table: Context, end: str) -> None:
    if (record := table.record).posts[-1:] == (int(end),):
        table.open_fight.keep(replace(record, posts=record.posts[:-1]))
        table.panel.focus("[data-copied]")


@pressed()
def on_csv(table: Context, _value: str) -> None:
    table.panel.download(table.open_fight.file_name(".csv"), log_csv(table.record.history))
