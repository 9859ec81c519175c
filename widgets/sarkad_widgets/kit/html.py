"""HTML in which every plain string is escaped, so that users' text stays text."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

Content = str | int | None | Iterable["Content"]

_VOID = {"input", "br", "hr"}


# Each keystroke draws a panel again, with nearly all the same words: in a browser, escaping
# them afresh would take longer than the rules do. Typed, as 1 is True and markup equals its text.
_escape = lru_cache(maxsize=4096, typed=True)(escape)
_LONGEST_KEPT = 200  # a fight's report is not worth holding on to


def _pieces(content: Iterable[Content], out: list[str]) -> list[str]:
    for part in content:
        if type(part) is Markup:
            out.append(part)
        elif isinstance(part, str):
            out.append(_escape(part) if len(part) <= _LONGEST_KEPT else escape(part))
        elif isinstance(part, int):
            out.append(_escape(part))
        elif part is not None:
            _pieces(part, out)
    return out


@lru_cache(maxsize=512)
def _opening(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return name, f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"


@lru_cache(maxsize=4096, typed=True)
def _attribute(key: str, value: object) -> str:
    key = key.rstrip("_").replace("_", "-")
    return f" {key}" if value is True else f' {key}="{escape(value)}"'


def join(*content: Content) -> Markup:
    return Markup("".join(_pieces(content, [])))


def tag(selector: str, /, *content: Content, **attributes: object) -> Markup:
    """`tag("p.note", "text", aria_live="polite")`. None or False leaves an attribute out."""
    name, opening = _opening(selector)
    out = [opening]
    for key, value in attributes.items():
        if value is not None and value is not False:
            out.append(_attribute(key, value if isinstance(value, (str, int)) else escape(value)))
    out.append(">")
    if name not in _VOID:
        _pieces(content, out).append(f"</{name}>")
    return Markup("".join(out))
