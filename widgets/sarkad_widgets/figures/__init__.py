"""What is hard to say, drawn from the engine's own results. `show.figure` shows one."""

from collections.abc import Callable

from markupsafe import Markup

from sarkad import Rulings
from sarkad_widgets.figures import blow, boost, death, floors, ranges

FIGURES: dict[str, Callable[[Rulings], Markup]] = {
    "blow": blow.draw,
    "death": death.draw,
    "floors": floors.draw,
    "range": ranges.draw,
    "boost": boost.draw,
}
