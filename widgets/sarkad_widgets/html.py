"""HTML in which every plain string is escaped, so that users' text stays text."""

from collections.abc import Iterable

from markupsafe import Markup, escape

Content = str | int | None | Iterable["Content"]

_VOID = {"input", "br", "hr"}


def _pieces(content: Content, out: list[str]) -> list[str]:
    if isinstance(content, str | int):
        out.append(escape(content))
    elif content is not None:
        for part in content:
            _pieces(part, out)
    return out


def join(*content: Content) -> Markup:
    return Markup("".join(_pieces(content, [])))


def tag(selector: str, /, *content: Content, **attributes: object) -> Markup:
    """`tag("p.note", "text", aria_live="polite")`. None or False leaves an attribute out."""
    name, *classes = selector.split(".")
    out = [f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"]
    for key, value in attributes.items():
        if value is not None and value is not False:
            key = key.rstrip("_").replace("_", "-")
            out.append(f" {key}" if value is True else f' {key}="{escape(value)}"')
    out.append(">")
    if name not in _VOID:
        _pieces(content, out).append(f"</{name}>")
    return Markup("".join(out))
