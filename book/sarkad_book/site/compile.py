"""Zips the Python that the site needs. This runs inside Pyodide, with the work folder at /work."""

import importlib
import json
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
# An unchecked hash-based header: no date, so the same source always gives the same file.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

Files = Iterable[tuple[str, bytes]]


def folder(name: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted((WORK / name).rglob("*")):
        if path.is_file():
            yield path.relative_to(WORK / name).as_posix(), path.read_bytes()


def write(archive: str, files: Files, only: set[str] | None = None) -> None:
    """Compile the modules in `only`, or all of them."""
    with zipfile.ZipFile(WORK / archive, "w") as output:
        for name, data in files:
            if name.endswith(".py") and (only is None or name in only):
                code = compile(data, name, "exec", dont_inherit=True, optimize=0)
                name, data = name + "c", HEADER + marshal.dumps(code)
            output.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(WORK / "book"), str(WORK / "extras")]
    cells = importlib.import_module("sarkad_widgets.cells")
    importlib.import_module("sarkad_widgets.worker")
    # A calculator that cannot run here would fail in every reader's browser.
    for number, (source, lang) in enumerate(json.loads((WORK / "cells.json").read_bytes())):
        try:
            cells.run_calculator(source, lang)
        except Exception as error:
            (WORK / "failure.json").write_text(json.dumps([number, repr(error)]))
            return
    # Bytecode starts twice as fast as source and weighs twice as much: compile what is used.
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    loaded = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {path.removeprefix(stdlib + "/") for path in loaded}
    with zipfile.ZipFile(stdlib) as archive:
        write("python_stdlib.zip", ((n, archive.read(n)) for n in sorted(archive.namelist())), used)
    write("book.zip", folder("book"))
    write("extras.zip", folder("extras"), only=set())


if __name__ == "__main__":
    main()
