"""The world as plain HTML. On a page, `theme/assets/world.js` filters and sorts it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from statistics import mean

from sarkad.core.catalogue import _, language
from sarkad.core.house_rows import HouseKey
from sarkad.files.roster import layout
from sarkad.games import GAMES, Fighter
from sarkad.text import words
from sarkad.text.typography import typeset
from sarkad.world import KINDS, Kind, Listing, Thing, World
from sarkad_widgets import settings
from sarkad_widgets.kit import results
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.show import Shown
from sarkad_widgets.world import facts

BESTIARY, EQUIPMENT = "bestiary", "equipment"
# What each chapter lists.
CHAPTERS: dict[str, tuple[Kind, ...]] = {BESTIARY: KINDS[:1], EQUIPMENT: KINDS[1:]}
BRIEF = 24
MOST_COLUMNS = 8


def _used(rows: Sequence[Mapping[str, object]]) -> list[str]:
    """The labels under which some row has more than a blank or a zero."""
    labels = dict.fromkeys(label for row in rows for label in row)
    return [label for label in labels if any(row.get(label) for row in rows)]


def _is_brief(detail: str) -> bool:
    """Whether it reads like a figure, as a price does, and not like a sentence."""
    return len(detail) <= BRIEF and not re.search(r"[^\d\s]\s\S+[.!?…]$|\n", detail)


def _paragraphs(details: Mapping[str, str]) -> list[Content]:
    def paragraph(heading: str, text: str) -> Content:
        goes_unsaid = heading.lower() == "description"  # in both languages
        lead = None if goes_unsaid else (tag("i", heading), " ")
        return tag("p", lead, tag("span", text, data_label=heading))

    return [paragraph(*each) for each in details.items()]


def _stats(figures: facts.Figures, labels: Collection[str]) -> Content:
    shown = ((label, value) for label, value in figures.items() if label in labels)
    return tag("ul", (tag("li", k, " ", tag("b", v, data_label=k)) for k, v in shown))


def _belongings(creature: Listing, world: World) -> Content:
    def link(kind: Kind, name: str) -> Content:
        listed = world.find(creature.game, kind, name)
        href = listed and f"{EQUIPMENT}.html#{facts.anchor(listed)}"
        return tag("a" if listed else "em", name, href=href)

    def line(kind: Kind, names: Iterable[str], thing: Thing) -> Content:
        links = [(link(kind, name), " ") for name in names]
        return tag("dd", links, facts.spelt_out(facts.figures(thing)))

    lines = [
        (tag("dt", _(facts.NAMES[kind][0])), [line(*each) for each in things])
        for kind, things in groupby(facts.carried(creature), lambda each: each.kind)
    ]
    return lines and tag("dl", lines)


def _marks(fighter: Fighter) -> Content:
    side = fighter.side != fighter.name and fighter.side
    marks = filter(None, (side, getattr(fighter, "extra", False) and layout.label("extra")))
    return [*(tag("span.sk-badge", each) for each in marks), *results.badges(fighter)]


class _List:
    """One game's listings of one kind. A column that none of them uses takes no room."""

    def __init__(self, world: World, game: str, kind: Kind) -> None:
        self.world, self.game, self.kind = world, game, kind
        self.listings = list(world.of(game, kind).values())
        self.figures = [facts.figures(each.figures) for each in self.listings]
        self.details = rows = [facts.details(each) for each in self.listings]
        gauges = (
            facts.gauges(f) for each in self.listings if isinstance(f := each.figures, Fighter)
        )
        self.labels = _used([*gauges, *self.figures])
        said = {k: [row[k] for row in rows if k in row] for k in _used(rows)}
        # What every row says is said once, unless it is a figure.
        self.shared = {
            heading: first
            for heading, (first, *others) in said.items()
            if others and others == [first] * (len(rows) - 1) and not first[0].isdigit()
        }
        self.headings = [heading for heading in said if heading not in self.shared]
        self.brief = [k for k in self.headings if mean(map(_is_brief, said[k])) > 1 / 2]

    def _rest(self, details: Mapping[str, str], columns: Collection[str] = ()) -> list[Content]:
        rest = (k for k in self.headings if k in details and k not in columns)
        return _paragraphs({heading: details[heading] for heading in rest})

    def _block(self, listing: Listing, figures: facts.Figures, details: dict[str, str]) -> Content:
        fighter = listing.figures
        assert isinstance(fighter, Fighter)
        gauges = _stats(facts.gauges(fighter), self.labels)
        return tag(
            "div.sk-entry",
            tag("header", tag("h3", listing.name), _marks(fighter), gauges),
            _stats(figures, self.labels),
            _belongings(listing, self.world),
            self._rest(details),
            id=facts.anchor(listing),
        )

    def _table(self) -> Content:
        columns = self.brief[: MOST_COLUMNS - len(self.labels)]

        def row(listing: Listing, figures: facts.Figures, details: dict[str, str]) -> Content:
            key = settings.current().house.named(getattr(listing.figures, "inflicts", ""))
            rule = {_("Inflicts"): results.house_rule(key)} if isinstance(key, HouseKey) else {}
            cells = [tag("td", rule.get(k, figures.get(k)), data_label=k) for k in self.labels]
            cells += [tag("td.sk-detail", details.get(k), data_label=k) for k in columns]
            rest = self._rest(details, columns)
            return tag(
                "tbody.sk-entry",
                tag("tr", tag("th", listing.name, scope="row"), cells),
                rest and tag("tr", tag("td", rest, colspan=len(cells) + 1)),
                id=facts.anchor(listing),
            )

        heads = [tag("th", each, scope="col") for each in (words.label("name"), *self.labels)]
        heads += [tag("th.sk-detail", each, scope="col") for each in columns]
        rows = map(row, self.listings, self.figures, self.details)
        return tag("table", tag("thead", tag("tr", heads)), rows)

    def draw(self, names_game: bool) -> Content:
        game = tag("small", " · ", typeset(_(GAMES[self.game].name), language()))
        title = _(facts.NAMES[self.kind][1]), game if names_game else None
        blocks = map(self._block, self.listings, self.figures, self.details)
        return tag(
            "section",
            tag("h2", title, id=f"{self.game}-{self.kind}s"),
            _paragraphs(self.shared),
            tag("div.sk-blocks", blocks) if self.kind == "creature" else self._table(),
            data_game=self.game,
        )


def _controls(lists: Sequence[_List]) -> Content:
    """Hidden where no script runs."""
    labels = [*(k for each in lists for k in each.labels), *(k for e in lists for k in e.brief)]
    orders = [
        tag("option", _("The book’s order"), value=""),
        *(tag("option", k, value=k) for k in dict.fromkeys([words.label("name"), *labels])),
    ]
    field = tag("input", type="search", autocomplete="off", enterkeyhint="done", maxlength=200)
    ways = {"data_ascending": _("Ascending"), "data_descending": _("Descending")}
    counts = {
        "data_some": _("Showing {shown} of {total}.", shown="{shown}", total="{total}"),
        "data_none": _("Nothing matches this filter."),
    }
    clear = tag("button", _("Show all"), type="button", name="clear")
    return tag(
        "sk-sift.screen-only",
        tag("label", _("Filter"), field),
        tag("label", _("Sort by"), tag("select", orders, autocomplete="off")),
        tag("button", type="button", name="reverse", **ways),
        tag("div", tag("p", role="status", **counts), clear),
        hidden=True,
    )


def _chapter(slug: str) -> Content:
    book = settings.current()
    wanted = ((game, kind) for game in book.games for kind in CHAPTERS[slug])
    lists = [_List(book.world, *each) for each in wanted if book.world.of(*each)]
    names_game = len({each.game for each in lists}) > 1
    drawn = [each.draw(names_game) for each in lists]
    return tag("div.sk-world", _controls(lists), drawn) if lists else None


def bestiary() -> Shown:
    """A stat block for each creature."""
    return Shown(BESTIARY, partial(_chapter, BESTIARY))


def equipment() -> Shown:
    """A list for each kind of thing: weapons, projectiles, shields, armour and spells."""
    return Shown(EQUIPMENT, partial(_chapter, EQUIPMENT))
