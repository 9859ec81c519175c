"""The one door to pandas."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "pd.DataFrame":
    import pandas as pd  # it has no build for the browser, where this package also runs

    return pd.DataFrame(list(rows), columns=list(columns))
