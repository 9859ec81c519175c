"""Footnotes: numbered in the order in which they are called, and gathered at the page's end."""

from bs4 import BeautifulSoup
from bs4.element import Tag

from sarkad.core.catalogue import _


def _note_of(call: Tag) -> Tag | None:
    """The nearest below, so that each cell can have its own `[^1]`; or else the nearest above."""
    same = {"data-note": str(call["data-note"])}
    return call.find_next("div", attrs=dict(same)) or call.find_previous("div", attrs=dict(same))


def gather_notes(soup: BeautifulSoup) -> None:
    """A call with no note stays as it was typed, and a note with no call stays where it is."""
    pairs = [(call, _note_of(call)) for call in soup.select("sup[data-note]")]
    notes = soup.new_tag("ol", attrs={"class": "footnotes", "aria-label": _("Notes")})
    numbers: dict[int, int] = {}
    for call, note in pairs:
        if note is None:
            call.unwrap()
            continue
        is_first = id(note) not in numbers
        number = numbers.setdefault(id(note), len(numbers) + 1)
        call.clear()
        call.append(soup.new_tag("a", href=f"#note-{number}", string=str(number)))
        if is_first:
            call["id"] = f"note-call-{number}"
            note.name, note.attrs = "li", {"id": f"note-{number}"}
            back = {"href": f"#note-call-{number}", "aria-label": _("Back to the text")}
            (note.select(":scope > p:last-child") or [note])[0].extend(
                [" ", soup.new_tag("a", attrs=back, string="↑")]
            )
            notes.append(note)
    if numbers:
        soup.append(notes)
