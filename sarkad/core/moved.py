"""Modules that release 1.0 had in another folder still import under their old names."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, cast


class _Signposts:
    """A finder and its loader. `importlib.abc` would slow the start in a browser."""

    def __init__(self) -> None:
        self.moved: dict[str, str] = {}

    def find_spec(self, name: str, _path: object, _target: object = None, /) -> ModuleSpec | None:
        return ModuleSpec(name, cast(Any, self)) if name in self.moved else None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self.moved[module.__name__])


_SIGNPOSTS = _Signposts()
sys.meta_path.append(_SIGNPOSTS)


def moved(old: str, new: str, names: str = "_") -> None:
    """`old` and `new` are module paths, with `{}` where each of `names` goes."""
    _SIGNPOSTS.moved |= {old.format(name): new.format(name) for name in names.split()}
