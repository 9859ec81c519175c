"""Bring the .po files in line with the source, and compile them: `python tools/catalogue.py`."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from sarkad.core.catalogue import LANGUAGES, LOCALE, SOURCE_LANGUAGE
from sarkad.text.typography import typeset

ROOT = Path(__file__).parents[1]
TRANSLATED = [lang for lang in LANGUAGES if lang != SOURCE_LANGUAGE]
KEYWORDS = {"_": None, "N_": None, "Message": None, "ngettext": (1, 2)}

# One .po for each area. A string belongs to the first area that uses it.
AREAS = {
    "rulings": ["sarkad/text/rulings/*.py"],
    "rosters": ["sarkad/files/roster/**/*.py"],
    "campaign": [
        "sarkad/campaign/*.py",
        "widgets/**/aftermath/*.py",
        "widgets/**/care.py",
        "widgets/**/encounters.py",
        "widgets/**/ledger.py",
    ],
    "rules": ["sarkad/**/*.py"],
    "calculators": ["widgets/sarkad_widgets/calculators/*.py"],
    "learning": ["widgets/sarkad_widgets/learning/**/*.py"],
    "widgets": ["widgets/**/*.py"],
    "book": ["book/sarkad_book/**/*.py", "book/sarkad_book/theme/*.html"],
}


def _strings(pattern: str) -> Iterator[str | tuple[str, ...]]:
    for path in sorted(ROOT.glob(pattern)):
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        for _line, source, *_rest in extract_from_file(method, path, KEYWORDS):
            yield source


def po_path(lang: str, area: str) -> Path:
    return LOCALE / lang / f"{area}.po"


def mo_path(lang: str) -> Path:
    return LOCALE / lang / "LC_MESSAGES" / "sarkad.mo"


def _empty(lang: str) -> Catalog:
    catalog = Catalog(locale=lang, fuzzy=False, project="sarkad", header_comment="")
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    return catalog


def updated(lang: str) -> dict[str, Catalog]:
    """Each area's strings as they are in the source, with the translations on file."""
    known: dict[object, Any] = {}
    for path in sorted((LOCALE / lang).glob("*.po")):
        with path.open("rb") as file:
            known |= {each.id: each.string for each in pofile.read_po(file) if each.string}
    catalogs: dict[str, Catalog] = {}
    for area, patterns in AREAS.items():
        catalog = catalogs[area] = _empty(lang)
        for source in (source for pattern in patterns for source in _strings(pattern)):
            if not any(source in other for other in catalogs.values()):
                catalog.add(
                    source, known.get(source, ("", "") if isinstance(source, tuple) else "")
                )
    return catalogs


def untranslated(catalog: Catalog) -> list[object]:
    return [
        each.id
        for each in catalog
        if each.id and not (all(each.string or [""]) if each.pluralizable else each.string)
    ]


def compiled(lang: str, catalogs: dict[str, Catalog]) -> bytes:
    merged = _empty(lang)
    # Babel stamps the time in the header, which would make every compilation differ.
    merged.creation_date = merged.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
    for message in (message for catalog in catalogs.values() for message in catalog if message.id):
        text = message.string or ""
        forms = typeset(text, lang) if isinstance(text, str) else [typeset(t, lang) for t in text]
        merged.add(message.id, forms)
    output = io.BytesIO()
    mofile.write_mo(output, merged)
    return output.getvalue()


def write(lang: str, catalogs: dict[str, Catalog]) -> None:
    mo_path(lang).parent.mkdir(parents=True, exist_ok=True)
    for area, catalog in catalogs.items():
        with po_path(lang, area).open("wb") as file:
            pofile.write_po(file, catalog, width=100, no_location=True, omit_header=True)
    mo_path(lang).write_bytes(compiled(lang, catalogs))


if __name__ == "__main__":
    for lang in TRANSLATED:
        catalogs = updated(lang)
        write(lang, catalogs)
        for area, catalog in catalogs.items():
            path = po_path(lang, area).relative_to(ROOT)
            print(f"{path}: {len(untranslated(catalog))} to translate")
