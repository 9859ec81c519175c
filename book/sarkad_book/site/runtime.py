"""The Python that runs in the reader's browser: Pyodide, our packages, and their licences."""

import hashlib
import importlib.metadata
import importlib.util
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from sarkad import SarkadError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at

HERE = Path(__file__).parent
OLDEST_NODE = 20
LOCK = "pyodide-lock.json"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LOCK)
# `extras` read and write spreadsheets. They seldom change, so an update need not fetch them again.
BUNDLES = {"book": ("sarkad", "sarkad_widgets", "markupsafe"), "extras": ("openpyxl", "et_xmlfile")}
# Each of these is an archive that no page fetches until it imports from it.
ON_DEMAND = {"decoding": ("chardet",), "markup": ("bbcode", "markdown_it", "mdurl")}
THIRD_PARTY = (
    *("markupsafe", "openpyxl", "et_xmlfile"),
    *("chardet", "bbcode", "markdown-it-py", "mdurl"),
)


class CalculatorCell(NamedTuple):
    source: str
    lang: str
    place: Message


def find_node() -> tuple[str, str]:
    """The paths of `node` and `npm`."""
    node, npm = shutil.which("node"), shutil.which("npm")
    version = subprocess.run([node, "--version"], capture_output=True).stdout if node else b""
    found = re.match(rb"v(\d+)", version)
    if not (node and npm and found and int(found[1]) >= OLDEST_NODE):
        raise SarkadError(
            Message(
                "Building the site needs Node.js {version} or later, with npm. Install it from "
                "nodejs.org, or with `conda install -c conda-forge nodejs`.",
                version=OLDEST_NODE,
            )
        )
    return node, npm


def run(command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        name = Path(command[0]).stem
        raise SarkadError(Message("{name} failed: {output}", name=name, output=done.stderr[-1500:]))


def stock_pyodide() -> Path:
    """Installed once for each lock file, in the user's cache: the package may be read-only."""
    _node, npm = find_node()
    lock = hashlib.sha256((HERE / "package-lock.json").read_bytes()).hexdigest()[:16]
    home = user_cache_path("sarkad", ensure_exists=True) / f"npm-{lock}"
    if not home.is_dir():
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            fresh = Path(scratch, "npm")
            fresh.mkdir()
            for name in ("package.json", "package-lock.json"):
                shutil.copy(HERE / name, fresh)
            run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], fresh)
            if not home.is_dir():
                fresh.rename(home)
    return home / "node_modules" / "pyodide"


def copy_package(name: str, destination: Path) -> None:
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    source = Path(spec.origin)
    paths = source.parent.rglob("*") if spec.submodule_search_locations else [source]
    root = source.parents[1] if spec.submodule_search_locations else source.parent
    for path in paths:
        inner = path.relative_to(root)
        if path.suffix in (".py", ".mo", ".txt", ".bin") and "tests" not in inner.parts:
            (destination / inner).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, destination / inner)


def copy_bundles(work: Path) -> None:
    for bundle, packages in BUNDLES.items():
        for package in packages:
            copy_package(package, work / bundle)
    for bundle, packages in ON_DEMAND.items():
        for package in packages:
            copy_package(package, work / "on-demand" / bundle)


def reads_docstrings(code: str) -> bool:
    return bool(re.search(r"__doc__|getdoc|pydoc|\bhelp\(", code))


def python_files(
    cells: Sequence[CalculatorCell], docstrings: bool = False
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The runtime, which seldom changes, and then the book's own code. `cells` are tried in it."""
    node, _npm = find_node()
    pyodide = stock_pyodide()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        copy_bundles(work)
        shutil.copy(HERE / "importer.py", work)
        if docstrings:
            (work / "keep-docstrings").touch()
        (work / "cells.json").write_text(json.dumps([cell[:2] for cell in cells]))
        run([node, HERE / "compile.mjs", pyodide, work], work)
        if (work / "failure.json").exists():
            number, error = json.loads((work / "failure.json").read_bytes())
            with at(cells[number].place):
                raise SarkadError(Message("this cannot run in a browser: {error}", error=error))
        runtime = {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
        archives = (f"{name}.zip" for name in ("python_stdlib", "extras", *ON_DEMAND))
        runtime |= {name: (work / name).read_bytes() for name in ("pyodide.asm.mjs", *archives)}
        # The site has none of the packages that it lists.
        runtime[LOCK] = json.dumps(json.loads(runtime[LOCK]) | {"packages": {}}).encode()
        return runtime, {name: (work / name).read_bytes() for name in ("book.zip", "more.zip")}


def with_sizes(worker: bytes, files: Mapping[str, bytes]) -> bytes:
    """The worker's script, told what its files weigh: a host that compresses does not say."""
    sizes = {name: len(data) for name, data in files.items()}
    return f"const SIZES = {json.dumps(sizes)};\n".encode() + worker


def licence(name: str) -> bytes:
    package = importlib.metadata.distribution(name)
    files = [file for file in package.files or () if re.match("LICEN[CS]E|COPYING", file.name)]
    about = package.metadata.json
    terms = about.get("license_expression") or about.get("license", "")
    notice = f"{package.name} {package.version}\n{terms}\n"
    return b"\n".join([notice.encode(), *(Path(str(file.locate())).read_bytes() for file in files)])


def licences() -> dict[str, bytes]:
    texts = {path.name: path.read_bytes() for path in sorted((HERE / "licences").iterdir())}
    return texts | {f"{name}.txt": licence(name) for name in THIRD_PARTY}
