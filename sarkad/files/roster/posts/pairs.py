"""The labels and values on one line of a post: “Force : 48 | Endurance 40”."""

import re
from typing import NamedTuple

from sarkad.arena.sheet import BOOSTABLE
from sarkad.files.roster import layout
from sarkad.files.roster.layout import HEALTH
from sarkad.files.roster.posts.lines import OPENING
from sarkad.files.roster.vocabulary import cells, descriptions, headings
from sarkad.files.roster.vocabulary.cells import has_figure
from sarkad.files.roster.vocabulary.headings import MAX_HEADING, is_item, meaning

MAX_WORDS = 4
MAX_PAIRS = 50
_TEXTS = {"name", "side", "player", "who", "notes", "note", "state", "conditions", "extra"}
_BETWEEN = re.compile(
    r"(\s?[|•·;]\s?|,\s|,(?=[^\W\d])|\s[-–—~]\s|\s?/\s?(?=[^\W\d]{2}))"
    r"(?![^()]{0,80}\)|[^][]{0,80}\])"
)
_SIGN = re.compile(
    r"\s?(?:[-=]?>++|~(?=\s?[0-9])|[:：=→⇒➜►▸➤]|(?<=\s)»(?=\s[0-9])|[.…]{3,}+)[:\s]*+"
)
_DIGITS = r"[0-9]++(?: [0-9]{3}\b)?+"
_NUMBER = rf"[+\-−]?{_DIGITS}(?:[.,][0-9]++)?(?:\s?/\s?{_DIGITS})?(?:\s?\([^()]{{1,60}}\))?"
_LABEL = r"[^\W\d](?:[^\W\d]|[ '’.]){0,40}?"
_BARE = re.compile(rf"({_LABEL})\s?({_NUMBER})(?:\s|\.?\Z)")
_BACKWARDS = re.compile(rf"({_NUMBER})\s({_LABEL})\.?")
_LEADING = re.compile(rf"({_NUMBER})\s(.+)")
_DESCRIPTION = re.compile(r"[0-9][.,]?[0-9]*\s?c?m\s?[0-9,]|(?:.*?\b[^\W\d]{2,}\b){3}")


class Pair(NamedTuple):
    label: str
    value: str

    @property
    def column(self) -> str | None:
        return headings.column_of(self.label)

    @property
    def is_text(self) -> bool:
        """Whether its column takes words."""
        return self.column in _TEXTS or layout.is_wordy(self.column or "")

    @property
    def bare(self) -> str:
        """Its value, without the punctuation that ends a sentence."""
        return self.value if self.is_text else self.value.rstrip(".,; ")

    @property
    def is_prose(self) -> bool:
        """Words where a number goes: “Physique : grand et blond”."""
        figure = cells.without_aside(self.bare)[0]
        if self.is_text or cells.is_broken(figure) or cells.is_blank("", figure):
            return False
        is_height = "range" not in (self.column or "") and _DESCRIPTION.match(figure[:80])
        return (not cells.is_figure(figure) or bool(is_height)) and not self._describes_item

    @property
    def _describes_item(self) -> bool:
        """“Bouclier : Rondache (défense 8)”, but not “Corps : musclé”."""
        if headings.is_only(self.label, "armour"):
            return headings.names_piece(self.value)
        return is_item(self.label) and bool(
            descriptions.read(self.value, lambda part: meaning(f"{self.label} {part}")).figures
        )


class Said(NamedTuple):
    """`lead` came before the pairs, and may be a name. `rest` could not be read."""

    pairs: list[Pair]
    lead: str = ""
    rest: str = ""


def read(text: str) -> Said:
    if text.startswith(("«", '"', "“")) or text.endswith("?"):
        return Said([])
    if max(len(_SIGN.findall(text)), len(re.findall(_DIGITS, text))) > MAX_PAIRS:
        return Said([])
    said = _listed(text)
    if _is_one_item(said.pairs) and (sign := _SIGN.search(text)):
        return Said([Pair(said.pairs[0].label, text[sign.end() :])])
    opening = said.pairs[0].column if said.pairs else None
    if opening in (None, "who") and (cut := re.search(r"\s?[:(|]\s?|\s[-–—]\s|,\s", text)):
        lead, rest = text[: cut.start()], text[cut.end() :]
        after = _listed(rest.removesuffix(")") if "(" in cut[0] else rest)
        led = after.pairs and after.pairs[0].column and after.pairs[0].value
        # Without a health, “Ring: strength 3” is not someone.
        is_sheet = meaning(lead) or any(pair.column == "health" for pair in after.pairs)
        if led and is_sheet and not after.rest and _is_name(lead, cut[0], rest):
            return after._replace(lead=lead)
    return said


def is_label(text: str) -> bool:
    """Whether it names a column and gives no value, as “Force 20” does."""
    column = meaning(text) or ""
    is_numbered = layout.thing_of(column) or column in ("grade", "note")
    return bool(column) and bool(is_numbered or not re.search(r"[0-9]", text))


def _is_one_item(pairs: list[Pair]) -> bool:
    """In “Arme : Épée, attaque 12”, the attack is the sword's."""
    if len(pairs) < 2 or not is_item(item := pairs[0].label):
        return False
    boosts = BOOSTABLE if (pairs[0].column or "").startswith("spell") else ()
    return all(pair.column in boosts or _is_part(item, pair.label) for pair in pairs[1:])


def _is_part(item: str, label: str) -> bool:
    """“Head” is part of “Armour”, but “Weapon 2” and “Weapon attack” stand on their own."""
    return bool(meaning(f"{item} {label}")) and not (meaning(item) and is_item(label))


def _is_name(lead: str, cut: str, rest: str) -> bool:
    """“Niveau 3, PV 40” starts with no one's name, and “Tor : force 3 !” is talk."""
    is_figure = re.search(r"[0-9]", lead) and "," in cut
    return _is_short(lead) and not is_figure and not rest.endswith("!")


def _is_short(text: str) -> bool:
    return len(text.split()) <= MAX_WORDS and len(text) <= MAX_HEADING


def _listed(text: str) -> Said:
    first, *others = _BETWEEN.split(text)
    pairs: list[Pair] = []
    rest: list[str] = []
    parts = [("", first), *zip(others[::2], others[1::2], strict=True)]
    for place, (gap, part) in enumerate(parts):
        last = pairs[-1] if pairs else None
        is_cell = place + 1 < len(parts) and parts[place + 1][0].strip() in "|-–—~•·"
        if last and last.value and (_takes_the_line(last) or _goes_on(last, gap, part)):
            pairs[-1] = Pair(last.label, last.value + gap + part)
        elif last and last.column and not last.value and not _SIGN.search(part):
            # After a colon, a dash may be a sign.
            is_sign = gap.strip() in "-–" and _SIGN.search(parts[place - 1][1])
            pairs[-1] = Pair(last.label, f"-{part}" if is_sign else part)
        elif found := _in_part(OPENING.sub("", part), is_cell, last):
            pairs += found
        elif not last:
            return Said([])
        elif last.is_text or not last.column or cells.is_number(part):
            pairs[-1] = Pair(last.label, last.value + gap + part)
        else:
            rest.append(part)
    # With no colon to vouch for them, a few words and a number may well be story.
    if not _SIGN.search(text) and (rest or not any(pair.column for pair in pairs)):
        return Said([])
    return Said(pairs, rest=" ".join(rest))


def _takes_the_line(pair: Pair) -> bool:
    return pair.column == "notes" or (not pair.column and not _is_short(pair.value))


def _goes_on(pair: Pair, gap: str, part: str) -> bool:
    """In “Rapière : attaque 11, défense 5”, the defence is not the character's."""
    if (pair.column and not is_item(pair.label)) or _SIGN.search(part) or "|" in gap:
        return False
    is_whole = cells.is_figure(pair.value) or pair.value.endswith(")")
    is_health = any(each.column in HEALTH for each in _in_part(part, False, None))
    return not (is_whole or is_health) and ("," in gap or has_figure(pair.value))


def _in_part(part: str, is_cell: bool, last: Pair | None) -> list[Pair]:
    """The pairs that only spaces keep apart."""
    pairs = []
    while (bare := _BARE.match(part)) and not _SIGN.match(part, bare.end(2)):
        label, *value = _SIGN.split(part, maxsplit=1)
        if (value or is_cell) and layout.thing_of(meaning(label) or ""):
            break  # the number belongs to the label: “Arme 2 attaque : 9”
        # After a weapon, “Arc (9)” or “Arc 9” is the next one.
        if not _is_short(bare[1]) or (last and last.is_text and not meaning(bare[1])):
            break
        pairs.append(Pair(bare[1].strip(), bare[2]))
        part = part[bare.end() :]
    if not part:
        return pairs
    if sign := _SIGN.search(part):
        label = part[: sign.start()]
        if meaning(label) or (_is_short(label) and re.search(r"[^\W\d]", label)):
            return pairs + _valued(label, part[sign.end() :])
    elif (backwards := _BACKWARDS.fullmatch(part)) and meaning(backwards[2]) and not pairs:
        return [Pair(backwards[2], backwards[1])]
    elif is_cell and meaning(part):
        return [*pairs, Pair(part, "")]
    return []


def _valued(label: str, value: str) -> list[Pair]:
    """A label's value, and the pairs that follow it with no separator."""
    pair = Pair(label, value)
    if _takes_the_line(pair) and not cells.is_figure(value):
        return [pair]
    if leading := _LEADING.fullmatch(value):
        more = _in_part(leading[2], False, None)
        if any(each.column for each in more) or (more and _SIGN.search(leading[2])):
            return [Pair(label, leading[1]), *more]
    if (pair.column or not _takes_the_line(pair)) and (sign := _SIGN.search(value)):
        # What is in brackets belongs to the value: “Hache (bonus de Force : 12)”.
        is_inside = re.search(r"[(\[][^)\]]*\Z", value[: sign.start()])
        words = [] if is_inside else value[: sign.start()].split()
        for cut in range(max(1, len(words) - MAX_WORDS), len(words)):
            following = " ".join(words[cut:])
            if following[0].isupper() and meaning(following):
                return [
                    Pair(label, " ".join(words[:cut])),
                    *_valued(following, value[sign.end() :]),
                ]
    return [pair]
