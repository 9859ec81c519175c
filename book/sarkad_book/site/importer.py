"""Where the reader's Python finds its modules. It is shipped as `sitecustomize`.

What a panel needs comes as one xz stream, half the weight of a zip, and stays in memory, where a
snapshot keeps it. The rest is in zips that are fetched later, or by the first import that needs
one. This runs before the standard library can be read, so it imports only what is built in.
"""

import _lzma
import gc
import marshal
import sys
import zipimport

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any
else:
    from _frozen_importlib import ModuleSpec

PACK = "modules.xz"
ROOT = "/lib/packed/"


class Importer:
    def __init__(self) -> None:
        # By path. A module is its marshalled code.
        self.files: dict[str, bytes] = {}
        # The archive of each module that comes later.
        self.later: dict[str, str] = {}
        # Puts an archive in the root folder, and says whether it could.
        self.fetch: Callable[[str], bool] = lambda _archive: False

    def add(self, pack: bytes) -> None:
        files, later = marshal.loads(_lzma.LZMADecompressor().decompress(pack))
        self.files |= files
        self.later |= later

    def add_zip(self, path: str) -> None:
        """A pack, and any plain files that were added beside it."""
        import zipfile

        with zipfile.ZipFile(path) as archive:
            self.files |= {name: archive.read(name) for name in archive.namelist()}
        self.add(self.files.pop(PACK))

    def drop_imported(self) -> None:
        """The code of the modules that have run is a fifth of a snapshot."""
        for module in list(sys.modules.values()):
            self.files.pop(str(getattr(module, "__file__", "")).removeprefix(ROOT), None)

    def find_spec(self, name: str, _path: object, _target: object = None, /) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if path in self.files:
                loader: Any = self
                spec = ModuleSpec(name, loader, origin=ROOT + path)
                spec.has_location = True
                if path != f"{stem}.py":
                    spec.submodule_search_locations = [ROOT + stem]
                return spec
        if not (archive := self.later.get(name)):
            return None
        if not self.fetch(archive):
            raise ImportError(f"{name} is in {archive}, which could not be fetched", name=name)
        return zipimport.zipimporter(f"/{archive}/{stem.rpartition('/')[0]}").find_spec(name)

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        assert module.__spec__
        exec(marshal.loads(self.get_data(str(module.__spec__.origin))), vars(module))

    def get_data(self, path: str) -> bytes:
        if (data := self.files.get(path.removeprefix(ROOT))) is None:
            raise FileNotFoundError(path)
        return data


if __name__ == "sitecustomize":
    # Importing makes little garbage. The worker turns this back on.
    gc.disable()
    importer = Importer()
    _own: "Any" = sys.modules[__name__].__loader__
    importer.add(_own.get_data(PACK))
    # After the built-in and the frozen modules.
    sys.meta_path.insert(2, importer)
