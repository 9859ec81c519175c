"""Several articles on one page: each id stays unique, and each link leads inside or goes."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

_REFERENCE = re.compile(r"(?<=url\(#)[^)]+")
_LISTS_OF_IDS = ("aria-labelledby", "aria-describedby", "headers")

# The new id of each chapter's old ones. A chapter's own is under "".
Places = dict[str, dict[str, str]]


def opening(slug: str) -> str:
    return f"chapter-{slug}"


def _rename(texts: Mapping[str, BeautifulSoup]) -> Places:
    places = {slug: {"": opening(slug)} for slug in texts}
    taken = {*map(opening, texts)}
    for slug, text in texts.items():
        for element in text.select("[id]"):
            new = old = str(element["id"])
            while new in taken:
                new = f"{slug}-{new}"
            taken.add(new)
            element["id"] = new
            places[slug].setdefault(old, new)
    return places


def _follow_drawings(text: BeautifulSoup, ids: Mapping[str, str]) -> None:
    """A drawing names its own markers, clips and titles by id."""
    for element in text.find_all():
        for name, value in element.attrs.items():
            if name in _LISTS_OF_IDS:
                old = " ".join(element.get_attribute_list(name)).split()
                element[name] = " ".join(ids.get(each, each) for each in old)
            elif name.endswith("href") and element.name != "a" and value[:1] == "#":
                element[name] = f"#{ids.get(str(value[1:]), value[1:])}"
            elif isinstance(value, str):
                element[name] = _REFERENCE.sub(lambda old: ids.get(old[0], old[0]), value)


def _target(url: str, slug: str, places: Places) -> str | None:
    _scheme, _host, path, _query, anchor = map(unquote, urlsplit(url))
    there = posixpath.basename(path).removesuffix(".html") if path else slug
    if anchor.startswith(("ruling-", "switch-")):  # here, a ruling is under its rule
        ruling = f"ruling-{anchor.partition('-')[2]}"
        if any(ruling in ids for ids in places.values()):
            return ruling
    return places[there].get(anchor, opening(there)) if there in places else None


def move_pictures(text: BeautifulSoup, lang: str) -> None:
    for picture in text.select("[src]"):
        scheme, host, path, _query, _anchor = urlsplit(str(picture["src"]))
        if not (scheme or host or path.startswith("/")):
            picture["src"] = f"../{lang}/{picture['src']}"


def bind(texts: Mapping[str, BeautifulSoup]) -> None:
    """`texts` are the articles, by the name of their page."""
    places = _rename(texts)
    for slug, text in texts.items():
        _follow_drawings(text, places[slug])
        for link in text.select("a[href]"):
            if any(urlsplit(url := str(link["href"]))[:2]):
                continue
            if target := _target(url, slug, places):
                link["href"] = f"#{target}"
            elif link.css.match(".sk-cite"):
                link.extract()
            else:
                link.unwrap()
