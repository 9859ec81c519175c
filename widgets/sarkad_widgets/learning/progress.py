"""A panel that remembers how far the reader has got."""

from typing import Any

from sarkad import Rulings, SarkadError
from sarkad_widgets.panel import Panel
from sarkad_widgets.storage import stored


class Remembering(Panel):
    """Progress is a few numbers and words in the browser. What cannot be read starts afresh."""

    WATCHES = (stored.RULINGS.prefix, stored.PROGRESS.prefix)

    @property
    def progress_name(self) -> str:
        return type(self).__name__

    def _kept(self, name: str) -> Any:
        return stored.PROGRESS.get(self.store, self.progress_name).get(name)

    def count(self, name: str) -> int:
        return value if type(value := self._kept(name)) is int and value > 0 else 0

    def words(self, name: str) -> list[str]:
        return [str(each) for each in value] if isinstance(value := self._kept(name), list) else []

    def kept_rulings(self) -> Rulings | None:
        """Those that the progress was made under: a later switch must not rewrite it."""
        try:
            return Rulings(**self._kept("rulings"))
        except (TypeError, SarkadError):
            return None

    def remember(self, **progress: object) -> None:
        self.save(stored.PROGRESS.write(progress, self.progress_name))

    def on_reset(self, _value: str) -> None:
        self.values = {}
        self.save(stored.PROGRESS.write({}, self.progress_name))
        self.focus(".sk-lesson", ".sk-question", ".sk-primary")
