"""The markup of buttons and fields."""

from functools import lru_cache

from markupsafe import Markup

from sarkad.core.catalogue import _
from sarkad_widgets.kit.html import Content, tag


def button(
    label: Content, name: str, value: object = "", style: str = "", **more: object
) -> Markup:
    """Calls the panel's `on_<name>(value)`."""
    selector = f"button.sk-button.{style}" if style else "button.sk-button"
    key = f"{name}/{value}"
    return tag(selector, label, type="button", data_press=name, value=value, data_key=key, **more)


def upload(label: str, name: str, accept: str, limit: int) -> Markup:
    """Calls the panel's `on_<name>(content)`, with at most one byte over `limit`."""
    accept += ",.txt,text/plain"  # phones and chat apps rename files; the content decides
    field = tag("input", type="file", name=name, accept=accept, data_limit=limit)
    return tag("label.sk-button.sk-upload", label, field, data_key=name)


def copy_button(label: str = "", **more: object) -> Markup:
    """Copies the panel's read-only text box. With a `data_press`, a copy then makes that press."""
    label = label or _("Copy")
    return tag(
        "button.sk-button.sk-primary", label, type="button", data_copied=_("Copied ✓"), **more
    )


def row(*content: Content) -> Markup:
    """Buttons side by side."""
    return tag("div.sk-row", content)


# A keystroke leaves every other field as it was. Typed, as markup equals its text.
@lru_cache(maxsize=512, typed=True)
def text_box(
    style: str,
    id_: str,
    name: str,
    label: str,
    text: str,
    problem: str,
    hint: str,
    beside: Markup | None,
    /,
    **attributes: str | None,
) -> Markup:
    """Under the box goes the `problem`, or else the `hint`."""
    note = problem or hint
    box = tag(
        "input",
        type="text",
        id=id_,
        name=name,
        value=text,
        autocomplete="off",
        aria_invalid="true" if problem else None,
        aria_describedby=f"{id_}-note" if note else None,
        **attributes,
    )
    remark = tag("small.sk-problem" if problem else "small", note, id=f"{id_}-note")
    parts = tag("label", label, for_=id_), tag("span.sk-input", box, beside)
    return tag(style, parts, remark if note else None, data_key=name)


def search_box(id_: str, name: str, of: str, among: str, text: str, said: str) -> Markup:
    """It searches the list labelled `of`. What it has found is `said` aloud."""
    box = tag(
        "input",
        type="text",
        role="searchbox",
        id=f"{id_}-search",
        name=name,
        value=text,
        placeholder=_("Search…"),
        aria_label=_("{place}: {cause}", place=of, cause=among),
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        enterkeyhint="search",
    )
    return tag("div.sk-search", box, tag("small", said, aria_live="polite"), data_key="search")


@lru_cache(maxsize=512, typed=True)
def chip(
    name: str,
    value: str,
    label: str,
    detail: str,
    checked: bool,
    why: str | None,
    reason: str | None = None,
) -> Markup:
    """A radio button. Greyed out, `why` is the id of the reason, and a tap shows `reason`."""
    radio = tag(
        "input",
        type="radio",
        name=name,
        value=value,
        checked=checked,
        disabled=bool(why),
        aria_describedby=why,
    )
    text = tag("span", label, detail and (" ", tag("small", detail)))
    return tag(
        "label.sk-chip", radio, text, data_key=value, data_why=reason, tabindex=reason and -1
    )
