"""Finding the keywords that a calculator would ignore."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from sarkad import SWITCHES, Rulings
from sarkad_widgets.kit.form import Form

# The calculator's form, with these values typed over its example, under these rulings.
Draw = Callable[[Mapping[str, str], Rulings], Form]


def _readings(rulings: Rulings) -> Iterator[Rulings]:
    """An example holds in a book with other numbers, and for a reader with other rulings."""
    yield rulings
    yield Rulings()
    for switch, values in SWITCHES.items():
        yield from (replace(rulings, **{switch: value}) for value in values)  # type: ignore[arg-type]


def _reachable(draw: Draw, rulings: Rulings) -> Iterator[str]:
    """The fields that a reader's choices bring up, following each choice that brings a new one."""
    seen: set[str] = set()
    queue: list[dict[str, str]] = [{}]
    for typed in queue:
        asked = draw(typed, rulings).asked
        if new := asked.keys() - seen:
            yield from new
            seen |= new
            queue += ({**typed, name: each.value} for name in sorted(new) for each in asked[name])


def ignored(names: list[str], draw: Draw, rulings: Rulings, sheets: tuple[str, ...]) -> list[str]:
    """Those that the example does not read.

    A number on one of the `sheets` may also wait for a reader's choice, as the arms' armour does.
    """
    for reading in _readings(rulings):
        if names:
            asked = draw({}, reading).asked
            names = [name for name in names if name not in asked]
    waiting = {name for name in names if name.startswith(sheets)}
    for name in _reachable(draw, rulings) if waiting else ():
        if name in waiting:
            names.remove(name)
            waiting.remove(name)
            if not waiting:
                break
    return names
