"""Charts of chances, in HTML and SVG. Each carries its numbers as text."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from sarkad import d100
from sarkad.core.catalogue import _, number
from sarkad.odds import Prospects
from sarkad.text import words
from sarkad.text.chances import percent
from sarkad_widgets.kit.html import Content, tag

Chance = Fraction | float
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 320, 200, 44, 308, 10, 160


def meter(share: Chance) -> Content:
    return tag("i", style=f"--share:{float(share):.1%}", aria_hidden="true")


def bars(caption: str, chances: Iterable[tuple[str, Chance]]) -> Content:
    rows = [
        tag("li", tag("span", label), " ", tag("b", percent(chance)), meter(chance))
        for label, chance in chances
    ]
    return tag("figure.sk-chart", tag("figcaption", caption), tag("ul.sk-chances", rows))


def fate(before: d100.Fighter, after: Prospects) -> Content:
    """A fighter's chances in an exchange, without the gauges that cannot move."""

    def loss(gauge: str, left: int) -> str:
        lost = getattr(before, gauge) - left
        body = f"{left} ({number(-lost)})" if lost else left
        return _("{head}: {body}", head=words.label(gauge), body=body)

    chances = [
        (loss(gauge, left), chance)
        for gauge in ("health", "energy")
        for left, chance in getattr(after, gauge).items()
        if list(getattr(after, gauge)) != [getattr(before, gauge)]
    ]
    chances += [(words.label(each), chance) for each, chance in after.conditions.items()]
    return bars(_("{who}, after the exchange", who=before.name), chances) if chances else None


def table(headings: Sequence[Content], rows: Iterable[Sequence[Content]]) -> Content:
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = [
        tag("tr", tag("th", first, scope="row"), (tag("td", c) for c in rest))
        for first, *rest in rows
    ]
    return tag("table.sk-figures", tag("thead", head), tag("tbody", body))


def lines(
    caption: str, x_label: str, xs: Sequence[int], series: Mapping[str, Sequence[Chance]]
) -> Content:
    """Chances against a whole number. Each line has its own dashes as well as its own colour."""

    def x(value: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (value - xs[0]) / max(1, xs[-1] - xs[0]), 1)

    def y(chance: Chance) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * float(chance), 1)

    marks: list[Content] = []
    for chance in (0, 0.25, 0.5, 0.75, 1):
        marks.append(tag("path.sk-rule", d=f"M{LEFT} {y(chance)}H{RIGHT}"))
        marks.append(tag("text", percent(chance), x=LEFT - 5, y=y(chance) + 4, text_anchor="end"))
    for value in xs[:: max(1, len(xs) // 5)]:
        marks.append(tag("text", value, x=x(value), y=BOTTOM + 16, text_anchor="middle"))
    marks.append(tag("text", x_label, x=(LEFT + RIGHT) / 2, y=HEIGHT - 5, text_anchor="middle"))
    key = []
    for place, (name, chances) in enumerate(series.items()):
        points = " ".join(f"{x(at)},{y(chance)}" for at, chance in zip(xs, chances, strict=True))
        marks.append(tag(f"polyline.sk-line.sk-line{place}", points=points))
        sample = tag(f"path.sk-line.sk-line{place}", d="M0 5H30")
        key.append(tag("li", tag("svg", sample, viewBox="0 0 30 10", aria_hidden="true"), name))
    figures = [[str(at), *(percent(s[n]) for s in series.values())] for n, at in enumerate(xs)]
    return tag(
        "figure.sk-chart",
        tag("figcaption", caption),
        tag("svg", marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=caption),
        tag("ul.sk-key", key),
        tag(
            "details.sk-fold", tag("summary", _("The figures")), table([x_label, *series], figures)
        ),
    )
