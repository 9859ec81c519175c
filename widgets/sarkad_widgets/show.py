"""What a notebook shows that is not live: working, rulings, tables and the sequence diagram."""

import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from sarkad import Step, d100, odds, speaking
from sarkad.core.arguments import check_public, expect
from sarkad.core.catalogue import LANGUAGES, N_, _, language, sentence_case
from sarkad.core.errors import unknown
from sarkad.games import game_named
from sarkad.tables import TABLES
from sarkad.text.numbers import worded
from sarkad.text.rules import RULES
from sarkad.text.rulings import RULINGS, Ruling
from sarkad_widgets import house, settings
from sarkad_widgets.forms import marks
from sarkad_widgets.kit import charts, edition, results
from sarkad_widgets.kit.html import Content, join, tag

if TYPE_CHECKING:
    import pandas as pd

    from sarkad_widgets.calculators.house_rules import HouseRules

__all__ = [
    "Shown",
    "all_rulings",
    "chances",
    "criteria",
    "figure",
    "frame",
    "glossary",
    "house_list",
    "house_rules",
    "rulings",
    "sequence",
    "table",
    "working",
]

_SEQUENCE = (
    ("all", N_("Speed test: who goes first"), "S2"),
    ("attacker", N_("Picks a type of attack"), "S7"),
    ("attacker", N_("Picks a location"), "S15"),
    ("defender", N_("Picks a defence action, and rolls"), "S17"),
    ("attacker", N_("Makes the attack roll"), "S8"),
    ("defender", N_("All the damage absorbed? The defender attacks next"), "S1"),
    ("all", N_("Health is taken off"), "S20"),
    ("all", N_("Then energy and durability"), "S21"),
    ("defender", N_("Still alive? Becomes the attacker"), "S6"),
)
_ROLES = {"all": N_("Both"), "attacker": N_("Attacker"), "defender": N_("Defender")}


class Shown:
    """HTML with a repr that never changes, so that nbval can compare it."""

    def __init__(self, what: str, draw: Callable[[], Content]) -> None:
        self.what = what
        with speaking(edition.current()):
            self.html = str(join(draw()))

    def __repr__(self) -> str:
        return f"<{self.what}>"

    def _repr_html_(self) -> str:
        return results.without_links(self.html, settings.current().left_out)


def working(*steps: Step | Iterable[Step]) -> Shown:
    flat = [step for each in steps for step in ([each] if isinstance(each, Step) else each)]
    expect(flat, list[Step])
    return Shown("working", lambda: results.working(flat))


def table(name: str) -> Shown:
    """One of `sarkad.tables.TABLES`."""
    if name not in TABLES:
        raise unknown(name, TABLES)
    return Shown(f"table of {name}", lambda: results.table(*TABLES[name](house.rulings())))


def criteria() -> Shown:
    """Those of the book's `grade.toml`, if it has any."""
    own = settings.current().criteria
    return Shown("criteria", lambda: marks.table(own) if own else None)


def figure(name: str) -> Shown:
    """A drawing of the rules: `blow`, `death`, `floors`, `range` or `boost`."""
    from sarkad_widgets.figures import FIGURES  # a published page never draws one

    if name not in FIGURES:
        raise unknown(name, FIGURES)
    return Shown(f"figure of {name}", lambda: FIGURES[name](house.rulings()))


def frame(make: Callable[[], "pd.DataFrame"], titles: int = 1) -> Shown:
    """A frame, made in the edition's language. Its first `titles` columns head groups of rows."""

    def draw() -> Content:
        made = make().astype(str)
        groups = groupby(made.itertuples(index=False, name=None), lambda row: row[:titles])
        return [
            tag(
                "figure.sk-chart.sk-measured",
                tag("figcaption", heads[:1], (tag("small", head) for head in heads[1:])),
                charts.table(list(made.columns[titles:]), (row[titles:] for row in rows)),
            )
            for heads, rows in groups
        ]

    return Shown("frame", draw)


def chances(before: d100.Fighter, outcomes: odds.Odds[d100.Exchange]) -> Shown:
    """What an exchange may do to one of its two fighters."""
    return Shown("chances", lambda: charts.fate(before, odds.prospects(outcomes)[before.name]))


def _rule(rule: str) -> Content:
    """The page links an author's own rule, as it does in prose."""
    return results.rule_link(rule) or rule


def _box(ruling: Ruling, anchored: bool) -> Content:
    numbers, lang, is_added = house.numbers(), ruling.lang or None, ruling.id not in RULINGS
    reason = worded(ruling.reason, numbers)
    options = [
        tag("li", _(text), " ", tag("span.sk-badge", _("the book's choice")) if not place else None)
        for place, text in enumerate(ruling.options.values())
    ]
    switch = tag("a", _("Set it for your table"), href=f"rulings.html#switch-{ruling.id}")
    return tag(
        "div.sk-ruling",
        tag(
            "p.sk-ruling-title",
            tag("span.sk-kicker", _("House ruling") if is_added else _("Ruling")),
            " ",
            tag("b", _(ruling.title), lang=lang),
            " ",
            _rule(ruling.rule) if anchored else None,
        ),
        tag("p", worded(ruling.statement, numbers), lang=lang),
        tag("ul", options) if options else None,
        reason
        and tag(
            "p.sk-reason",
            tag("i", _("Why?")),
            " ",
            tag("span", reason, lang=lang) if lang else reason,
            " ",
            switch if options else None,
        ),
        id=f"ruling-{ruling.id}" if anchored else None,
        role="note",
        data_ruling=ruling.id if is_added else None,
    )


def rulings(*ids: str) -> Shown:
    """The rulings with these ids, or on these rules."""
    book = settings.current()
    added, entries = book.additions.rulings, book.ruling_entries.values()
    known = [
        *RULINGS,
        *RULES,
        *book.ruling_entries,
        *added,
        *(ruling.rule for ruling in added.values()),
    ]
    chosen = []
    for id_ in ids:
        if id_ not in known:
            raise unknown(id_, known)
        chosen += [ruling for ruling in entries if id_ in (ruling.id, ruling.rule)]
    return Shown("rulings", lambda: [_box(ruling, anchored=False) for ruling in chosen])


def all_rulings(system: str) -> Shown:
    """Every ruling on one game. These boxes are the ones that the working links to."""
    book, game = settings.current(), game_named(system).key
    # One on a rule of neither game is listed once, with the book's first.
    chosen = [r for r in book.ruling_entries.values() if game in (r.games or book.games[:1])]
    return Shown("rulings", lambda: [_box(ruling, anchored=True) for ruling in chosen])


def house_rules() -> "HouseRules":
    """Where this book departs from the original numbers and the default rulings."""
    from sarkad_widgets.calculators.house_rules import HouseRules

    return HouseRules()


def house_list() -> Shown:
    """The rules of the book's `house.toml`, each with its odds. It plays some thousand duels."""
    from sarkad_widgets.figures import house_rules

    return Shown("house list", lambda: house_rules.draw(house.rulings(), settings.current().world))


def sequence() -> Shown:
    """The nine steps of S1."""

    def draw() -> Content:
        stages = [
            tag(
                f"li.sk-by-{role}",
                tag("div", tag("span.sk-kicker", _(_ROLES[role])), tag("span", _(text))),
                results.rule_link(rule),
            )
            for role, text, rule in _SEQUENCE
        ]
        caption = _("After step 9 the roles swap, and play goes back to step 2.")
        return tag("figure.sk-sequence", tag("ol", stages), tag("figcaption", "↻ ", caption))

    return Shown("sequence", draw)


def glossary() -> Shown:
    """Every term in alphabetical order, with its name in the other edition."""

    terms = settings.current().glossary

    def entry(key: str) -> Content:
        term, lang = terms[key], terms[key].lang or None
        other = next(each for each in LANGUAGES if each != language())
        with speaking(other):
            abroad = None if lang else (" ", tag("i", _(term.word), lang=other))
        links = [(" ", _rule(rule)) for rule in term.rules]
        return (
            tag("dt", sentence_case(_(term.word)), abroad, id=key, lang=lang),
            tag("dd", worded(term.meaning, house.numbers()), links, lang=lang),
        )

    def spelling(key: str) -> str:
        letters = unicodedata.normalize("NFD", _(terms[key].word).lower().replace("œ", "oe"))
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    return Shown("glossary", lambda: tag("dl.glossary", map(entry, sorted(terms, key=spelling))))


check_public(globals())
