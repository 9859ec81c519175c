"""Random sheets in many spellings and markups: each figure is in its field, or is named."""

import html
import re
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.strategies import seeded
from rules.test_unmarking import STROKES
from sarkad import speaking
from sarkad.core.errors import MalformedError
from sarkad.data.columns import flatten
from sarkad.files.roster import parse_roster

STATS = {
    "arena": {
        "strength": ("Force", "FOR", "Strength"),
        "endurance": ("Endurance", "END"),
        "dexterity": ("Dextérité", "DEX", "Dexterity"),
        "speed": ("Vitesse", "Speed"),
    },
    "sarkad": {
        "attack": ("Attaque", "Attaque de base", "Attack"),
        "defence": ("Défense", "Defense"),
        "courage": ("Courage", "COURAGE"),
        "physique": ("Physique",),
    },
}
HEALTH = ("PV", "Points de vie", "HP", "Health")
# Each template, and where its figures go.
THINGS = {
    "arena": [
        ("Arme", "Hache (+{} force)", ("weapon",)),
        ("Weapon", "Axe (strength: {})", ("weapon",)),
        ("Sort", "Boule de feu (dégâts : {})", ("spells.0.damage",)),
    ],
    "sarkad": [
        ("Arme", "Épée (attaque {}, défense {})", ("weapon_attack", "weapon_defence")),
        ("Weapon", "Sword, +{} defence, +{} attack", ("weapon_defence", "weapon_attack")),
        ("Bouclier", "Rondache (défense : {})", ("shield_defence",)),
        ("Armure", "Tête {}, Corps {}", ("head_defence", "body_defence")),
    ],
}
NAMES = [
    ("Ysolde Valombre", [("Nom", "Valombre"), ("Prénom", "Ysolde")]),
    ("Ann Ash", [("First name", "Ann"), ("Surname", "Ash")]),
    ("Maëlle d'Arc", [("Prénom & Nom", "Maëlle d'Arc")]),
    ("Tor", [("Name", "Tor")]),
]
ROWS = [
    "{} : {}",
    "[b]{} :[/b] {}",
    "[color=#a00][u]{}[/u][/color] : [i]{}[/i]",
    "[b:1x9]{}[/b:1x9]\u00a0: {}",
    "**{}:** {}",
    "- **{}** : *{}*",
    ":zap: __{}__ = `{}`",
    "<strong>{}</strong>&nbsp;: <span style='color: #123'>{}</span>",
    "<n1>{} :</n1> {}",
    "⚔️ {} → {}",
    "{} ~ {}",
]
# What opens a sheet, parts its lines and closes it.
LAYOUTS = [
    ("", "\n", ""),
    ("", "\r\n\r\n", ""),
    ("", "<br>", ""),
    ("<p>", "</p><p>", "</p>"),
    ("<div class='post'><div>", "</div>\n<div>", "</div></div>"),
    ("[list][*]", "[*]", "[/list]"),
    ("<ul><li>", "</li><li>", "</li></ul>"),
    ("[center][size=12]", "\n", "[/size][/center]"),
    ("[table][tr][td]", "[/td][/tr]\n[tr][td]", "[/td][/tr][/table]"),
    ("```\n", "\n", "\n```"),
]
# Lines whose figure is no stat.
NOISE = [
    "{} messages",
    "Âge : {} ans",
    "Niveau {} :",
    "Il a vu {} hivers.",
    "Anneau (+{})",
    "{}) un détail",
    "[left arm {}]",
    "Titre : | Rang : {}",
    "Histoire : " + "il marcha longtemps, " * 5 + "puis {} jours encore",
]
# A stat as the book need not understand it. `n` is its figure, and `m` another.
ODD = [
    "{label} : environ {n}",
    "{label} : {n} (+{m})",
    "{label} : {n} ({m} avec l'anneau)",
    "{label} : {n}, et {m} la nuit",
    "{label} : {n}<sup>{m}</sup>",
    "{label} : <b>{n}</b><i>{m}</i>",
    "{label} : {n}<br>{m}",
    "{label} : {n} {m}",
    "{label} : {n}-{m}",
    "{label} : {n}:zap:{m}",
    "{label} [{n}]",
    "{label} (niveau {m}) : {n}",
    "{label} ★★★ {n}",
    "{n} en {label}",
    "{label}\n{m} messages\n{n}",
    "{label} : ~~{n}~~\n{m}",
]
NEGATIVE = ["{label} : -{n}", "{label} : - {n}", "{label} : −{n}", "{label}\n-{n}", "{label} –{n}"]


class Post(NamedTuple):
    text: str
    game: str
    # For each character, their name and the figure that belongs at each path.
    sheets: list[tuple[str, dict[str, int]]]
    others: list[int]


@st.composite
def posts(draw, odd=()):
    game = draw(st.sampled_from(sorted(STATS)))
    # All different, and none of them the number of a line.
    figures = iter(draw(st.permutations(range(60, 100))))
    pick, parts, sheets, others = lambda some: draw(st.sampled_from(some)), [], [], []
    for name, called in draw(st.permutations(NAMES))[: pick((1, 2))]:
        row, (opening, between, closing) = pick(ROWS), pick(LAYOUTS)
        fields = {"health": next(figures)}
        lines = [row.format(pick(HEALTH), fields["health"])]
        for stat, labels in STATS[game].items():
            fields[stat] = figure = next(figures)
            if odd and len(lines) == 1:
                template, other = pick(odd), next(figures)
                lines.append(template.format(label=pick(labels), n=figure, m=other))
                others += [other] * ("{m}" in template)
            else:
                old = pick(STROKES).format(next(figures)) + pick(("", " ")) if pick((0, 1)) else ""
                lines.append(row.format(pick(labels), f"{old}{figure}"))
        label, template, paths = pick(THINGS[game])
        fields |= {path: next(figures) for path in paths}
        lines.append(row.format(label, template.format(*map(fields.get, paths))))
        for template in draw(st.lists(st.sampled_from(NOISE), max_size=2, unique=True)):
            others.append(next(figures))
            lines.append(template.format(others[-1]))
        top = [row.format(*each) for each in called]
        parts.append(opening + between.join([*top, *draw(st.permutations(lines))]) + closing)
        sheets.append((name, fields))
    text = "\n\n".join(parts)
    return Post(html.escape(text) if pick((0, 0, 1)) else text, game, sheets, others)


def figures_of(value, path=""):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from figures_of(inner, f"{path}.{key}")
    elif isinstance(value, int):
        yield path[1:], value


def read(post):
    """Each character's figures, and those that are named as unread."""
    roster = parse_roster(post.text, post.game)
    assert [each["name"] for each in roster.sheets] == [name for name, _fields in post.sheets]
    with speaking("en"):
        unread = " ".join(str(note) for note in roster.notes if note.unread)
    return [dict(figures_of(flatten(each))) for each in roster.sheets], {
        *re.findall(r"\d+", unread)
    }


@pytest.mark.slow
@seeded(300)
@given(posts())
def test_a_sheet_is_read_exactly_in_any_markup(post):
    sheets, unread = read(post)
    assert sheets == [fields for _name, fields in post.sheets]
    assert {*map(str, post.others)} == unread & {*map(str, range(60, 100))}


@pytest.mark.slow
@seeded(300)
@given(posts(ODD + NEGATIVE))
def test_a_figure_that_is_not_in_its_field_is_named(post):
    try:
        sheets, unread = read(post)
    except MalformedError as error:
        assert re.match(r"Line \d+ \(.+\): expected", error.explain("en"))
        return
    assert {*map(str, post.others)} <= unread
    for sheet, (_name, fields) in zip(sheets, post.sheets, strict=True):
        assert sheet.items() <= fields.items()
        assert all(
            path in sheet or str(n) in unread or f"~~{n}" in post.text for path, n in fields.items()
        )


@pytest.mark.parametrize("template", NEGATIVE)
def test_a_negative_figure_never_becomes_a_positive_one(template):
    post = Post(
        "Nom : Tor\nPV : 9\n" + template.format(label="Force", n=48), "arena", [("Tor", {})], []
    )
    try:
        sheets, unread = read(post)
    except MalformedError as error:
        assert "48" in error.explain("en")
    else:
        assert (sheets, "48" in unread) == ([{"health": 9}], True)
