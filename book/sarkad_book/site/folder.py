"""Writing a site into a folder, touching only what an earlier build put there."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sarkad import SarkadError
from sarkad.core.catalogue import Message
from sarkad.core.errors import at

MARKER = ".sarkad-site.json"


def own_files(out: Path) -> set[str]:
    """What the last build wrote. A folder that holds anything and was not built here is refused."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        names = json.loads((out / MARKER).read_bytes())["files"]
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, LookupError, TypeError):
        with at(out):
            raise SarkadError(
                Message("This is not an empty folder, nor a site built here. It is left as it is.")
            ) from None


def _mark(out: Path, names: set[str]) -> None:
    (out / MARKER).write_text(json.dumps({"files": sorted(names)}, indent=0))


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files aside, and only then move them in, in their order."""
    old = own_files(out)
    aside = {name: out / f"{name}.new" for name in files}
    try:
        out.mkdir(parents=True, exist_ok=True)
        _mark(out, old | set(files))
        for name, path in aside.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name])
    except OSError as error:
        for path in aside.values():
            with suppress(OSError):
                path.unlink()
        with at(out):
            raise SarkadError(Message("Cannot write here: {error}", error=error.strerror)) from None
    for name, path in aside.items():
        path.replace(out / name)
    for name in old - set(files):
        (out / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (out / parent).rmdir()
    _mark(out, set(files))
