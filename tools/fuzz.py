"""Fuzz one reader. Every input must give a result or a SarkadError. See docs/strain.md."""

import argparse
import base64
import io
import json
import random
import re
import sys
import tempfile
import traceback
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sarkad", "sarkad_widgets"]):
    from sarkad import (
        LANGUAGES,
        Rulings,
        SarkadError,
        arena,
        d100,
        log,
        overrides,
        players,
        reports,
        samples,
        speaking,
    )
    from sarkad.data import codec
    from sarkad.files import links, roster
    from sarkad.files.saves import parse_save, write_save
    from sarkad.files.scenario import parse_scenario
    from sarkad.record import Record
    from sarkad.text.markup import MARKUPS
    from sarkad_widgets import calculators
    from sarkad_widgets.calculators.sharing import Shareable
    from sarkad_widgets.kit import edition

TESTS = Path(__file__).parents[1] / "tests"
CAPS = ["-timeout=20", "-rss_limit_mb=1024", "-max_len=65536"]
CASTS: dict[str, tuple[log.Fighter, ...]] = {
    "sarkad": samples.SARKAD_SAMPLES,
    "arena": samples.ARENA_SAMPLES,
}
CALCULATORS = {
    name: each
    for name, each in vars(calculators).items()
    if isinstance(each, type) and issubclass(each, Shareable)
}
TOKEN = re.compile(rb'"[^"\n]*"|-?[0-9]+|true|false|null|\[[^][]*\]|\{[^{}]*\}|[^\W\d]+')
AWKWARD = [
    *rb'0 1 2 -1 100 101 9999 10000 1e999 0.5 nan NaN true false null [] {} [[]] "" " "'.split(),
    *rb'"0" "1" "-1" "9999" "1e9" "nan" "\u00b2" "\ud800" "\u0000" "{x}" "%s" "<b>" "=1"'.split(),
    b"9" * 5_000,
]
PART = b"\n@@"
HOUSE_SCENARIO = b"""system = "sarkad"
seed = 1
house.conditions = [{key = "sick", name = {fr = "M", en = "S"}, turns = 3, health = 2}]
house.attacks = [{key = "rush", name = "R", like = "armed", energy = 2, inflicts = "grounded"}]
house.faces = [{key = "top", name = "T", from = 90, to = 99, result = "hit", suffers = "sick"}]
fighters = [
  {name = "A", initiative = 80, health = 9, weapon = {attack = 5, inflicts = "sick"}},
  {name = "B", initiative = 20, health = 20, conditions = ["sick"]},
]
turns = [
  {actor = "A", action = "rush", target = "B", dice = {attack = 95}},
  {actor = "B", action = "spell", target = "B", heal = 4, energy = 1},
]
"""


def mutate(data: bytes, size: int, seed: int) -> bytes:
    """Changing bytes nearly always breaks the syntax, so most changes swap one value whole."""
    chance, tokens = random.Random(seed), list(TOKEN.finditer(data))
    if not tokens or chance.random() < 0.3:
        return bytes(atheris.Mutate(data, size))
    values = [token for token in tokens if data[token.end() : token.end() + 1] != b":"]
    old = chance.choice(values or tokens)
    alike = [token[0] for token in tokens if token[0][:1] == old[0][:1]]
    new = chance.choice(chance.choice([AWKWARD, alike]))
    return (data[: old.start()] + new + data[old.end() :])[:size]


# ---- Targets. Only reading may refuse: what was accepted must then work.


def _report(record: Record, chance: random.Random) -> None:
    entries, lang = record.history, chance.choice(list(LANGUAGES))
    for markup in MARKUPS:
        part = reports.scope(entries, chance.choice(reports.SCOPES))
        hide = chance.choice([None, *record.fight.sides])
        reports.messages(reports.report(part, markup, lang=lang, hide=hide), markup)
    json.dumps(reports.results(entries), allow_nan=False)
    reports.log_csv(entries)


def _legal_action(fight: log.Fight, chance: random.Random) -> log.Action:
    for _attempt in range(1_000):
        target = chance.randrange(len(fight.fighters))
        action = (
            arena.Action.lenient(chance.choice(arena.sheet.ACTIONS), target)
            if isinstance(fight, arena.Fight)
            else d100.Action.lenient(
                chance.choice(fight.rulings.actions),
                target,
                defence=chance.choice(d100.DEFENCES),
                side=fight.actor.side,
            )
        )
        if not log.refusal(fight, action):
            return action
    raise AssertionError("the fight is stuck")


def _use(record: Record, data: bytes) -> None:
    chance = random.Random(data)
    _report(record, chance)
    record = record.undo().redo()
    if not record.fight.over:
        action = _legal_action(record.fight, chance)
        record = record.then(log.play(record.fight, action, record.dice))
    assert parse_save(write_save(record)).lines == record.lines
    players.link_fragment(players.view(record))


def _explain(error: SarkadError) -> None:
    for lang in LANGUAGES:
        assert error.explain(lang).encode()


def scenario(data: bytes) -> None:
    try:
        entries = parse_scenario(data).play()
    except SarkadError as error:
        return _explain(error)
    return _use(Record.of(entries, "Fuzz", "seed"), data)


def save(data: bytes) -> None:
    try:
        record = parse_save(data)
    except SarkadError as error:
        return _explain(error)
    return _use(record, data)


def table(data: bytes) -> None:
    try:
        read = roster.parse_roster(_zipped(data) if data.startswith(PART) else data)
    except SarkadError as error:
        return _explain(error)
    with speaking("en"):
        " ".join([roster.summary(read), *map(str, read.notes)]).encode()
    if fighters := read.fighters:
        assert roster.parse_roster(roster.export_csv(fighters, read.system)).fighters == fighters
    return None


def link(data: bytes) -> None:
    """A calculator's name, a space, then the link's text or the JSON to pack into one."""
    label, _space, body = data.partition(b" ")
    if body.startswith(b"{"):
        body = base64.b32encode(zlib.compress(body))
    name = label.decode("latin-1")
    panel = _open(name if name in CALCULATORS else "Exchange")
    panel.values = {}
    panel.press("link", body.decode(errors="replace"))
    assert b"Something went wrong" not in panel.html.encode()
    if panel.values:
        panel.press("share")
        assert b"Something went wrong" not in panel.html.encode()


def reply(data: bytes) -> None:
    """A line names its fight, so the text is put to one of each game."""
    for system in CASTS:
        record = _by_post(system)
        try:
            proposal = players.read_reply(data.decode(errors="replace"), record)
        except SarkadError as error:
            _explain(error)
            continue
        again = players.read_reply("\n".join(proposal.lines), record)
        assert again == replace(proposal, ignored=0)
        for draw in proposal.draws:
            record = record.then(overrides.draw(record.fight, record.fight.active, *draw))
        if proposal.action:
            log.play(record.fight, proposal.action, record.dice)


@cache
def _by_post(system: str) -> Record:
    """Whoever acts first has a spell and a spare."""
    archer = replace(
        samples.CELIA, spells=(d100.Spell("Feu", 9),), spare_weapons=(d100.Weapon(name="Épée"),)
    )
    spells = arena.Spell("Feu", 9), arena.Spell("Peau", stat="endurance", amount=5)
    witch = replace(samples.ILSE, spells=spells, spare_weapons=(arena.Weapon("Épée", 9),))
    start = (
        log.begin([archer, samples.BRAN, samples.LOUP], Rulings(), {"initiative": [9] * 3}, "Célia")
        if system == "sarkad"
        else log.begin([witch, samples.OGRE, samples.GOLEM], Rulings())
    )
    return replace(Record.of([start], "Fuzz", "seed"), id=system)


@cache
def _open(name: str) -> Shareable:
    with edition.running("en"):
        panel = CALCULATORS[name]()
    panel.handle({"type": "open", "page": "page.html"})
    return panel


# ---- Seeds. A checksum stops any change to packed data, so seeds also come unpacked.


def _unzipped(workbook: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        names = [name for name in archive.namelist() if "theme" not in name]
        return b"".join(PART + name.encode() + b"\n" + archive.read(name) for name in names)


def _zipped(data: bytes) -> bytes:
    pairs = (part.partition(b"\n")[::2] for part in data.split(PART)[1:])
    parts = {name[:100].partition(b"\0")[0].decode("latin-1"): body for name, body in pairs}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def scenarios() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in sorted(TESTS.glob("scenarios/*.toml")))
    yield HOUSE_SCENARIO


def saves() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in TESTS.glob("saves/*.json"))
    for data in scenarios():
        yield write_save(Record.of(parse_scenario(data).play(), "Fuzz", "seed"))


def csv_rosters() -> Iterator[bytes]:
    typed = 'nom;camp;PV;énergie\nAude;Héros;40;10\n"Loup";;1 200;\nTotal;;1240;10\n'
    yield from (typed.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252"))
    yield from (roster.export_csv(cast, system) for system, cast in CASTS.items())


def xlsx_rosters() -> Iterator[bytes]:
    for system, cast in CASTS.items():
        workbook = roster.export_xlsx(cast[:2], system)
        yield from (workbook, _unzipped(workbook))


def posted_sheets() -> Iterator[bytes]:
    yield from (
        post.encode()
        for post in (
            "Salut !\n[b]Tor[/b]\n[list][*]PV : 55/80[*]Force : [s]45[/s] 48 (+2)[/list]\n--\nFin",
            "[quote=Léa]Nom : Tor\nPV : 60[/quote]\nNom : Tor, PV : 70, Endurance : 40",
            "## Aude\n* **HP**: 40\nWeapon: Sword (attack 12)\n\nBran (PV 45, Courage 9)",
            "**Tor**\n\n| PV | Force |\n|---|---|\n| 70 | 48 |\nSorts : Éclair 10",
            "[table][tr][th]Nom[/th][th]PV[/th][/tr][tr][td]Tor[/td][td]70[/td][/tr][/table]",
            "<b>Nom :</b> Tor<br>PV :&nbsp;70 • Force = 48",
        )
    )


def replies() -> Iterator[bytes]:
    for system in CASTS:
        view, quoted = players.view(_by_post(system)), ""
        for fighter in view["fighters"]:
            for choice, lang in product(fighter["choices"], LANGUAGES):
                fields = (view["fields"][place] for place in choice["asks"])
                answers = {field["key"]: field.get("options", [12])[-1] for field in fields}
                line = players.write_line(view, fighter["id"], choice, answers, lang)
                yield f"[quote=A]{quoted}[/quote]\n&gt; Elle vise.\n[b]{line}[/b]".encode()
                yield f"{quoted} {line}".encode()
                quoted = line


def shared_links() -> Iterator[bytes]:
    for name in CALCULATORS:
        html = _open(name).press("share")["html"]
        (text,) = re.findall(r"#share=\w+\.\w+\.(\w+)", html)
        ruled = links.write_link(links.read_link(text)._replace(rulings=Rulings(rounding="up")))
        yield f"{name} {text}".encode()
        yield f"{name} {json.dumps(codec.unpack(ruled, links.LINK.most_bytes))}".encode()


TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], Iterator[bytes]]]] = {
    "scenario": (scenario, scenarios),
    "save": (save, saves),
    "csv": (table, csv_rosters),
    "xlsx": (table, xlsx_rosters),
    "post": (table, posted_sheets),
    "link": (link, shared_links),
    "reply": (reply, replies),
}


def _raise(_kind: type[BaseException], error: BaseException, _trace: object) -> None:
    raise error


def _carrying_on(target: Callable[[bytes], None], folder: Path) -> Callable[[bytes], None]:
    """Keep the first input for each line that fails, so that one fault does not hide the next."""

    def run(data: bytes) -> None:
        try:
            target(data)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            name = f"fault-{type(error).__name__}-{Path(where.filename).stem}-{where.lineno}"
            with suppress(FileExistsError), (folder / name).open("xb") as file:
                file.write(data)
                traceback.print_exc()

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to libFuzzer.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--folder", type=Path, help="for the corpus and the inputs that fail")
    parser.add_argument("--keep-going", action="store_true", help="do not stop at an exception")
    options, others = parser.parse_known_args()
    target, seeds = TARGETS[options.target]
    folder = options.folder or Path(tempfile.gettempdir(), "sarkad-fuzz", options.target)
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    # A panel catches everything, and hands what it did not expect to this hook.
    sys.excepthook = _raise if options.target == "link" else sys.excepthook
    flags = [f"-max_total_time={options.seconds}", f"-artifact_prefix={folder}/", *CAPS, *others]
    run = _carrying_on(target, folder) if options.keep_going else target
    atheris.Setup([sys.argv[0], str(corpus), *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
