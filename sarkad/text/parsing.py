"""A post as tags and text, whether it is in BBCode, Markdown, HTML or all three.

BBCode and then Markdown are rewritten as HTML, with each line left where it was. The parsers are
imported on use, since the static site fetches them only then.
"""

import html
import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from sarkad.core.catalogue import Message, number
from sarkad.core.errors import MalformedError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

MAX_MARKS = 20_000
# As on GitHub, the punctuation after an address is not part of it.
ADDRESS = (
    r"""(?i:https?://|\bwww\.)(?:[^\s<>()\[\]"«»“”]|\([^\s<>()]*+\)|\[[^\s<>\[\]]*+\])+"""
    r"(?<![.,;:!?…*_~|'’`])"
)

_BBCODE = "bb-"
# `[left arm 2]` is no tag.
_ASIDE = re.compile(r"[\[<][^\s=]++\s[^=\d]*+\d[^=]*[\]>]", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,30};")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
# What Markdown leaves alone: an address, a product, and a `<` that opens no tag.
_TEXT = re.compile(
    rf"(?:{ADDRESS}|(?<=\d)\*(?=\d)|[^\\*_~|\[\]!<]"
    r"|<(?!(?i:/?[a-z][^<>]*+>|!doctype[^<>]*+>)|!--(?:(?!<!--|-->)(?s:.))*+-->))++"
)
# Discord's marks. Unlike CommonMark's, they hold whatever spaces or punctuation they touch.
_DISCORD = {
    "s": re.compile(r"(?<!~)~~(?!~)(\S(?s:.)*?|.+?)(?<!~)~~(?!~)"),
    "b": re.compile(r"(?<![\w*])\*\*([^\s*][^*\n]*+)\*\*(?!\*)"),
    "u": re.compile(r"(?<!\w)__([^\s_][^_\n]*+)__(?!_)"),
    "spoiler": re.compile(r"(?<![\w|])\|\|([^\s|][^|\n]*+)(?<!\s)\|\|(?![\w|])"),
}
_ORNAMENT = re.compile(r"^([^\w\n~]*+)~~ ([^\d\n~]++)~~(?=[^\w\n]*+$)", re.MULTILINE)


class Tag(NamedTuple):
    """A BBCode tag's own value, as in `[url=…]`, is the attribute `value`."""

    name: str
    closes: bool
    attributes: dict[str, str]
    typed: str


def parse(text: str, known: Collection[str]) -> list[tuple[int, Tag | str]]:
    """Each tag and each text, with the number of the line where it starts.

    A word in square brackets is a tag if it is `known`, or if the post closes it.
    """
    # Twice: a forum may escape what was escaped already.
    for _pass in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _LINE_END.sub("\n", text)
    if sum(map(text.count, "\n[<*_~|\\")) > MAX_MARKS:
        why = Message(
            "This text is too long: it has over {limit} lines and marks of formatting. "
            "Paste less of it at a time.",
            limit=number(MAX_MARKS),
        )
        raise MalformedError(why)
    text = "\n".join(_from_bbcode(text, known))
    return _from_html(_markdown().renderInline(_ORNAMENT.sub(r"\1~ \2~", text)))


def _from_bbcode(text: str, known: Collection[str]) -> Iterator[str]:
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    tags = re.findall(r"\[/?(([a-z*][a-z0-9]*+)[\w:]*+)(?!\]\(http)", text.lower())
    names = {*known, "*", *re.findall(r"\[/([a-z][a-z0-9]*+)[]:]", text.lower())}
    # phpBB signs its tags: `[b:1x9]`.
    for signed in {signed for signed, name in tags if name in names}:
        parser.add_formatter(signed, None)
    for line in text.split("\n"):
        # The parser would take the apostrophe of `[quote=d'Arc]` for an opening quote.
        parts = []
        for kind, signed, options, typed in parser.tokenize(line.replace("'", "\0")):
            name = _BBCODE + (signed or "").partition(":")[0].replace("*", "li")
            if kind == parser.TOKEN_TAG_START and _ASIDE.fullmatch(typed):
                parts.append(typed)
            elif kind == parser.TOKEN_TAG_START:
                value = html.escape(options.get(signed, "").strip("\0"))
                parts.append(f'<{name} value="{value}">')
            else:
                parts.append(f"</{name}>" if kind == parser.TOKEN_TAG_END else typed)
        yield "".join(parts).replace("\0", "'")


@cache
def _markdown() -> "MarkdownIt":
    """Inline marks only. On Discord, a quote or a list does not run on into the next line."""
    from markdown_it import MarkdownIt

    rules = ["escape", "emphasis", "link", "image", "autolink", "html_inline"]
    parser = MarkdownIt("zero", {"html": True}).enable(rules)
    parser.inline.ruler.at("text", _text)
    parser.inline.ruler.before("emphasis", "discord", _discord)
    return parser


def _text(state: "StateInline", silent: bool) -> bool:
    if found := _TEXT.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def _discord(state: "StateInline", silent: bool) -> bool:
    for name, pattern in _DISCORD.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                end, (state.pos, state.posMax) = state.posMax, found.span(1)
                state.push(f"{name}_open", name, 1)
                state.md.inline.tokenize(state)
                state.push(f"{name}_close", name, -1)
                state.posMax = end
            state.pos = found.end()
            return True
    return False


def _from_html(text: str) -> list[tuple[int, Tag | str]]:
    from html.parser import HTMLParser

    found: list[tuple[int, Tag | str]] = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            if _ASIDE.fullmatch(typed := self.get_starttag_text() or ""):
                self.handle_data(typed)
            else:
                self.add(tag, False, {key: value for key, value in attrs if value})

        def handle_endtag(self, tag: str) -> None:
            self.add(tag, True, {})

        def handle_data(self, data: str) -> None:
            found.append((self.getpos()[0], data))

        def set_cdata_mode(self, *_element: object, **_options: object) -> None:
            """A `<script>` that is never closed must not swallow the rest."""

        def add(self, tag: str, closes: bool, attributes: dict[str, str]) -> None:
            name = tag.removeprefix(_BBCODE)
            typed = f"</{name}>" if closes else self.get_starttag_text() or ""
            if name != tag:
                typed = f"[{'/' * closes}{name}]"
            found.append((self.getpos()[0], Tag(name, closes, attributes, typed)))

    parser = Parser()
    parser.feed(text)
    parser.close()
    return found
