"""Values in prose: the author writes an expression once, and the book keeps its value.

In a Markdown cell, a heading included, type MyST's role: endurance + {eval}`guard`. `refresh`
saves it as `<span data-eval="guard">10</span>`, which JupyterLab shows as 10, and rewrites the
value each time. To change it, edit the expression between the quotes. Code spans and blocks
are left alone.

`docs/editing.md` says what an expression can name, and `run/in_kernel.py` works it out.
"""

import html
import re
from collections.abc import Callable, Iterable

FENCE = r"^[ >]*(?P<fence>```+(?=[^`\n]*$)|~~~+) .*? (?:^[ >]*(?P=fence)|\Z)"
CODE_SPAN = r"(?P<ticks>`+)(?!`) (?:(?!\n\s*\n).)*? (?<!`)(?P=ticks)(?!`)"
_VALUE = re.compile(
    rf"""(?msx) {FENCE}
    | <!--.*?-->
    | \\.
    | \{{eval\}}`(?P<typed>[^`]*)`
    | <span\ data-eval=(?P<quote>["'])(?P<saved>(?:(?!(?P=quote)).)*)(?P=quote)>
      (?P<value>[^<]*)</span>
    | {CODE_SPAN}
    """
)
# As entities, these mean nothing to Markdown, to a table or to MathJax.
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$<>&\n]")
_ATTRIBUTE = re.compile(r"[|$`]|&(?=[#\w]+;)")


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _expression(found: re.Match[str]) -> str | None:
    if found["typed"] is not None:
        return re.sub(r"\s*\n\s*", " ", found["typed"]).strip()
    return found["saved"] and re.sub(r"&[#\w]+;", lambda e: html.unescape(e[0]), found["saved"])


def _replace(text: str, replace: Callable[[str, re.Match[str]], str]) -> str:
    def each(found: re.Match[str]) -> str:
        expression = _expression(found)
        return found[0] if expression is None else replace(expression, found)

    return _VALUE.sub(each, text) if "eval" in text else text


def _found(text: str) -> list[re.Match[str]]:
    matches = _VALUE.finditer(text) if "eval" in text else ()
    return [found for found in matches if _expression(found) is not None]


def expressions(text: str) -> list[str]:
    """Those in a cell's Markdown, in order, whether just typed or already saved."""
    return [_expression(found) or "" for found in _found(text)]


def saved(text: str) -> list[str | None]:
    """The value of each, or None for one that has just been typed."""
    return [found["value"] for found in _found(text)]


def filled(text: str, values: Iterable[str]) -> str:
    """With each expression saved beside its value."""
    remaining = iter(values)

    def span(expression: str, _found: re.Match[str]) -> str:
        quote = "'" if '"' in expression else '"'
        code = _ATTRIBUTE.sub(_entity, expression).replace(quote, "&#39;")
        value = _MARKDOWN.sub(_entity, next(remaining))
        return f"<span data-eval={quote}{code}{quote}>{value}</span>"

    return _replace(text, span)


def plain(text: str) -> str:
    """With each saved value in its expression's place."""
    return _replace(
        text, lambda _code, found: found[0] if found["value"] is None else found["value"]
    )
