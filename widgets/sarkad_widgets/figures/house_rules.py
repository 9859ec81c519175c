"""A book's house rules, each with what it does to the odds."""

from collections.abc import Iterator, Sequence

from sarkad import Rulings, d100
from sarkad.core.catalogue import N_, _, ngettext, number
from sarkad.core.house import House
from sarkad.core.house_rows import Face, HouseAttack, HouseCondition, Row
from sarkad.odds.house_balance import BlowOdds, Duels, Effect, effects
from sarkad.text import wording, words
from sarkad.text.chances import percent
from sarkad.text.house import meaning
from sarkad.world import World
from sarkad_widgets.kit import charts, results
from sarkad_widgets.kit.html import Content, tag

MOST_SOURCES = 12
_HEADINGS = {
    Face: N_("Faces of the attack die"),
    HouseAttack: N_("Attacks"),
    HouseCondition: N_("Conditions"),
}


def _blow(pair: Sequence[BlowOdds], attacker: str, house: House) -> Iterator[list[Content]]:
    """A cost or a condition has a line only where the rule changes it."""
    yield [_("The blow lands"), *(percent(each.lands) for each in pair)]
    yield [_("Average wound"), *(number(each.wound) for each in pair)]
    yield [_("Worst wound"), *(number(each.worst) for each in pair)]
    if pair[0].cost != pair[1].cost:
        yield [_("Energy spent"), *(number(each.cost) for each in pair)]
    given = ("Bran", [each.inflicts for each in pair]), (attacker, [each.suffers for each in pair])
    for who, (before, after) in given:
        for key in sorted({*before, *after}):
            if before.get(key) != after.get(key):
                label = _("{head}: {body}", head=who, body=words.word(house.named(key)))
                yield [label, percent(before.get(key, 0)), percent(after.get(key, 0))]


def _table(caption: str, columns: Sequence[str], rows: Sequence[Sequence[Content]]) -> Content:
    table = charts.table([_("What is measured"), *columns], rows)
    return tag("figure.sk-chart.sk-measured", tag("figcaption", caption), table)


def _wins(duels: Duels) -> str:
    return ngettext(
        "{chance} of {count} duel ({interval})",
        "{chance} of {count} duels ({interval})",
        duels.played,
        chance=percent(duels.wins.value),
        interval=wording.span(duels.wins),
    )


def _played(wins: str, effect: Effect) -> Content:
    return tag("p", wins) if effect.duels[0].played else None


def _face(effect: Effect, house: House) -> Content:
    before, after = map(_wins, effect.duels)
    rows = [*_blow(effect.blow, effect.attacker.name, house)]
    wins = _(
        "Against Bran, Aude wins {before} without this rule, and {after} with it.",
        before=before,
        after=after,
    )
    caption = _("Aude's armed attack on Bran, who dodges")
    return _table(caption, [_("Without"), _("With")], rows), _played(wins, effect)


def _attack(row: HouseAttack, effect: Effect, house: House) -> Content:
    who = effect.attacker.name
    caption = (
        _("Célia's attack on Bran, who is in range and blocks")
        if row.row.ranged
        else _("Aude's attack on Bran, who dodges")
    )
    wins = _(
        "Making only this attack, against a double who keeps to the usual one, {who} wins {wins}.",
        who=who,
        wins=_wins(effect.duels[0]),
    )
    columns = words.action(row.like), _("This one")
    return _table(caption, columns, [*_blow(effect.blow, who, house)]), _played(wins, effect)


def _carried(figures: object) -> list[object]:
    if not isinstance(figures, d100.Fighter):
        return [figures]
    spares = *figures.spare_weapons, *figures.spare_projectiles
    return [figures.weapon, figures.projectile, *spares, *figures.spells]


def _sources(key: str, house: House, world: World) -> Content:
    rules = [r.key for r in house if key in (getattr(r, f, "") for f in ("inflicts", "suffers"))]
    things = [
        each.name
        for each in world.listings
        if any(getattr(thing, "inflicts", "") == key for thing in _carried(each.figures))
    ]
    shown: list[Content] = [*map(results.house_rule, rules), *things[:MOST_SOURCES]]
    shown += ["…"] if things[MOST_SOURCES:] else []
    if not shown:
        return _("Nothing in this book inflicts it, but a sheet or the arbiter can.")
    return _("It comes from:"), [(", " if n else " ", each) for n, each in enumerate(shown)], "."


def _condition(row: HouseCondition, effect: Effect, house: House, world: World) -> Content:
    lost = _("Over its whole course, it takes up to {lost} health.", lost=row.health * row.turns)
    blows = (
        (row.attack_roll, effect.blow, _("Her blow lands")),
        (row.defence_roll, effect.received, _("His blow lands")),
    )
    rows = [
        [label, *(percent(e.lands) for e in pair)] for due, pair, label in blows if due and pair
    ]
    wins = _(
        "Bearing it at the start of a duel with her double, Aude wins {wins}.",
        wins=_wins(effect.duels[0]),
    )
    caption = _("Aude bears it, and trades armed attacks with Bran. Both dodge")
    return (
        tag("p", _sources(row.key, house, world), (" ", lost) if row.health else None),
        _table(caption, [_("Without"), _("With")], rows) if rows else None,
        _played(wins, effect),
    )


def _rule(row: Row, effect: Effect, house: House, world: World) -> Content:
    if isinstance(row, HouseCondition):
        figures = _condition(row, effect, house, world)
    else:
        figures = _face(effect, house) if isinstance(row, Face) else _attack(row, effect, house)
    name = tag("span.sk-house", words.word(row.key), title=_("House rule"))
    return tag(
        "section.sk-house-rule",
        tag("p.sk-kicker", _("House rule")),
        tag("h3", name, id=f"house-{row.key}"),
        tag("p", meaning(row, house)),
        tag("div.sk-effect.screen-only", figures),
    )


def draw(rulings: Rulings, world: World) -> Iterator[Content]:
    measured = [*effects(rulings)]
    for kind, heading in _HEADINGS.items():
        if own := [
            _rule(*each, rulings.house, world) for each in measured if type(each[0]) is kind
        ]:
            yield tag("h2", _(heading)), own
