"""The text formats of a report, and how each keeps a user's name inert."""

import re
from collections.abc import Callable
from typing import NamedTuple

_INVISIBLE = "\u200b"  # a zero-width space


def _unlink(text: str) -> str:
    """Keep forums and chats from turning a name into a mention or a link."""
    return re.sub(r"@|:(?=\S)|(?<=www)\.", lambda mark: mark[0] + _INVISIBLE, text, flags=re.I)


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|~#&$]|^[-+=]", r"\\\g<0>", _unlink(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _bbcode(text: str) -> str:
    # BBCode has no escape that all forums know, but none reads a tag with a space in it.
    return _unlink(text).replace("[", "[" + _INVISIBLE)


class Markup(NamedTuple):
    escape: Callable[[str], str]
    heading: str
    strong: str
    detail: str


MARKUPS = {
    "text": Markup(str, "== {} ==", "{}", "    {}"),
    "markdown": Markup(_markdown, "### {}", "**{}**", "- {}"),
    "bbcode": Markup(_bbcode, "[b][u]{}[/u][/b]", "[b]{}[/b]", "• {}"),
}
