"""The book that comes with the package, whose chapters and order another book inherits."""

from collections.abc import Collection
from pathlib import Path

from sarkad import LANGUAGES
from sarkad.core.catalogue import _, speaking
from sarkad.files import contents
from sarkad.files.contents import HOME, Contents
from sarkad_book.source.chapter import Chapter
from sarkad_widgets.settings import from_file

PACKAGE = Path(__file__).parents[1]
_PACKAGED = PACKAGE / "notebooks"
# A wheel carries the notebooks inside the package; a checkout has them beside it.
STANDARD = (_PACKAGED if _PACKAGED.is_dir() else PACKAGE.parent).resolve()
# For authors: a book inherits one only if its `parts` list it.
GUIDES = ("writing", "own-book")


def notebooks(root: Path, lang: str) -> dict[str, Path]:
    """An edition's, by name, less the drafts."""
    return {path.stem: path for path in (root / lang).glob("[!._]*.ipynb")}


def contents_of(root: Path) -> Contents:
    return from_file(root / contents.FILE, contents.parse_contents)


def inherits(root: Path, said: Contents) -> bool:
    """A copy of the whole book does not, so that a chapter deleted from it stays deleted."""
    if said.inherit is not None:
        return said.inherit
    own = {slug for lang in LANGUAGES for slug in notebooks(root, lang)}
    if said.parts is None:
        return HOME not in own or (root / contents.FILE).is_file()
    return HOME not in own or len(said.listed & own) < len(said.listed - own)


def inherited(said: Contents, lang: str) -> dict[str, Path]:
    found = notebooks(STANDARD, lang).items()
    return {slug: path for slug, path in found if slug not in GUIDES or slug in said.listed}


def is_unnamed(home: Chapter | None) -> bool:
    """Whether a home page, inherited or copied, still has the standard one's heading."""
    if not home:
        return False
    return home.title == home._replace(path=STANDARD / home.lang / home.path.name).title


def order(said: Contents, slugs: Collection[str], lang: str, inheriting: bool) -> dict[str, str]:
    """The chapters in the book's order, each with the title of its part."""
    parts = [(part.title.get(lang, ""), [*part.chapters]) for part in said.parts or ()]
    if inheriting or said.parts is None:
        for usual in contents_of(STANDARD).parts or ():
            title = usual.title.get(lang, "")
            rest = [slug for slug in usual.chapters if slug not in said.listed]
            if namesakes := [chapters for other, chapters in parts if title and other == title]:
                namesakes[-1] += rest
            else:
                parts.insert(0 if HOME in rest else len(parts), (title, rest))
    placed: dict[str, str] = {}
    for title, chapters in parts:
        placed |= {slug: title for slug in chapters if slug in slugs and slug not in placed}
    last = next(reversed(placed.values()), "")
    if inheriting:  # they would be lost among the references
        with speaking(lang):
            last = said.title.get(lang) or _("Other chapters")
    return placed | {slug: last for slug in sorted(slugs) if slug not in placed}
