"""A forum's book with 300 creatures and 500 things, beside the same book with no world."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.figures import Figure, UnsoundError
from benchmarks.harness import LIVE, STORED_OFFLINE, Samples
from benchmarks.host import Host
from benchmarks.run import Run, sarkad
from benchmarks.serving import KEYS, keystrokes

CREATURES, OF_EACH_KIND = 300, 100
THINGS = {
    "Arme": ("Attaque", "Défense", "Résistance"),
    "Projectile": ("Attaque", "Portée"),
    "Bouclier": ("Défense", "Résistance"),
    "Armure": ("Tête", "Corps"),
    "Sort": ("Dégâts",),
}
STATS = ("PV", "Énergie", "Attaque", "Défense", "Dextérité", "Vitesse", "Physique", "Courage")
SYLLABLES = [a + b for a in "bcdfglmnprstv" for b in ("a", "e", "i", "o", "ou", "an", "é")]


def write_world(folder: Path) -> None:
    """Each row has a description of 20 invented words, which compress less well than real ones."""
    chance = Random(0)

    def words(count: int) -> str:
        return " ".join("".join(chance.choices(SYLLABLES, k=3)) for _word in range(count))

    def write(kind: str, columns: tuple[str, ...], count: int, **carried: list[str]) -> list[str]:
        names = [words(2).capitalize() for _row in range(count)]
        lines = [";".join((kind, *columns, *carried, "Prix", "Description"))]
        for name in names:
            figures = (str(chance.randint(1, 40)) for _column in columns)
            things = map(chance.choice, carried.values())
            lines.append(";".join((name, *figures, *things, f"{len(lines)} po", words(20))))
        (folder / f"{kind}.csv").write_text("\n".join(lines), "utf-8")
        return names

    folder.mkdir()
    things = {kind: write(kind, columns, OF_EACH_KIND) for kind, columns in THINGS.items()}
    write("Nom", STATS, CREATURES, **things)


def _typing(page: Page, name: str, keys: str) -> Iterator[float]:
    panel = page.locator(f"{LIVE}:has([name='{name}'])").first
    field = panel.locator(f"[name='{name}']")
    harness.unfold(field)
    for key in keys:
        field.select_text()
        yield harness.time_to_answer(panel, partial(field.press, key))


def visit(browser: Browser, host: Host, samples: Samples) -> None:
    host.forget()
    with harness.cold_tab(browser) as page:
        page.set_viewport_size({"width": 360, "height": 740})
        url = f"{host.url}/site/fr/{{}}.html"
        (live,) = harness.time_to_see(page, url.format("table-sarkad"), LIVE)
        samples["live"].append(live)
        until = (page.evaluate("performance.timeOrigin") + live) / 1e3
        page.wait_for_function(STORED_OFFLINE)
        samples["early"].append(host.kilobytes(until))
        samples["whole"].append(host.kilobytes())
        samples["table"] += _typing(page, "new_attack", KEYS)
        if page.locator("[name='search:new_sheet']").count():
            samples["search"] += _typing(page, "search:new_sheet", "bcdfglmnpr")
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                raise UnsoundError("The picker is wider than the phone.")
        page.goto(url.format("fight"))
        samples["calculator"] += keystrokes(page, "fight")


def measure(run: Run) -> Iterator[Figure]:
    book, sites = run.scratch / "forum", (run.scratch / "no-world", run.scratch / "large-world")
    sarkad("init", book)
    (book / "contents.toml").write_text('games = ["sarkad"]\neditions = ["fr"]\n', "utf-8")
    shutil.rmtree(book / "world")
    sarkad("build", sites[0], "--book", book)
    write_world(book / "world")
    build = sarkad("build", sites[1], "--book", book, "--all")
    for name, folder, full in (("that book", book, build), ("ours", run.book, run.full_build[1])):
        checks = [sarkad("check", "--book", folder) for _run in run.repeats(3)]
        yield Figure(f"`check`, on {name}", "s", checks, [full], most=0.1)

    none, large = Samples(list), Samples(list)
    hosts = (run.host(10e6 / 8, site) for site in sites)
    with next(hosts) as bare, next(hosts) as filled, harness.chromium() as browser:
        for _run in run.repeats(3):
            visit(browser, bare, none)
            visit(browser, filled, large)
    for name, key, unit, most in (
        ("first visit", "live", "ms", 1.05),
        ("fetched by then", "early", "kB", 1.05),
        ("offline copy", "whole", "kB", 1.05),
        ("keystroke in a calculator", "calculator", "ms", 1.5),
        ("keystroke at the table", "table", "ms", 1.5),
    ):
        yield Figure(name, unit, large[key], none[key], most=most)
    yield Figure("keystroke in a picker", "ms", large["search"], none["table"], most=1.5)
