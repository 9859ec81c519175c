"""Typography that writers should not have to type."""

import re

NO_BREAK = "\u00a0"


def typeset(text: str, lang: str) -> str:
    """French gets curly apostrophes, and no-break spaces around its high punctuation."""
    if lang != "fr":
        return text
    text = re.sub(r" (?=[:;?!%»])|(?<=«) |(?<=\d) (?=\d{3}\b|PV\b|m\b)", NO_BREAK, text)
    return text.replace("'", "’")
