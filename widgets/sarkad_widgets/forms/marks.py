"""Asking for a grade criterion by criterion, and showing how the marks add up."""

from collections.abc import Iterable, Sequence
from functools import partial
from zlib import crc32

from sarkad.arena.marks import Criterion, Mark, grade, points
from sarkad.core.catalogue import _, language, ngettext, number
from sarkad.data import numerals
from sarkad.text.marks import in_full, marked
from sarkad_widgets import settings
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note


def _read(text: str, out_of: float) -> float | None:
    return numerals.decimal(text, out_of) if text.strip() else None


def field_name(prefix: str, criterion: Criterion) -> str:
    """Not by its place: a mark that was typed must not slide to another when the book changes."""
    return f"{prefix}_{crc32(repr((*criterion.name.values(), criterion.out_of)).encode()):x}"


def _are_the_books(criteria: Iterable[Criterion]) -> bool:
    return [*criteria] == [each._replace(hint={}) for each in settings.current().criteria]


def in_force(form: Form, stored: Sequence[Criterion]) -> Sequence[Criterion]:
    """Those that are `stored` with a fight or a link come before the book's."""
    if not stored or _are_the_books(stored):
        return settings.current().criteria
    form.add(note(_("These marks keep the criteria that they were given under.")))
    return stored


def ask_direct(form: Form, name: str, default: bool) -> bool:
    return form.toggle(name, _("Give the grade directly"), default)


def ask_marks(
    form: Form, prefix: str, criteria: Sequence[Criterion], opening: Sequence[Mark]
) -> tuple[Mark, ...]:
    """Those that are filled in. `opening` has a mark for every criterion, or none."""
    marks, lang = [], language()
    with form.box("div.sk-marks"):
        for place, criterion in enumerate(criteria):
            name, out_of = field_name(prefix, criterion), in_full(criterion.out_of)
            value = form.field(
                name,
                criterion.name[lang],
                in_full(opening[place].value) if opening else "",
                partial(_read, out_of=criterion.out_of),
                beside=tag("span", f"/ {out_of}", aria_hidden="true"),
                hint=criterion.hint.get(lang, ""),
                inputmode="decimal",
                aria_label=_("{name}, out of {most}", name=criterion.name[lang], most=out_of),
            )
            marks += [] if value is None else [Mark(criterion._replace(hint={}), value)]
    return tuple(marks)


def still_to_give(count: int) -> str:
    return ngettext("{count} mark still to give.", "{count} marks still to give.", count)


def out_of_twenty(value: float) -> str:
    return _("{grade} out of 20", grade=in_full(value))


def working(marks: Sequence[Mark], who: str = "") -> Content:
    """Each mark's points, then their sum."""
    shares, total = points(marks), grade(marks)
    is_exact = all((100 * each).denominator == 1 for each in shares)
    terms = [
        tag(
            "span.sk-term",
            tag("b", "+ " if place else "", number(share)),
            " ",
            tag("small", marked(mark)),
            " ",
        )
        for place, (mark, share) in enumerate(zip(marks, shares, strict=True))
    ]
    sum_ = tag("b", "= " if is_exact else "≈ ", in_full(total)), " ", tag("small", _("out of 20"))
    cite = tag("a.sk-cite", _("This book's criteria"), href="rulings.html#ruling-grade-criteria")
    body = (
        tag("span.sk-head", who, " ") if who else None,
        tag("div.sk-sum", terms, tag("span.sk-term.sk-total", sum_)),
        tag("div.sk-cites", cite) if _are_the_books(mark.criterion for mark in marks) else None,
    )
    return tag("ol.sk-working", tag("li", tag("div", body), data_step="marks"))


def table(criteria: Sequence[Criterion]) -> Content:
    """What each is marked out of, and what full marks bring to the grade."""
    lang, worth = language(), points([Mark(each, each.out_of) for each in criteria])
    headings = _("Criterion"), _("Marked out of"), _("Points out of 20")
    rows = [
        tag(
            "tr",
            tag("td", each.name[lang], each.hint and (tag("br"), tag("small", each.hint[lang]))),
            tag("td", in_full(each.out_of)),
            tag("td", number(most)),
        )
        for each, most in zip(criteria, worth, strict=True)
    ]
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    return tag("table.sk-criteria", tag("thead", head), tag("tbody", rows))
