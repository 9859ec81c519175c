"""From a chapter's Markdown and outputs to the book's HTML: anchors, links, tables, typography."""

import re
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from bs4.element import Comment, NavigableString, Tag

from sarkad.core.catalogue import _, speaking
from sarkad.text.rules import RULE_ID, RULES, games_of
from sarkad.text.typography import typeset
from sarkad_book.render.footnotes import gather_notes
from sarkad_widgets import settings
from sarkad_widgets.kit.results import without_links

_RULE_ID = re.compile(rf"\b({RULE_ID})\b")
_ADDRESS = re.compile(r"\b(https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'\"»”]))")
_VERBATIM = ["code", "math", "pre", "script", "style", "svg"]
_OWN_RULES = {rule: entry.chapter for rule, entry in RULES.items()}
GLOSSARY_PAGE = "glossary"
STACK_FROM_COLUMNS = 4
MOST_SHORT_COLUMNS = 5


def slugify(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.lower().replace("œ", "oe"))
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"[\u0300-\u036f]", "", plain)))


def jupyter_anchors(soup: BeautifulSoup) -> dict[str, Tag]:
    """Each heading as it is written, with dashes for spaces. A link within its page may use it."""
    return {h.get_text().replace(" ", "-"): h for h in soup.select("h1, h2, h3, h4, h5, h6")}


def _anchor_headings(soup: BeautifulSoup) -> None:
    taken = {str(element["id"]) for element in soup.select("[id]")}
    jupyters = jupyter_anchors(soup)
    for heading in soup.select("h2, h3:not(.sk-house-rule > *)"):
        opening = heading.contents[0] if heading.contents else None
        rule = re.match(rf"({RULE_ID})\s+·\s", opening) if isinstance(opening, str) else None
        anchor = rule[1] if rule else slugify(heading.get_text()) or "section"
        while anchor in taken:
            anchor += "-2"
        taken.add(anchor)
        heading["id"] = anchor
        if rule:
            link = {"href": f"#{anchor}", "class": "rule-id"}
            number = soup.new_tag("a", attrs=link, string=rule[1])
            heading.contents[0].replace_with(number, " " + rule.string[rule.end() :])
    for link in soup.select("a[href^='#']"):
        if (anchor := unquote(str(link["href"])[1:])) not in taken and anchor in jupyters:
            link["href"] = f"#{jupyters[anchor].attrs.setdefault('id', anchor)}"


def _link_rules(soup: BeautifulSoup, text: NavigableString, rules: Mapping[str, str]) -> None:
    parts: list[str | Tag] = []
    for part in _RULE_ID.split(text):
        href = f"{quote(rules[part])}.html#{part}" if part in rules else None
        parts.append(soup.new_tag("a", href=href, string=part) if href else part)
    text.replace_with(*parts)


def _link_addresses(soup: BeautifulSoup) -> None:
    for text in soup.find_all(string=_ADDRESS):
        if not text.find_parent(["a", "textarea", *_VERBATIM]):
            parts = enumerate(_ADDRESS.split(text))
            text.replace_with(
                *(soup.new_tag("a", href=p, string=p) if n % 2 else p for n, p in parts)
            )


def _link_terms(soup: BeautifulSoup, lang: str) -> None:
    """Link the first use of each term to the glossary, for the games whose rules the page names."""
    rules = soup.select("a.rule-id") or soup.select("a")
    games = games_of(filter(_RULE_ID.fullmatch, (link.get_text() for link in rules)))
    glossary, added = settings.current().glossary, settings.current().additions.glossary
    unlinked = {key for key, w in glossary.items() if games & w.games}
    # An author's own terms also belong on the pages that name no rule.
    unlinked |= {key for key, w in glossary.items() if key in added and not (games and w.games)}
    with speaking(lang):
        terms = {key: typeset(_(w.word), lang) for key, w in glossary.items()}
    # Every term is matched, longest first, so that "forced wound" is never taken for "wound".
    keys = sorted(terms, key=lambda key: (-len(terms[key]), key not in added))
    either = "|".join(f"({re.escape(terms[key])})" for key in keys)
    pattern = re.compile(rf"(?<![\w-])(?:{either})s?(?![\w-])", re.IGNORECASE)
    for text in soup.find_all(string=pattern) if unlinked else ():
        if not text.find_parent(["p", "li"]) or text.find_parent(["a", *_VERBATIM]):
            continue
        if text.find_parent(class_=re.compile("^sk-")):
            continue
        parts: list[str | Tag] = []
        start = 0
        for found in pattern.finditer(text):
            if (key := keys[(found.lastindex or 0) - 1]) in unlinked:
                unlinked.remove(key)
                link = soup.new_tag("a", href=f"{GLOSSARY_PAGE}.html#{key}", string=found[0])
                link["class"] = "term"
                parts += [text[start : found.start()], link]
                start = found.end()
        text.replace_with(*parts, text[start:])


def _label_cells(table: Tag) -> None:
    """On a phone a wide table becomes a stack of cards, where each cell needs its heading."""
    headings = [heading.get_text() for heading in table.select("thead th")]
    if len(headings) < STACK_FROM_COLUMNS:
        return
    cells = table.select("tbody td:not(:first-child)")
    if len(headings) <= MOST_SHORT_COLUMNS and all(len(cell.get_text()) < 9 for cell in cells):
        return
    table["class"] = "stacks"
    for row in table.select("tbody tr"):
        for heading, cell in zip(headings, row.select("th, td"), strict=False):
            cell["data-label"] = heading


def _deal_cards(soup: BeautifulSoup, deck: Tag) -> None:
    card = grid = None
    for child in list(deck.children):
        if isinstance(child, Tag) and child.name == "h3":
            if grid is None:
                grid = soup.new_tag("div", attrs={"class": "cards"})
                child.insert_before(grid)
            card = soup.new_tag("section")
            grid.append(card)
        if card is not None:
            card.append(child)


def _less_left_out(soup: BeautifulSoup) -> BeautifulSoup:
    """A link to a chapter that the book does without is plain text, and a button to one goes."""
    left_out = settings.current().left_out
    pages = (str(link["href"]).partition(".html")[0] for link in soup.select("a[href]"))
    if {*pages}.isdisjoint(left_out):
        return soup
    soup = BeautifulSoup(without_links(soup.decode(), left_out), "html.parser")
    for link in soup.select("a:not([href], [class], [id], [name])"):
        is_alone = link.parent and link.parent.text == link.text
        if link.css.match(".shortcuts a") or (is_alone and link.css.match(".cards p > a")):
            link.extract()
        else:
            link.unwrap()
    return soup


def polish(
    html: str, lang: str, with_glossary: bool = False, rules: Mapping[str, str] = _OWN_RULES
) -> BeautifulSoup:
    """`rules` gives the chapter of each rule."""
    soup = BeautifulSoup(html, "html.parser")
    # The world's names and details are shown as they were typed, so they sit this out.
    aside = [
        (world, soup.new_tag("div")) for world in soup.find_all(class_=["sk-world", "sk-criteria"])
    ]
    for world, stand_in in aside:
        world.replace_with(stand_in)
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    with speaking(lang):
        gather_notes(soup)
    _link_addresses(soup)
    _anchor_headings(soup)
    for link in soup.select("a[href]"):
        if ":" not in (href := str(link["href"])):
            link["href"] = re.sub(r"\.ipynb(?=#|$)", ".html", href)
    for text in soup.find_all(string=True):
        is_address = _ADDRESS.fullmatch(text)
        if type(text) is NavigableString and not (is_address or text.find_parent(_VERBATIM)):
            typed = NavigableString(typeset(text, lang))
            text.replace_with(typed)
            if _RULE_ID.search(typed) and not typed.find_parent(["a", "h1", "h2", "h3"]):
                _link_rules(soup, typed, rules)
    if with_glossary:
        _link_terms(soup, lang)
    for table in soup.select("table:not(.frame table)"):
        _label_cells(table)
    for cell in soup.select(".frame .figure") if lang == "fr" else ():
        if "," not in cell.text:
            cell.string = re.sub(r"^([^.]*\d)\.(?=\d[^.]*$)", r"\1,", cell.text)
    for deck in soup.select(".deck"):
        _deal_cards(soup, deck)
    for world, stand_in in aside:
        stand_in.replace_with(world)
    return _less_left_out(soup)
