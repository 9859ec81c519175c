"""Dates, as the reader writes them."""

from datetime import date

from sarkad.core.catalogue import _


def day(moment: str) -> str:
    """The day of an ISO 8601 date or time, in the place where it was noted."""
    when = date.fromisoformat(moment[:10])
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    return f"{when.day}\N{NO-BREAK SPACE}{month}\N{NO-BREAK SPACE}{when.year}"
