"""Zips the Python that the site needs. This runs inside Pyodide, with the work folder at /work."""

import importlib
import json
import marshal
import pkgutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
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


def stdlib_in_use(stdlib: str) -> set[str]:
    """Whatever the chapters hold, so that editing them never makes readers fetch Python again."""
    for module in pkgutil.walk_packages([str(WORK / "book/sarkad_widgets")], "sarkad_widgets."):
        with suppress(ImportError):  # the modules for Jupyter alone
            importlib.import_module(module.name)
    loaded = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {path.removeprefix(stdlib + "/") for path in loaded}


def widget_kernel() -> None:
    """Zip the kernel of stock widgets, and try their notebooks in it."""
    sys.path.insert(0, str(WORK / "kernel"))
    messages = importlib.import_module("sarkad_book.site.kernel.messages")
    kernel = messages.Kernel(lambda *_message: None)
    frozen = [kernel.run(**each) for each in json.loads((WORK / "notebooks.json").read_bytes())]
    (WORK / "out/frozen.json").write_text(json.dumps(frozen))
    # Of IPython, only what displays.
    importlib.import_module("IPython.display")
    importlib.import_module("IPython.core.formatters")
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files = (
        (name, data)
        for name, data in folder("kernel")
        if not name.startswith("IPython/") or str(WORK / "kernel" / name) in loaded
    )
    write("out/kernel.zip", files)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(WORK / "book"), str(WORK / "extras")]
    if (WORK / "notebooks.json").exists():
        widget_kernel()
        return
    importlib.import_module("sarkad_widgets.pages.worker")
    # Bytecode starts twice as fast as source and weighs twice as much: compile what is used.
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(stdlib) as archive:
        modules = ((name, archive.read(name)) for name in sorted(archive.namelist()))
        write("python_stdlib.zip", modules, stdlib_in_use(stdlib))
    write("book.zip", folder("book"))
    write("extras.zip", folder("extras"), only=set())

    # A calculator that cannot run here would fail in every reader's browser.
    cells = importlib.import_module("sarkad_widgets.pages.cells")
    for number, (source, lang) in enumerate(json.loads((WORK / "cells.json").read_bytes())):
        try:
            cells.run_calculator(source, lang)
        except Exception as error:
            (WORK / "failure.json").write_text(json.dumps([number, repr(error)]))
            return


if __name__ == "__main__":
    main()
