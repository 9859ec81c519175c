"""Comparing names as people type them."""

import unicodedata


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks."""
    letters = unicodedata.normalize("NFKD", text.replace("ʼ", "'"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).casefold()


def spelling(name: str) -> str:
    """What two ways of typing a name have in common."""
    return " ".join(fold(name).replace("’", "'").split())
