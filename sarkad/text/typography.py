"""Typography that writers should not have to type."""

import re

NO_BREAK = "\u00a0"


def typeset(text: str, lang: str) -> str:
    """Curly apostrophes and, in French, no-break spaces around high punctuation."""
    if lang != "fr":
        return re.sub(r"(?<=\w)'(?=\w)|(?<=s)'(?= )", "’", text)
    text = re.sub(r" (?=[:;?!%»])|(?<=«) |(?<=\d) (?=\d{3}\b|PV\b|m\b)", NO_BREAK, text)
    return text.replace("'", "’")
