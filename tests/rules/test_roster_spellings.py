"""Random sheets, written out in many spellings, are read exactly or their unread figures named."""

import csv
import io
import random
import re

import pytest

from rules.test_roster import xlsx
from rules.test_roster_figures import ods
from sarkad import LANGUAGES, speaking
from sarkad.files.roster import layout, parse_roster
from sarkad.games import GAMES

STATS = {
    "sarkad": {
        "attack": "Attaque|ATT|Attaque de base|Base attack",
        "defence": "Défense|DEF|Defense",
        "magic_defence": "Défense magique|Résistance magique|Magic resistance",
        "speed": "Vitesse|VIT|Speed",
    },
    "arena": {
        "strength": "Force|FOR|Strength",
        "endurance": "Endurance|END",
        "dexterity": "Dextérité|DEX|Dexterity",
    },
}
WEAPON = {
    "sarkad": {"attack": "attaque|ATT|dégâts|damage", "defence": "défense|DEF|defence"},
    "arena": {"strength": "force|FOR|strength|bonus de force"},
}
PIECES = {"head": "Tête|casque|Head", "body": "Corps|torse|body", "legs": "Jambes|legs"}
NAMES = "Aude|Maëlle|Tor Valombre|L’Œil|Loup gris|Zoé"
ARMS = "Hache|Arc long|Masse de guerre|Long bow|Hache à 2 mains|Croc d'acier"
SPELLS = "Feu|Boule de feu|Ice storm|Éclair"
STRAYS = "poids {}|niveau {}|{} kg|{} tours|{}d{}|x{}|{} ft|cost: {}|{} %"


class Writer:
    """One table. No two figures are the same, so each can be traced."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.figures = iter(self.chance.sample(range(20, 999), 300))
        self.system = self.pick("sarkad|arena")
        self.strays = []

    def pick(self, choices):
        return self.chance.choice(choices.split("|"))

    def stray(self):
        form = self.pick(STRAYS)
        self.strays += (figures := [next(self.figures) for _ in range(form.count("{}"))])
        return form.format(*figures)

    def described(self, name, labels, prefix, row):
        form = self.pick("{0} {1}|{0} : {1}|{0}: +{1}|+{1} {0}|{1} {0}|{0}={1}")
        phrases = []
        for part, label in labels.items():
            row[prefix.format(part)] = figure = next(self.figures)
            phrases.append(form.format(self.pick(label), figure))
        self.chance.shuffle(phrases)
        body = self.pick(", | / |; |,\u00a0").join(phrases)
        if name and self.chance.random() < 0.3:
            body += f", {self.stray()}"
        return self.pick("{} ({})|{} [{}]|{}({})|{} — {}").format(name, body) if name else body

    def columns(self):
        """Each column's heading, and what writes its cell and notes the right reading in a row."""

        def plain(key):
            def write(row):
                row[key] = figure = next(self.figures)
                if self.chance.random() < 0.1:
                    return f"{figure} ({self.stray()})"
                return self.pick("{}|{}|+{}|{} pts|{},0| {} ").format(figure)

            return write

        def health(row):
            row["health"], row["max_health"] = sorted(next(self.figures) for _ in range(2))
            form = self.pick("{}/{}|{} / {} PV|{} sur {}|{} of {}|{} ({})")
            return form.format(row["health"], row["max_health"])

        def weapon(row):
            row["weapon_name"] = name = self.pick(ARMS)
            return self.described(name, WEAPON[self.system], "weapon_{}", row)

        def spells(row):
            texts = []
            for n, name in enumerate(self.chance.sample(SPELLS.split("|"), 2), 1):
                row[layout.numbered("spell_name", n)] = name
                row[layout.numbered("spell_damage", n)] = figure = next(self.figures)
                form = "{} {}|{} ({})|{} : {}|{} - {} dégâts|{} (damage: {})|{} ({} pts)"
                texts.append(self.pick(form).format(name, figure))
            return self.pick(", |; |\n| et ").join(texts)

        def shield(row):
            labels = {"defence": "défense|DEF", "durability": "résistance|durability"}
            return self.described("Rondache", labels, "shield_{}", row)

        columns = [(self.pick(each), plain(key)) for key, each in STATS[self.system].items()]
        columns += [(self.pick("PV|HP|Points de vie"), health), (self.pick("Arme|Weapon"), weapon)]
        columns.append((self.pick("Sorts|Spells|Sort"), spells))
        columns.append((self.pick("Âge|Level|Dégâts subis"), lambda _row: self.stray()))
        if self.system == "sarkad":
            columns.append((self.pick("Bouclier|Shield"), shield))
            columns.append(("Armure", lambda row: self.described("", PIECES, "{}_defence", row)))
        self.chance.shuffle(columns)
        return columns

    def table(self):
        columns = self.columns()
        rows = [{"name": name} for name in self.chance.sample(NAMES.split("|"), 3)]
        table = [[self.pick("Nom|Name|PERSONNAGE"), *(heading for heading, _write in columns)]]
        table += [[row["name"], *(write(row) for _heading, write in columns)] for row in rows]
        if self.chance.random() < 0.3:
            return [[*line] for line in zip(*table, strict=True)], rows
        return [[f"La bande, {self.stray()}"], *table], rows


def delimited(table, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(table)
    return file.getvalue()


FORMS = {
    "semicolons": lambda table: delimited(table, ";").encode("utf-8-sig"),
    "commas": lambda table: delimited(table, ",").encode("utf-16"),
    "pasted": lambda table: delimited(table, "\t"),
    "xlsx": xlsx,
    "ods": ods,
}


def check(seed, form):
    writer = Writer(f"{form} {seed}")
    table, rows = writer.table()
    roster = parse_roster(FORMS[form](table))
    read = [layout.flat(sheet, GAMES[writer.system]) for sheet in roster.sheets]
    assert [{k: v for k, v in row.items() if k != "weapon_kind"} for row in read] == rows, table
    with speaking(writer.pick("|".join(LANGUAGES))):
        said = " ".join(str(note) for note in roster.notes if note.unread)
    # A row or a column has a number too, which is under 20.
    named = {int(figure) for figure in re.findall(r"[0-9]+", said)}
    figures = {value for row in rows for value in row.values() if isinstance(value, int)}
    assert {*writer.strays} <= named and not figures & named, (table, said)


@pytest.mark.parametrize("form", FORMS)
def test_every_figure_is_in_its_field_or_named_as_unread(form):
    for seed in range(15):
        check(seed, form)
