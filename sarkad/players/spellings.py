"""What a line calls each action and defence, when an author may have named one like another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sarkad.core.catalogue import LANGUAGES, N_, Message, _, speaking
from sarkad.core.errors import MalformedError, excerpt
from sarkad.core.house_rows import HouseKey, Name
from sarkad.players.lines import said
from sarkad.players.shapes import Text
from sarkad.players.tags import fold, tags
from sarkad.text import words

_HOUSE, _ORIGINAL = N_("{it}, house rule"), N_("{it}, original rule")


def _forms(kind: str) -> list[str]:
    """The plainest first, and free of markup."""
    if not isinstance(kind, HouseKey):
        return [said(kind), _(_ORIGINAL, it=said(kind))]
    name = words.action(kind)
    (tag,), (key,) = tags([name if fold(name) else kind]), tags([kind])
    return [tag, _(_HOUSE, it=tag), key, _(_HOUSE, it=key)]


class Spellings:
    """`written` has, for each kind, the plainest words that can mean no other in any language."""

    def __init__(self, kinds: Iterable[str]) -> None:
        self.written: dict[str, Text] = {kind: {} for kind in kinds}
        self._meant: dict[str, set[str]] = defaultdict(set)
        for kind, lang in self._each():
            with speaking(lang):
                whole = [words.action(kind)] if isinstance(kind, HouseKey) else []
                for form in (*_forms(kind), *whole):
                    self._meant[fold(form)].add(kind)
        for kind, lang in self._each():
            # Someone who types an original's label, or its key, may well mean it.
            with speaking(lang):
                for near in {fold(kind), fold(words.action(kind))} & set(self._meant):
                    self._meant[near].add(kind)
        for kind, lang in self._each():
            with speaking(lang):
                self.written[kind][lang] = self._claim(kind)

    def _each(self) -> Iterator[tuple[str, str]]:
        return ((kind, lang) for kind in self.written for lang in LANGUAGES)

    def _claim(self, kind: str) -> str:
        form, *others = _forms(kind)
        while self._meant.setdefault(fold(form), {kind}) != {kind}:
            form = others.pop(0) if others else f"{form} n{[*self.written].index(kind) + 1}"
        return form

    def may_mean(self, part: str) -> list[str]:
        return [kind for kind in self.written if kind in self._meant.get(part, ())]

    def read(self, part: str) -> str | None:
        """Words that two kinds share are never guessed at."""
        if len(kinds := self.may_mean(part)) < 2:
            return next(iter(kinds), None)
        one, other = (Name(**self.written[kind]) for kind in kinds[:2])
        raise MalformedError(
            Message(
                "“{part}” names more than one action or defence here. Write “{one}” or “{other}”.",
                part=excerpt(part),
                one=one,
                other=other,
            )
        )
