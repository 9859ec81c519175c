"""Translation. Source strings are English; `locale/` holds the other languages."""

import gettext
import io
import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache
from pathlib import Path

LANGUAGES = ("fr", "en")
SOURCE_LANGUAGE = "en"
LOCALE = Path(__file__).parents[1] / "locale"

_language = ContextVar("language", default=LANGUAGES[0])
# Set by whoever runs a book: its own finished text for a source, if it has one.
reword: Callable[[str], str | None] | None = None


@cache
def _translations(lang: str) -> gettext.NullTranslations:
    if lang == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    # Through the import system, because a static site runs this package from a zip.
    compiled = pkgutil.get_data("sarkad", f"locale/{lang}/LC_MESSAGES/sarkad.mo")
    return gettext.GNUTranslations(io.BytesIO(compiled or b""))


def language() -> str:
    return _language.get()


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Write everything inside the block in `lang`."""
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {LANGUAGES}, not {lang!r}")
    token = _language.set(lang)
    try:
        yield
    finally:
        _language.reset(token)


def _(source: str, /, **values: object) -> str:
    """Translate now."""
    if reword and (own := reword(source)):
        return own
    text = _translations(language()).gettext(source) if source else ""
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a sentence whose form depends on `{count}`."""
    text = _translations(language()).ngettext(singular, plural, count)
    return text.format(count=number(count), **values)


def N_(source: str) -> str:
    """Mark a string for the catalogue, to be translated when it is shown."""
    return source


class Message:
    """A sentence that waits for its reader's language. Values may be messages too."""

    def __init__(self, source: str, /, **values: object) -> None:
        self.source = source
        self.values = values

    def __str__(self) -> str:
        return _(self.source, **self.values)


def exact(value: float | Fraction) -> Fraction:
    """A float as the decimal that it prints as: 0.2465 is a little under that in binary."""
    return value if isinstance(value, Fraction) else Fraction(str(value))


def number(value: float | Fraction, places: int = 2) -> str:
    """A number with a true minus sign and the language's decimal mark. Halves round up."""
    if value == int(value):
        text = str(int(value))
    else:
        units, decimals = divmod(int(abs(exact(value)) * 10**places + Fraction(1, 2)), 10**places)
        sign = "-" if value < 0 and (units or decimals) else ""
        text = f"{sign}{units}.{decimals:0{places}}".rstrip("0").rstrip(".")
    return text.replace("-", "−").replace(".", "," if language() == "fr" else ".")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
