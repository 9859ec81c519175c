"""A long report, cut into posts that a forum or a chat accepts."""

from collections.abc import Callable, Iterable, Iterator

from sarkad.text.markup import Markup

Length = Callable[[str], int]
Piece = tuple[str, str]  # what joins it to the piece before, and its text


def _inside(template: str, line: str) -> str | None:
    """What `template` was filled with to give `line`, if it was."""
    opening, closing = template.split("{}")
    inner = line.removeprefix(opening).removesuffix(closing)
    fits = template.format(inner) == line and "\n" not in line
    return inner if fits else None


def _packed(pieces: Iterable[Piece], room: int, length: Length) -> list[str]:
    posts, used = list[str](), room
    for joint, text in pieces:
        used += length(joint + text)
        if posts and used <= room:
            posts[-1] += joint + text
        else:
            posts.append(text)
            used = length(text)
    return posts


def _cut_line(line: str, room: int, style: Markup) -> list[str]:
    """Between words, else letters. Bold is closed at each cut, and opened again after it."""
    inner = _inside(style.strong, line)
    template = "{}" if inner is None else style.strong
    room -= style.length(template.format(""))
    pieces: list[Piece] = []
    for word in (line if inner is None else inner).split(" "):
        first, *rest = [word] if style.length(word) <= room else list(word)
        pieces += [(" ", first), *(("", letter) for letter in rest)]
    return [template.format(part) for part in _packed(pieces, room, style.length)]


def _pieces(text: str, limit: int, style: Markup) -> Iterator[Piece]:
    """Whole turns where they fit, else lines. A heading is one piece with what follows it."""
    heading = ""
    paragraphs = text.split("\n\n")
    for number, paragraph in enumerate(paragraphs, 1):
        if (
            number < len(paragraphs)
            and _inside(style.heading, paragraph) is not None
            and style.length(heading + paragraph) < limit // 2
        ):
            heading += paragraph + "\n\n"
            continue
        room, joint = limit - style.length(heading), "\n\n"
        for line in [paragraph] if style.length(paragraph) <= room else paragraph.split("\n"):
            for part in [line] if style.length(line) <= room else _cut_line(line, room, style):
                yield joint, heading + part
                heading, joint = "", "\n"


def split(text: str, style: Markup) -> list[str]:
    if style.limit is None:
        return [text.strip()]
    room = style.limit - 1
    return _packed(_pieces(text.strip(), room, style), room, style.length)
