"""The taps that four heroes against three goblins take. Exits with 1 if the target is missed.

The same script counts in an earlier release, under that release's own Python: so it sends the
browser's events, reads the HTML that comes back, and imports nothing but the table.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from statistics import mean
from typing import Any, NamedTuple
from unittest.mock import patch

from sarkad_widgets.table import SarkadTable

TARGET = 0.5
# By place among the example characters: Aude, Bran, Célia, and Aude's sheet again.
HEROES = ({"sheet": 0}, {"sheet": 1}, {"sheet": 2}, {"sheet": 0, "name": "Dara"})
GOBLINS: dict[str, dict[str, object]] = {
    "Goblins": {
        **{"sheet": "typed", "health": 20, "energy": 5, "attack": 14, "defence": 6},
        **{"weapon_kind": "weapon", "weapon_attack": 5},
    },
    "Goblins with the Brigand's sheet": {"sheet": 4},
}


class Count(NamedTuple):
    set_up: float
    turns: float
    taps: float


class Finger:
    """Counts a tap for each button pressed and each field changed, all of them on show."""

    def __init__(self) -> None:
        self.table: Any = SarkadTable()
        self.table.handle({"type": "open", "store": {}})
        self.taps = 0

    def button(self, name: str, value: str = '[^"]*') -> str | None:
        found = re.search(f'data-press="{name}" value="({value})"([^>]*)>', self.table.html)
        return found[1] if found and " disabled" not in found[2] else None

    def press(self, name: str, value: str = '[^"]*') -> bool:
        if (shown := self.button(name, value)) is not None:
            self.taps += 1
            self.table.handle({"type": "press", "name": name, "value": shown})
        return shown is not None

    def fill(self, name: str, value: object, taps: int = 1) -> None:
        if f'name="{name}"' not in self.table.html:
            sys.exit(f"The table has no field {name}.")
        self.taps += taps
        self.table.handle({"type": "set", "name": name, "value": str(value)})

    def enlist(self, **fields: object) -> None:
        for name, value in fields.items():
            self.fill(f"new_{name}", value)
        self.press("enlist")


def fight(seed: int, goblin: dict[str, object], extras: bool) -> Count:
    finger, chance = Finger(), random.Random(seed)
    finger.fill("new_side", "Heroes")
    for hero in HEROES:
        finger.enlist(**hero)
    finger.enlist(
        **goblin, name="Goblin", side="Goblins", count=3, **{"extra": True} if extras else {}
    )
    # Only to make the fight repeatable: an arbiter leaves these to the table.
    for place in range(len(HEROES) + 3):
        finger.fill(f"die_initiative-{place}", chance.randint(1, 100), taps=0)
    with patch("secrets.token_hex", return_value=f"{seed}"):
        finger.press("start")
    set_up = finger.taps
    while not finger.table.record.fight.over:
        # Nobody forces a wound, and everyone takes what is offered: the fewest taps there are.
        pressed = finger.press("answer", "force_wound=no") or any(
            map(finger.press, ("answer", "crowd", "play"))
        )
        if not pressed or finger.taps > 2_000:
            sys.exit(f"The fight of seed {seed} is stuck.")
    history = finger.table.record.history
    turns = sum(entry.what not in ("start", "courage") for entry in history)
    return Count(set_up, turns, finger.taps - set_up)


def count(seeds: int, extras: bool) -> dict[str, Count]:
    fights = {
        name: [fight(seed, goblin, extras) for seed in range(seeds)]
        for name, goblin in GOBLINS.items()
    }
    return {name: Count(*map(mean, zip(*each, strict=True))) for name, each in fights.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", help="a Python that has release 1.0")
    parser.add_argument("--seeds", type=int, default=20, help="fights of each kind (default: 20)")
    arguments = parser.parse_args()
    if (seeds := arguments.seeds) < 1:
        parser.error("--seeds must be 1 or more")
    if not arguments.release:
        print(json.dumps(count(seeds, extras=False)))
        return 0
    # -P keeps this folder, whose `site.py` is not Python's, off the path.
    command = [arguments.release, "-P", __file__, "--seeds", str(seeds)]
    counted = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    release = {name: Count(*each) for name, each in counted.items()}
    tables = {"Release 1.0": release, "Tactic": count(seeds, False)}
    tables["Tactic, extras"] = quickest = count(seeds, True)
    print("| Against | Table | Set-up taps | Turns | Taps | Share |\n|---|---|---|---|---|---|")
    for name in GOBLINS:
        for table, counts in tables.items():
            set_up, turns, taps = counts[name]
            share = taps / release[name].taps
            print(f"| {name} | {table} | {set_up:.0f} | {turns:.1f} | {taps:.1f} | {share:.2f} |")
    return 0 if all(quickest[name].taps <= TARGET * release[name].taps for name in GOBLINS) else 1


if __name__ == "__main__":
    sys.exit(main())
