"""Packs the Python that the site needs. This runs inside Pyodide, with the work folder at /work."""

import ast
import importlib
import json
import lzma
import marshal
import sys
import zipfile
from collections.abc import Iterator, Mapping
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
# An unchecked hash-based header: no date, so the same source always gives the same file.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
PACK = "modules.xz"
# Python reads these before `importer.py` can run.
BOOT = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")
# Imported in the middle of a fight, which must not wait for a download.
SOON = ("sarkad.core.refusals", "difflib", "encodings.utf_8_sig", "encodings.utf_16_le")
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)

Files = Mapping[str, bytes]


def folder(name: str) -> dict[str, bytes]:
    paths = (path for path in sorted((WORK / name).rglob("*")) if path.is_file())
    return {path.relative_to(WORK / name).as_posix(): path.read_bytes() for path in paths}


def on_demand() -> list[Path]:
    return sorted(WORK.glob("on-demand/*"))


def bytecode(name: str, source: bytes, docstrings: bool = True) -> bytes:
    """Python's own way to drop docstrings would drop the asserts too."""
    tree = ast.parse(source)
    for node in () if docstrings else ast.walk(tree):
        # A dataclass with no docstring works one out, slowly.
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            continue
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node) is not None:
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True, optimize=0))


def compiled(files: Files) -> dict[str, bytes]:
    return dict(
        (f"{name}c", HEADER + bytecode(name, data)) if name.endswith(".py") else (name, data)
        for name, data in files.items()
    )


def write(archive: str, files: Files) -> None:
    with zipfile.ZipFile(WORK / archive, "w") as output:
        for name, data in files.items():
            method = zipfile.ZIP_STORED if name == PACK else zipfile.ZIP_DEFLATED
            output.writestr(zipfile.ZipInfo(name), data, method, compresslevel=9)


def modules(files: Files) -> Iterator[str]:
    for name in files:
        if name.endswith(".py"):
            yield name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def pack(first: Files, later: Mapping[str, Files]) -> dict[str, bytes]:
    """For `importer.py`: the files of `first`, and which modules are in each archive."""
    docstrings = (WORK / "keep-docstrings").exists()
    files = {
        name: bytecode(name, data, docstrings) if name.endswith(".py") else data
        for name, data in first.items()
    }
    # A package that comes later finds its own modules.
    left = {name: archive for archive, held in later.items() for name in modules(held)}
    index = {name: left[name] for name in sorted(left) if name.rpartition(".")[0] not in left}
    filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 3 << 20, "pb": 0, "nice_len": 273}]
    # Version 2 writes the same bytes whatever else refers to an object.
    return {PACK: lzma.compress(marshal.dumps((files, index), 2), filters=filters)}


def loaded(root: object) -> set[str]:
    """The files under `root` that have been imported. A frozen module needs none."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    paths = (str(spec.origin) for spec in specs if spec and spec.loader is not FrozenImporter)
    return {path.removeprefix(f"{root}/") for path in paths if path.startswith(f"{root}/")}


def split(files: Files, first: set[str]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    return (
        {name: data for name, data in files.items() if name in first},
        {name: data for name, data in files.items() if name not in first},
    )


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
    used = loaded(WORK / "kernel")
    files = {k: v for k, v in folder("kernel").items() if not k.startswith("IPython/") or k in used}
    write("out/kernel.zip", compiled(files))


def standard_library() -> None:
    """Whatever the chapters hold, so that editing them never makes readers fetch Python again."""
    importlib.import_module("sarkad_widgets.pages.worker").prepare()
    for name in SOON:
        importlib.import_module(name)
    path = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if not name.endswith("/"))
        boot, others = split({name: archive.read(name) for name in names}, set(BOOT))
    first, later = split(others, loaded(path))
    archives = {"extras.zip": later | folder("extras")}
    archives |= {f"{path.name}.zip": folder(f"on-demand/{path.name}") for path in on_demand()}
    boot["sitecustomize.py"] = (WORK / "importer.py").read_bytes()
    write("python_stdlib.zip", compiled(boot) | pack(first, archives))
    # As source, which weighs half as much.
    for name, files in archives.items():
        write(name, files)


def try_calculators() -> bool:
    """A calculator that cannot run here would fail in every reader's browser."""
    cells = importlib.import_module("sarkad_widgets.pages.cells")
    for number, (source, lang) in enumerate(json.loads((WORK / "cells.json").read_bytes())):
        try:
            cells.run_calculator(source, lang)
        except Exception as error:
            (WORK / "failure.json").write_text(json.dumps([number, repr(error)]))
            return False
    return True


def own_code() -> None:
    files = folder("book")
    data = {name for name in files if not name.endswith(".py")}
    first, later = split(files, loaded(WORK / "book") | data)
    write("book.zip", pack(first, {"more.zip": later}))
    write("more.zip", compiled(later))


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(WORK / "book"), str(WORK / "extras"), *map(str, on_demand())]
    if (WORK / "notebooks.json").exists():
        widget_kernel()
        return
    standard_library()
    if try_calculators():
        own_code()


if __name__ == "__main__":
    main()
