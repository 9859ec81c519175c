"""Markdown and LaTeX as HTML. Maths become MathML here, so that a page needs no script for them."""

import html
import re
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin


def maths(latex: str, display: bool = False) -> str:
    """What cannot be read is shown as it was typed."""
    # The converter knows `align*`, and leaves the `&` of its kin in the formula.
    known = re.sub(r"(\\begin|\\end)\{(?:aligned|eqnarray\*?)\}", r"\1{align*}", latex)
    known = re.sub(r"(?<=\d),(?=\d)", "{,}", known)
    try:
        formula = convert_to_element(known, display="block" if display else "inline")
    except Exception:  # its errors have no common base
        return f'<code class="bad-maths">{html.escape(latex)}</code>'
    for element in formula.iter():
        element.text = element.text and html.unescape(element.text)
        if len(element) == 1 and element.tag == "mrow" and element[0].text == ",":
            element[0].attrib |= {"lspace": "0", "rspace": "0"}  # a decimal comma
    mathml = ElementTree.tostring(formula, encoding="unicode", short_empty_elements=False)
    return f'<span class="formula" tabindex="0">{mathml}</span>' if display else mathml


# Jupyter's Markdown eats one backslash before its maths are read, so authors type two.
_DOUBLED = re.compile(r"\\\\(?:\$|\((?P<inline>.+?)\\\\\)|\[(?P<inline_double>.+?)\\\\\])", re.S)


def _doubled(state: StateInline, silent: bool) -> bool:
    if not (found := _DOUBLED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and found.lastgroup:
        state.push(f"math_{found.lastgroup}", "math", 0).content = found[found.lastgroup]
    elif not silent:
        state.pending += "$"
    state.pos = found.end()
    return True


# A dollar beside a figure is a price, as in “5 $ or 10 $”, unless TeX follows it.
_PRICE = re.compile(
    r"""(?x) (?: (?<=\d)\$ | (?<=\d\s)\$(?=[\s,.;:!?)]) | \$(?=\d[^$]*(?:\s\$|\$\d)) )
    (?! \$ | [^$]*[\\^_=][^$]*\$ )"""
)
_ENVIRONMENT = re.compile(r"\\begin\{([a-z]+\*?)\}.+?\\end\{\1\}", re.S | re.I)


def _price(state: StateInline, silent: bool) -> bool:
    if not _PRICE.match(state.src, state.pos, state.posMax):
        return False
    state.pending += "" if silent else "$"
    state.pos += 1
    return True


def _environment(state: StateInline, silent: bool) -> bool:
    """As in Jupyter, any of them is a formula, with no dollars and anywhere in a paragraph."""
    if not (found := _ENVIRONMENT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline_double", "math", 0).content = found[0]
    state.pos = found.end()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    dollarmath_plugin(parser, allow_labels=False, double_inline=True)
    parser.inline.ruler.before("escape", "doubled", _doubled)
    parser.inline.ruler.before("escape", "environment", _environment)
    parser.inline.ruler.before("math_inline", "price", _price)
    amsmath_plugin(parser)
    # A note may be in another cell than its call: `prose` pairs them once the page is whole.
    footnote_plugin(parser, inline=False, move_to_end=False, always_match_refs=True)

    def render(_renderer: object, tokens: Sequence[Token], at: int, *_rest: Any) -> str:
        token = tokens[at]
        label = html.escape(token.meta.get("label", ""))
        match token.type:
            case "footnote_ref":
                return f'<sup data-note="{label}">[^{label}]</sup>'
            case "footnote_reference_open":
                return f'<div data-note="{label}">'
            case "footnote_reference_close":
                return "</div>"
        formula = maths(token.content.strip(), display=token.type != "math_inline")
        return f"<p>{formula}</p>\n" if token.block else formula

    notes = "footnote_ref", "footnote_reference_open", "footnote_reference_close"
    for kind in (*notes, "math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, render)
    return parser


_MARKDOWN = _parser()


def markdown(text: str) -> str:
    return str(_MARKDOWN.render(text))


def latex(text: str) -> str:
    """A `Math` or `Latex` output: one formula, or text with formulas in it."""
    text = re.sub(r"(?<!\\)\\\[(.+?)\\\]", r"$$\1$$", text.strip(), flags=re.DOTALL)
    text = re.sub(r"(?<!\\)\\\(\s*(.+?)\s*\\\)", r"$\1$", text, flags=re.DOTALL)
    if whole := re.fullmatch(r"\$+((?:\\\$|[^$])+)\$+", text):
        return f"<p>{maths(whole[1], display=True)}</p>"
    return markdown(text)
