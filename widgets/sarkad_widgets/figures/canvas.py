"""Shapes and wrapped text, on a sheet as wide as a phone's column.

Everything is in `currentColor`, so a figure is legible where `figures.css` is not loaded.
"""

import re
import unicodedata
from typing import Literal, NamedTuple

from markupsafe import Markup

from sarkad.core.catalogue import _, language
from sarkad.text.typography import typeset
from sarkad_widgets.kit.html import Content, tag

WIDTH = 328
LINE = 15
PADDING = 6
RULED = "*"
Tone = Literal["ink", "soft", "harm", "good", "gold", "ruled"]
Anchor = Literal["start", "middle", "end"]

_SIZE, _BOLD_SIZE = 12, 13
# In ems, in DejaVu Sans: the widest font that a system is likely to choose.
_EMS = {
    0.3: "ijlI.,:;’ \u00a0",
    0.41: "frt()-",
    0.53: "cszx*?L",
    0.64: "abdeghknopquvy0123456789EFPSTY",
    0.98: "mwMW%",
}


def _measure(text: str, bold: bool) -> float:
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    ems = sum(next((em for em, alike in _EMS.items() if c in alike), 0.8) for c in letters)
    return ems * (_BOLD_SIZE * 1.13 if bold else _SIZE)


def _wrap(text: str, width: float, bold: bool) -> list[str]:
    lines: list[str] = []
    for word in typeset(text, language()).split(" ") if text else ():
        if lines and _measure(f"{lines[-1]} {word}", bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _marked(text: str, element: str) -> Content:
    parts = re.split(f"({re.escape(RULED)})", text)
    return [tag(f"{element}.sk-ruled", part) if part == RULED else part for part in parts]


def _rounded(**lengths: float) -> dict[str, str]:
    return {name: f"{round(length, 1):g}" for name, length in lengths.items()}


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


class Canvas:
    def __init__(self) -> None:
        self.shapes: list[Content] = []
        self.words: list[Content] = []
        self.height = 0.0

    def text(
        self,
        x: float,
        top: float,
        text: str,
        width: float = WIDTH,
        anchor: Anchor = "start",
        tone: Tone = "ink",
        bold: bool = False,
    ) -> float:
        """Returns its foot. A word that is wider than `width` is squeezed."""
        for line in _wrap(text, width, bold):
            fit = {"textLength": round(width), "lengthAdjust": "spacingAndGlyphs"}
            self.words.append(
                tag(
                    f"text.sk-{tone}",
                    _marked(line, "tspan"),
                    **_rounded(x=x, y=top + LINE - 3.5),
                    **(fit if _measure(line, bold) > width else {}),
                    **({"font_weight": 700, "font_size": _BOLD_SIZE} if bold else {}),
                    text_anchor=None if anchor == "start" else anchor,
                )
            )
            top += LINE
        self.height = max(self.height, top)
        return top

    def rectangle(
        self,
        box: Box,
        tone: Tone = "soft",
        shade: float = 0.1,
        radius: float = 7,
        edge: Literal["none", "solid", "dashed"] = "solid",
    ) -> Box:
        self.shapes.append(
            tag(
                f"rect.sk-{tone}",
                **_rounded(x=box.left, y=box.top, width=box.width, height=box.height, rx=radius),
                fill_opacity=str(shade),
                stroke=None if edge == "none" else "currentColor",
                stroke_dasharray="4 3" if edge == "dashed" else None,
            )
        )
        self.height = max(self.height, box.bottom)
        return box

    def card(
        self,
        left: float,
        top: float,
        width: float,
        title: str,
        detail: str = "",
        tone: Tone = "ink",
        least: float = 0,
    ) -> Box:
        """A box round its words, at `least` that high. A state has a tone, and a step has none."""
        inner, centre = width - 2 * PADDING, left + width / 2
        words = LINE * (len(_wrap(title, inner, True)) + len(_wrap(detail, inner, False)))
        box = Box(left, top, width, max(least, words + 2 * PADDING))
        foot = self.text(centre, box.middle - words / 2, title, inner, "middle", tone, bold=True)
        self.text(centre, foot, detail, inner, "middle")
        if tone == "ink":
            return self.rectangle(box, "soft", 0.04, radius=4)
        return self.rectangle(box, tone, radius=13)

    def line(self, *points: tuple[float, float], tone: Tone = "soft", weight: float = 1.3) -> None:
        """One that rests on a ruling is dashed, as the book's rulings are."""
        self.shapes.append(
            tag(
                f"polyline.sk-{tone}",
                points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
                fill="none",
                stroke="currentColor",
                stroke_width=str(weight),
                stroke_linejoin="round",
                stroke_dasharray="4 3" if tone == "ruled" else None,
            )
        )

    def arrow(self, *points: tuple[float, float], tone: Tone = "soft") -> None:
        before, tip = complex(*points[-2]), complex(*points[-1])
        ahead = (tip - before) / abs(tip - before)
        neck, *head = (tip + ahead * offset for offset in (-7, -1, -8 + 3.5j, -8 - 3.5j))
        self.line(*points[:-1], (neck.real, neck.imag), tone=tone)
        corners = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in head)
        self.shapes.append(tag(f"polygon.sk-{tone}", points=corners))

    def figure(self, title: str, caption: str, alternative: list[str]) -> Markup:
        """`alternative` has the sentences that stand for the drawing, for who cannot see it."""
        height = round(self.height) + 2
        drawing = tag(
            "svg",
            self.shapes,
            self.words,
            viewBox=f"0 -1 {WIDTH} {height}",
            width=WIDTH,
            height=height,
            fill="currentColor",
            font_size=_SIZE,
            role="img",
            aria_label=typeset(" ".join(alternative), language()),
        )
        key = tag("small.sk-ruled", RULED, "\u00a0", _("Rests on a ruling of this book."))
        legend = tag("figcaption", tag("b", title), " ", _marked(caption, "b"), " ", key)
        return tag("figure.sk-drawing", drawing, legend)
