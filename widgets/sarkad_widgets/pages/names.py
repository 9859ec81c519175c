"""The names that a piece of a notebook reads, binds and imports, without running it."""

import builtins
import dis
from types import CodeType
from typing import NamedTuple


class Names(NamedTuple):
    """Global names. `modules` are imported at once, and `later_modules` inside a function."""

    read: set[str]
    bound: set[str]
    modules: set[str]
    later_modules: set[str]

    @property
    def borrowed(self) -> set[str]:
        """What must come from another cell."""
        return self.read - self.bound - set(dir(builtins)) - {"__annotations__"}


def names_in(code: CodeType, nested: bool = False) -> Names:
    found = Names(set(), set(), set(), set())
    own = set()  # a class's attributes
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in own:
            found.read.add(step.argval)
        elif step.opname == "STORE_NAME" and nested:
            own.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            found.bound.add(step.argval)
        elif step.opname == "IMPORT_NAME":
            (found.later_modules if nested else found.modules).add(step.argval.partition(".")[0])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            for whole, part in zip(found, names_in(constant, nested=True), strict=True):
                whole.update(part)
    return found
