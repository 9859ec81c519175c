"""What a thing inflicts, and a spell's healing and cost. None of these cells refuses a roster."""

from contextlib import suppress

from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import MalformedError
from sarkad.core.house_rows import read_key
from sarkad.files.roster.characters.cell import Cell
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Later
from sarkad.files.roster.vocabulary import cells, effects


def read(part: str, cell: Cell) -> Sheet:
    """Whatever it cannot read, it names."""
    header, text = cell.header, cell.text
    value = effects.condition(text, header.house) if part == "inflicts" else None
    if not value and effects.says_none(text):
        return {part: "" if part == "inflicts" else 0}
    if part == "inflicts":
        return {part: key} if (key := value or _unknown(cell)) else {}
    if (figure := effects.amount(part, text)) is None:
        header.slips += cells.has_figure(text)
        cell.take(text)
    return {} if figure is None else {part: figure}


def _unknown(cell: Cell) -> str | None:
    """An export may come from a book that has this condition, so its key is kept."""
    header, text = cell.header, cell.text
    cause = Later(effects.no_condition, text, header.house)
    label = effects.heading(header.table.heading(cell.place))
    if header.refusals is None and header.is_ours and _is_key(text):
        source = N_("{cause} It is kept, but no fight will take this sheet.")
        cell.note(Message(source, cause=cause), wanting=True)
        return str(text)
    if label and not label.sure and effects.is_prose(text):
        cell.note(Message("this names no condition, so the rules do not use it."))
    elif header.refusals is not None and header.house:
        header.slips += 1
        with header.trying():
            cell.refuse(cause)
    elif header.refusals is None and cells.has_figure(text):
        cell.take(text)
    else:
        cell.note(Message("{cause} The rules do not use it.", cause=cause), wanting=True)
    return None


def _is_key(text: str) -> bool:
    with suppress(MalformedError):
        return read_key(text) == text
    return False
