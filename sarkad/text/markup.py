"""The text formats of a report: their marks, and how each keeps a user's name inert."""

import html
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

_INVISIBLE = "\u200b"  # a zero-width space
_MARKDOWN_LINK = "[{label}](<{address}>)"
_BBCODE_LINK = "[url={address}]{label}[/url]"


def _unlink(text: str) -> str:
    """Keep forums and chats from turning a name into a mention or a link."""
    return re.sub(r"@|:(?=\S)|(?<=www)\.", lambda mark: mark[0] + _INVISIBLE, text, flags=re.I)


def _unping(text: str) -> str:
    """Plain text is pasted into chats too. An e-mail address is left whole."""
    return re.sub(r"(?<![\w/])@(?=\S)|@(?=everyone|here)", f"@{_INVISIBLE}", text, flags=re.I)


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~#&$]|^[-+=]", r"\\\g<0>", _unlink(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _bbcode(text: str) -> str:
    # BBCode has no escape that all forums know, but none reads a tag with a space in it.
    # Some forums read HTML too.
    return re.sub(r"[\[<]", rf"\g<0>{_INVISIBLE}", _unlink(text))


def _unsmile(text: str) -> str:
    """Each of phpBB's smileys opens with its eyes: a colon, a semicolon or an 8.

    An address is left whole. A name holds none, once it is escaped.
    """
    eyes = rf"(\[url[]=][^][]*)|[:;](?![\s{_INVISIBLE}])|8(?=-?[)O])"
    return re.sub(eyes, lambda found: found[1] or found[0] + _INVISIBLE, text)


def _chat_length(text: str) -> int:
    """Discord counts as JavaScript does: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _forum_length(text: str) -> int:
    """The most that a forum may count, once it has escaped the post for HTML."""
    return _chat_length(html.escape(text))


class Markup(NamedTuple):
    """`finish` sees the whole text, since a smiley can be half a name and half our punctuation.

    The fields from `emphasis` on write the arbiter's narration.
    """

    escape: Callable[[str], str]
    heading: str
    strong: str
    detail: str
    finish: Callable[[str], str] = str
    limit: int | None = None
    length: Callable[[str], int] = _chat_length
    link: str = "{label}\n{address}"
    # Outermost first. Struck words would change their meaning if they lost their mark.
    emphasis: Mapping[str, str] = {"struck": "~~{}~~"}
    quote: str = "> {}"
    address: str = "{}"
    inline_link: str = "{label} ({address})"


MARKUPS = {
    "text": Markup(str, "== {} ==", "{}", "    {}", _unping),
    "markdown": Markup(
        _markdown,
        "### {}",
        "**{}**",
        "- {}",
        limit=2_000,
        link=_MARKDOWN_LINK,
        emphasis={
            "spoiler": "||{}||",
            "struck": "~~{}~~",
            "underline": "__{}__",
            "bold": "**{}**",
            "italic": "*{}*",
        },
        address="<{}>",
        inline_link=_MARKDOWN_LINK,
    ),
    "bbcode": Markup(
        _bbcode,
        "[b][u]{}[/u][/b]",
        "[b]{}[/b]",
        "• {}",
        _unsmile,
        60_000,
        _forum_length,
        link=_BBCODE_LINK,
        emphasis={
            "spoiler": "[spoiler]{}[/spoiler]",
            "struck": "[s]{}[/s]",
            "underline": "[u]{}[/u]",
            "bold": "[b]{}[/b]",
            "italic": "[i]{}[/i]",
        },
        quote="[quote]{}[/quote]",
        address="[url]{}[/url]",
        inline_link=_BBCODE_LINK,
    ),
}
