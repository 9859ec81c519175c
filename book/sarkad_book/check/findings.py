"""Going through a book's files, and carrying on past each problem."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sarkad import SarkadError
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt, unknown
from sarkad.core.mistakes import apart, noting, salvaged
from sarkad.files import contents, house, world
from sarkad.games import GAMES
from sarkad_book.check.links import Links
from sarkad_book.render.logos import read_logo
from sarkad_book.source import conditions, standard
from sarkad_book.source.book import HOUSE_RULES, Book
from sarkad_book.source.chapter import Chapter
from sarkad_widgets import settings
from sarkad_widgets.settings import Settings
from sarkad_widgets.world.lists import CHAPTERS

Errors = list[SarkadError]


class Findings(NamedTuple):
    """A problem stops a build. A remark is a guess, or something that readers would not miss."""

    problems: Errors
    remarks: Errors


def _placed(error: SarkadError, *places: object) -> SarkadError:
    error.places[:0] = places
    return error


def _open(root: Path, problems: Errors) -> Book:
    """As much of it as can be read."""
    own = salvaged(problems, lambda: settings.read(root), Settings())
    book = Book(root, own, salvaged([], lambda: standard.contents_of(root), contents.Contents()))
    with noting(problems):
        book.check_editions()
    return replace(book, settings=replace(own, left_out=book.left_out))


def _unknown_chapters(book: Book, key: str, slugs: list[str]) -> Iterator[SarkadError]:
    roots = (book.root, standard.STANDARD) if book.inherits or key == "leave_out" else (book.root,)
    known = {s for root in roots for lang in book.editions for s in standard.notebooks(root, lang)}
    for slug in (slug for slug in slugs if slug not in known):
        yield _placed(unknown(slug, sorted(known)), contents.FILE, key)


def _misplaced(book: Book) -> Iterator[SarkadError]:
    """What is given twice, or where the book does not look."""
    listed = [slug for part in book.contents.parts or () for slug in part.chapters]
    yield from _unknown_chapters(book, "parts", listed)
    for slug in (slug for slug, count in Counter(listed).items() if count > 1):
        cause = Message("“{key}” is given twice.", key=excerpt(slug))
        yield _placed(SarkadError(cause), contents.FILE, "parts")
    for lang in book.editions:
        stated: dict[str, Chapter] = {}
        for chapter in sorted(book.chapters(lang), key=book.owns):
            for rule in chapter.outline.rules:
                if (first := stated.get(rule)) and not chapter.lent_to:
                    source = N_("“{name}” is given twice. It is also in {place}.")
                    cause = Message(source, name=rule, place=first.file)
                    yield _placed(SarkadError(cause), chapter.file)
                stated.setdefault(rule, chapter)
    for path in sorted(book.root.glob("[!._]*.ipynb")):
        yield _placed(SarkadError(Message("a chapter goes in the folder fr or en.")), path)


def _out_of_step(book: Book) -> Iterator[SarkadError]:
    """The author's own chapters follow neither `games` nor the world by themselves."""
    letters = {game.letter for game in GAMES.values() if game.key not in book.settings.games}
    for chapter in (c for lang in book.editions for c in book.chapters(lang) if not c.lent_to):
        if any(rule[0] in letters for rule in chapter.outline.rules):
            cause = Message("this states rules of a game that the book does not play.")
            yield _placed(SarkadError(cause), chapter.file)
    kinds = {each.kind for each in book.settings.world.listings}
    for slug in (slug for slug, listed in CHAPTERS.items() if kinds & {*listed}):
        if not any(book.chapter(lang, slug) for lang in book.editions) and (
            slug not in book.contents.leave_out
        ):
            cause = Message("readers cannot browse it all. Run `sarkad copy {name}`.", name=slug)
            yield _placed(SarkadError(cause), world.FOLDER)


def _unheard_house(book: Book) -> Iterator[SarkadError]:
    """House rules that nothing plays, or that a copy of a chapter knows nothing of."""
    if "sarkad" not in book.settings.games:
        unread: Errors = []
        path = book.root / house.FILE
        if salvaged(unread, lambda: settings.from_file(path, house.parse_house), None) or unread:
            cause = Message("these are rules of Sarkad, which the book does not play.")
            yield _placed(SarkadError(cause), house.FILE)
    elif book.settings.house:
        for lang, slug in product(book.editions, (HOUSE_RULES, "questions")):
            chapter = book.chapter(lang, slug)
            if chapter and b"if-house" not in chapter.path.read_bytes() and not chapter.lent_to:
                source = N_(
                    "this may belie house.toml. `sarkad copy {name}` gives one that follows it."
                )
                yield _placed(SarkadError(Message(source, name=slug)), chapter.file)


def _unknown_rules(book: Book) -> Iterator[SarkadError]:
    rules = {rule for lang in book.editions for rule in book.rules(lang)}
    added = book.settings.additions
    cited = [("rulings", key, each.rule) for key, each in added.rulings.items()]
    cited += [
        ("glossary", key.removeprefix("term-"), rule)
        for key, each in added.glossary.items()
        for rule in each.rules
    ]
    for kind, key, rule in (each for each in cited if each[2] not in rules):
        cause = Message("no chapter states the rule {rule}.", rule=rule)
        yield _placed(SarkadError(cause), "words.toml", kind, key)


def _chapters(book: Book, found: Findings) -> None:
    """The author's own, even those that the book leaves out, perhaps by a slip."""
    links = Links(book)
    for lang in book.editions:
        shown = {chapter.path: chapter for chapter in book.chapters(lang)}
        for slug, path in sorted(standard.notebooks(book.root, lang).items()):
            chapter = shown.get(path) or Chapter(path)
            with noting([] if slug in book.contents.leave_out else found.problems):
                for number, cell in enumerate(chapter.written, 1):
                    for error in conditions.mistakes(cell):
                        found.problems.append(_placed(error, chapter.place(number)))
                if path in shown:
                    links.check(chapter, found.problems)


def _from_root(errors: Errors, root: Path) -> Errors:
    """One by one and file by file, each named as it is in the book's folder."""
    single = apart(errors)
    for error in single:
        error.places = [
            p.relative_to(root).as_posix() if isinstance(p, Path) and root in p.parents else p
            for p in error.places
        ]
    return sorted(single, key=lambda error: str(next(iter(error.places), "")).partition(",")[0])


def check(root: Path) -> Findings:
    found = Findings([], [])
    book = _open(root, found.problems)
    for read in (read_logo, Book.everyday_words):
        with noting(found.problems):
            read(book)
    found.problems.extend(_unknown_chapters(book, "leave_out", [*book.contents.leave_out]))
    # A full copy may still list the chapters that were deleted from it.
    (found.problems if book.inherits else found.remarks).extend(_misplaced(book))
    found.problems.extend(_unknown_rules(book))
    reading = world.read_world(root / world.FOLDER, book.settings.games, book.settings.house)
    found.problems.extend(reading.problems)
    found.remarks.extend(reading.remarks)
    found.remarks.extend(_out_of_step(book))
    found.remarks.extend(_unheard_house(book))
    _chapters(book, found)
    return Findings(*(_from_root(errors, root) for errors in found))
