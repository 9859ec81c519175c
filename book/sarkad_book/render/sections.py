"""The part of an article that a heading opens."""

import itertools

from bs4.element import Tag


def rule_headings(text: Tag) -> dict[str, Tag]:
    return {a.get_text(): a.parent for a in text.select(":is(h2, h3) > a.rule-id") if a.parent}


def section(heading: Tag) -> list[Tag]:
    """A heading and what follows it, up to the next that is as high or that states a rule."""

    def is_inside(block: Tag) -> bool:
        is_higher = block.name in ("h1", "h2", "h3") and block.name <= heading.name
        return not (is_higher or block.css.match(".footnotes, h3:has(> .rule-id)"))

    following = (block for block in heading.next_siblings if isinstance(block, Tag))
    return [heading, *itertools.takewhile(is_inside, following)]
