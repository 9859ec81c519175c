"""What a code cell shows, as HTML."""

import json
import re
from collections.abc import Mapping
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup

from sarkad_book.source import markup
from sarkad_widgets.kit.html import Content, join

_PANDAS = re.compile(r'<table [^>]*(?:class="dataframe"|id="T_)')
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_JSON = "application/json"
# The kinds of data that a page draws, besides plain text.
DRAWN = {"text/html", "image/svg+xml", "text/markdown", "text/latex", _JSON, *_PICTURES}


def _frame(html: str) -> Content:
    """A pandas table scrolls in its own box. A styled one chose its colours for a light page."""
    soup = BeautifulSoup(html, "html.parser")
    for style in soup.select("style[scoped]"):
        style.extract()
    for table in soup.select("table"):
        del table["border"]
        for cell in table.select("tbody td, tbody th"):
            if re.fullmatch(r"[-+−]?[\d.,\s]+%?|NaN", cell.get_text()):
                cell["class"] = " ".join([*cell.get_attribute_list("class"), "figure"])
    coloured = any(re.search("color|background", style.text) for style in soup.select("style"))
    box = Markup('<div class="{}" tabindex="0">{}</div>')
    return box.format("frame lit" if coloured else "frame", Markup(soup.decode()))


def _picture(kind: str, data: str, details: Mapping[str, Any], text: str) -> Content:
    # matplotlib's text is only `<Figure size 640x480 with 1 Axes>`.
    alt = details.get("alt") or ("" if text.startswith("<") else text)
    width = Markup(' width="{}"').format(details["width"]) if "width" in details else ""
    picture = Markup('<img class="lit" src="data:{};base64,{}" alt="{}"{}>')
    return Markup("<figure class='plot'>{}</figure>").format(
        picture.format(kind, "".join(data.split()), alt, width)
    )


def _overwritten(line: str) -> str:
    shown: list[str] = []
    cursor = 0
    for piece in re.split(r"([\r\b])", line):
        if piece == "\r":
            cursor = 0
        elif piece != "\b":
            shown[cursor : cursor + len(piece)] = piece
            cursor += len(piece)
        elif cursor:
            cursor -= 1
            del shown[cursor]
    return "".join(shown)


def _on_screen(text: str) -> str:
    """Without colours, and with what a carriage return or a backspace wrote over.

    `theme/widgets/outputs.js` does the same, live.
    """
    plain = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)
    return "\n".join(map(_overwritten, plain.split("\n")))


def output(shown: Mapping[str, Any]) -> Content:
    """One of those that `cells.merged` gives."""
    if "ename" in shown:  # its traceback would quote the code
        return Markup("<pre>{ename}: {evalue}</pre>").format(**shown)
    bundle = shown.get("data", {}).items()
    data = {kind: "".join(text) for kind, text in bundle if kind.startswith(("text/", "image/"))}
    text = data.get("text/plain") or "".join(shown.get("text", ""))
    if html := data.get("text/html"):
        return _frame(html) if _PANDAS.search(html) else Markup(html)
    if svg := data.get("image/svg+xml"):
        drawing = Markup(svg[max(svg.find("<svg"), 0) :])
        return Markup('<figure class="plot lit">{}</figure>').format(drawing)
    if "text/markdown" in data:
        return Markup(markup.markdown(data["text/markdown"]))
    if "text/latex" in data:
        return Markup(markup.latex(data["text/latex"]))
    for kind in _PICTURES:
        if kind in data:
            return _picture(kind, data[kind], shown.get("metadata", {}).get(kind, {}), text)
    if _JSON in shown.get("data", {}):
        text = json.dumps(shown["data"][_JSON], indent=2, ensure_ascii=False)
    # `frame.plot()` ends a cell with its axes, whose name says nothing to a reader.
    if re.fullmatch(r"(?:array\()?[\[\s]*<(?:Axes|matplotlib\.).*|Text\(.*\)", text, re.DOTALL):
        return None
    plain = _on_screen(text)
    return join(Markup("<pre>{}</pre>").format(plain)) if plain.strip() else None
