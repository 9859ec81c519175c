"""Fields that are drawn and read in one call, so a view shows only those that it asks for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar, cast

from markupsafe import Markup

from sarkad import Check, SarkadError
from sarkad.core import bounds
from sarkad.core.catalogue import _, number, sentence_case
from sarkad.core.dice import SIDES
from sarkad.core.errors import MalformedError
from sarkad.data import numerals
from sarkad.text import words
from sarkad.text.chances import needed
from sarkad_widgets.kit import controls
from sarkad_widgets.kit.background import Background
from sarkad_widgets.kit.html import Content, join, tag

T = TypeVar("T")
K = TypeVar("K", bound=str)
# What the name of a search box starts with. The rest is the name of its picker.
SEARCH = "search:"


class Option(NamedTuple, Generic[K]):
    """A `refusal` greys the option out and is shown as the reason. `detail` is small print."""

    value: K
    label: str
    refusal: object = None
    detail: str = ""
    group: str = ""  # its heading in a select

    @property
    def in_full(self) -> str:
        return f"{self.label} ({self.detail})" if self.detail else self.label


class Pickers:
    """What a panel keeps about its long lists, by field. None of it is one of the form's values."""

    def __init__(self) -> None:
        self.searches: dict[str, str] = {}
        # Given a choice, the text that it writes in other fields.
        self.fills: dict[str, Callable[[str], Mapping[str, str]]] = {}


class Form:
    """A wrong field reads as its default, and is listed in `errors`: show no result then."""

    def __init__(
        self,
        uid: str,
        values: Mapping[str, str],
        presets: Mapping[str, str],
        background: Background | None = None,
        pickers: Pickers | None = None,
    ) -> None:
        self.uid, self.background = uid, background or Background()
        self.pickers = pickers or Pickers()
        self.values = {**presets, **values}
        self.drawn: dict[str, str] = {}
        # Each field that was read, here or in a draft, with its options if it is a choice.
        self.asked: dict[str, Sequence[Option[Any]]] = {}
        self.errors: list[str] = []
        self._unseen = False
        self._open: list[list[Content]] = [[]]
        # Where the reasons for greyed choices go, on a form that shows them elsewhere.
        self._footnotes: list[Content] | None = None

    def html(self) -> Markup:
        return join(self._open[0])

    def draft(self) -> "Form":
        """A form with the same values that is never drawn, to read a field ahead of its place."""
        draft = Form(self.uid, self.values, {})
        draft._unseen, draft.asked = True, self.asked
        return draft

    def add(self, *content: Content) -> None:
        if not self._unseen:
            self._open[-1].extend(content)

    def include(self, part: "Form") -> "Form":
        """Draw the fields of a form that was filled apart, and take its errors."""
        self.drawn.update(part.drawn)
        self.asked.update(part.asked)
        self.errors += part.errors
        self.add(*part._open[0])
        return part

    @contextmanager
    def box(self, selector: str, *lead: Content, **attributes: object) -> Iterator[None]:
        """Wrap what the block adds, after `lead`. An empty box is not drawn."""
        self._open.append([])
        try:
            yield
        finally:
            if content := self._open.pop():
                self.add(tag(selector, lead, content, **attributes))

    @contextmanager
    def group(self, legend: str, key: str) -> Iterator[None]:
        with self.box("fieldset.sk-group", tag("legend", legend), data_key=key), self.grid():
            yield

    def fold(
        self, summary: Content, key: str, opened: bool = False
    ) -> AbstractContextManager[None]:
        return self.box("details.sk-fold", tag("summary", summary), data_key=key, open=opened)

    def grid(self) -> AbstractContextManager[None]:
        return self.box("div.sk-grid")

    def field(
        self,
        name: str,
        label: str,
        default: str,
        read: Callable[[str], T],
        *,
        beside: Markup | None = None,
        hint: str = "",
        style: str = "div.sk-field",
        **attributes: str | None,
    ) -> T | None:
        """A text box. None if `read` refuses what is in it."""
        text, id_ = self.values.get(name, default), f"{self.uid}-{name}"
        self.drawn[name], self.asked[name] = text, ()
        value, problem = None, ""
        try:
            value = read(text)
        except SarkadError as error:
            problem = sentence_case(str(error))
            self.errors.append(_("{place}: {cause}", place=label, cause=error))
        self.add(
            controls.text_box(style, id_, name, label, text, problem, hint, beside, **attributes)
        )
        return value

    def text(
        self,
        name: str,
        label: str,
        default: str,
        read: Callable[[str], str],
        suggestions: Iterable[str] = (),
    ) -> str | None:
        id_ = f"{self.uid}-{name}-list"
        options = [tag("option", value=each) for each in sorted(suggestions)]
        listed = tag("datalist", options, id=id_) if options else None
        return self.field(name, label, default, read, beside=listed, list=id_ if options else None)

    def optional(
        self,
        name: str,
        label: str,
        default: int | None,
        low: int = 0,
        empty: str = "—",
        hint: str = "",
    ) -> int | None:
        """A whole number, or None when the box is empty, which `empty` explains."""

        def read(text: str) -> int | None:
            return numerals.whole(text, low, bounds.MAX_NUMBER) if text.strip() else None

        shown = "" if default is None else str(default)
        return self.field(
            name, label, shown, read, hint=hint, inputmode="numeric", placeholder=empty
        )

    def number(
        self,
        name: str,
        label: str,
        default: int | None,
        low: int = 0,
        high: int = bounds.MAX_NUMBER,
    ) -> int:
        """A whole number. An empty box is 0, where 0 is allowed."""

        def read(text: str) -> int:
            return numerals.whole(_filled(text) if low else text.strip() or "0", low, high)

        shown = "" if default is None else str(default)
        placeholder = None if low else "0"
        value = self.field(name, label, shown, read, inputmode="numeric", placeholder=placeholder)
        return max(low, min(high, default or 0)) if value is None else value

    def decimal(self, name: str, label: str, default: float, high: int) -> float:
        def read(text: str) -> float:
            return numerals.decimal(_filled(text), high)

        return self.field(name, label, number(default), read, inputmode="decimal") or 0

    def die(
        self,
        name: str,
        default: int | None,
        check: Check | None = None,
        index: int | None = None,
        label: str = "",
        hint: str = "",
        enterkeyhint: str | None = None,
    ) -> int | None:
        """A die to type or to roll. With no default, it may be left for the caller to roll."""
        field = f"die_{name}" if index is None else f"die_{name}-{index}"
        label = f"{label or _(words.DICE[name])} (d{SIDES[name]})"

        def read(text: str) -> int | None:
            if default is None and not text.strip():
                return None
            return numerals.die(_filled(text), SIDES[name])

        roll = controls.button(
            _("Roll it"), "roll", field, aria_label=_("Roll it: {die}", die=label)
        )
        return self.field(
            field,
            label,
            "" if default is None else str(default),
            read,
            beside=None if default is None else roll,
            placeholder=_("rolled for you") if default is None else None,
            hint=needed(check) if check else hint,
            style="div.sk-field" if default is None and not check else "div.sk-field.sk-die",
            inputmode="numeric",
            enterkeyhint=enterkeyhint,
        )

    def flag(self, name: str) -> bool:
        """A value that a button or a preset sets, with no field of its own."""
        self.asked[name] = ()
        return bool(self.values.get(name))

    def choice(
        self,
        name: str,
        legend: str,
        options: Sequence[Option[K]],
        *defaults: str,
        apart: Sequence[Option[K]] = (),
        beside: Content = None,
    ) -> K:
        """One of `options`, or of those that the caller draws `apart`, or `beside` them.

        A choice that the rules now forbid gives way to one they allow.
        """
        allowed = [option.value for option in (*options, *apart) if not option.refusal]
        wanted = (self.values.get(name), *defaults, *allowed)
        chosen = next((value for value in wanted if value in allowed), None) or ""
        self.drawn[name], self.asked[name] = chosen, [*options, *apart]
        if self._unseen:
            return cast(K, chosen)
        why = f"{self.uid}-{name}-why"
        # With the reasons out of sight, a tap on a greyed chip gives its own.
        told = {
            o.value: str(o.refusal) for o in options if o.refusal and self._footnotes is not None
        }
        chips = [
            controls.chip(
                name,
                o.value,
                o.label,
                o.detail,
                o.value == chosen,
                why if o.refusal else None,
                told.get(o.value),
            )
            for o in options
        ]
        reasons = _reasons([*options, *apart], why)
        if self._footnotes is not None:
            self._footnotes.append(reasons)
            reasons = None
        if options or not apart:
            parts = tag("legend", legend), tag("div.sk-chips", chips, beside), reasons
            self.add(tag("fieldset.sk-choice", parts, data_key=name))
        return cast(K, chosen)

    def select(
        self,
        name: str,
        label: str,
        options: Sequence[Option[K]],
        default: str = "",
        warning: str = "",
    ) -> K:
        """`choice` for a long list. `warning` says what else a change would replace."""
        known = [option.value for option in options]
        chosen = next(value for value in (self.values.get(name), default, *known) if value in known)
        self.drawn[name], self.asked[name] = chosen or "", options
        if self._unseen:
            return cast(K, self.drawn[name])
        self.add(_select(f"{self.uid}-{name}", name, label, options, chosen, warning))
        return cast(K, self.drawn[name])

    def lines(self, name: str, label: str) -> str:
        """A box to paste into."""
        text, id_ = self.values.get(name, ""), f"{self.uid}-{name}"
        # HTML drops the line break that follows <textarea>, so the reader's own survives.
        box = tag("textarea", "\n", text, id=id_, name=name, rows=5, spellcheck="false")
        self.add(tag("div.sk-field", tag("label", label, for_=id_), box, data_key=name))
        return text

    def toggle(self, name: str, label: str, default: bool = False) -> bool:
        ticked = self.values.get(name, str(default)) == "True"
        self.drawn[name] = str(ticked)
        self.asked[name] = [Option(str(each), label) for each in (True, False)]
        box = tag("input", type="checkbox", name=name, checked=ticked)
        self.add(tag("label.sk-toggle", box, tag("span", label), data_key=name))
        return ticked


def _select(
    id_: str,
    name: str,
    label: str,
    options: Sequence[Option[Any]],
    chosen: str | None,
    warning: str,
) -> Markup:
    items: list[Content] = []
    for group, alike in groupby(options, lambda option: option.group):
        tags = [tag("option", o.in_full, value=o.value, selected=o.value == chosen) for o in alike]
        items.append(tag("optgroup", tags, label=group) if group else tags)
    said = f"{id_}-note" if warning else None
    box = tag("select", items, id=id_, name=name, aria_describedby=said)
    remark = tag("small", warning, id=said) if warning else None
    return tag("div.sk-field", tag("label", label, for_=id_), box, remark, data_key=name)


def _filled(text: str) -> str:
    if not text.strip():
        raise MalformedError(_("enter a number."))
    return text


def _reasons(options: Sequence[Option[K]], id_: str) -> Content:
    greyed: dict[str, list[str]] = {}
    for option in options:
        if option.refusal:
            greyed.setdefault(str(option.refusal), []).append(option.label)
    lines = [tag("li", tag("b", ", ".join(labels)), " — ", why) for why, labels in greyed.items()]
    return tag("ul.sk-why", lines, id=id_) if lines else None
