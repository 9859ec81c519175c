"""Which columns of a table of things hold what they inflict, or a spell's healing and cost."""

from sarkad.core.catalogue import N_, Message
from sarkad.core.house import House
from sarkad.core.spelling import fold
from sarkad.files.roster import layout
from sarkad.files.roster.notes import Later
from sarkad.files.roster.vocabulary import effects
from sarkad.files.roster.vocabulary.headings import words_of
from sarkad.files.world.entries import edition_of
from sarkad.files.world.finding import Found
from sarkad.games import SARKAD

_WORDS = {
    "heal": ("Soins", "Guérison", "Healing"),
    "energy": ("Énergie", "Energy"),
    "inflicts": ("Inflige", "Inflicts"),
}
_AS_COST = N_("this was read as a cost in energy. If it is a price, head it “Price”.")
_AS_PRICE = N_("this was read as a price. If it is a cost in energy, head it “Energy”.")


def effects_of(found: Found, kind: str, name: int, house: House) -> dict[str, int]:
    """The place of each part. Of two headings for one, the surer has it, and the other is text."""
    table, parts = found.table, dict[str, int]()
    headed = [
        (place, said)
        for place, text in table.headings.cells.items()
        if place != name and not edition_of(text)[1] and (said := effects.heading(text))
        if said.part in layout.PARTS[SARKAD].get(kind, ()) and said.thing in (None, (kind, 1))
    ]
    has_price = any({"prix", "price"} & words_of(text) for text in table.headings.cells.values())
    for place, said in sorted(headed, key=lambda each: not each[1].sure):
        if said.part in parts:
            continue
        texts = [row.cells.get(place, "") for row in table.rows]
        fits = said.fits(texts, house)
        if said.part == "energy" and not said.sure and not any(map(effects.names_energy, texts)):
            # A bare “Cost” is a price, unless something else points to these rules.
            is_bare = said._replace(sure=True).fits(texts, house) and any(texts)
            fits = is_bare if has_price else fits and bool(house or parts)
            if is_bare and not has_price:
                cause = Message(_AS_COST if fits else _AS_PRICE)
                found.log.remark(cause, table.cell(table.headings.number, place))
        if fits:
            parts[said.part] = place
        elif said.part == "inflicts" and house.conditions:
            _remark_on_words(found, place, house)
    if house or parts:
        _remark_on_slips(found, {*layout.PARTS[SARKAD].get(kind, ())} - {*parts})
    return parts


def _remark_on_slips(found: Found, missing: set[str]) -> None:
    from difflib import get_close_matches  # only such books pay for this import

    table, wanted = found.table, {fold(w): w for part in missing for w in _WORDS.get(part, ())}
    for place, text in table.headings.cells.items():
        near = () if effects.heading(text) else get_close_matches(fold(text[:40]), wanted, 1, 0.8)
        for word in near:
            source = N_("the rules do not know this heading. Did you mean “{near}”?")
            where = table.cell(table.headings.number, place)
            found.log.remark(Message(source, near=wanted[word]), where)


def _remark_on_words(found: Found, place: int, house: House) -> None:
    """In a column of text, a lone word may have been meant as a condition."""
    for row in found.table.rows:
        if (text := row.cells.get(place, "")).isalpha() and not effects.says_none(text):
            cause = Later(effects.no_condition, text, house)
            said = Message("{cause} The rules do not use it.", cause=cause)
            found.log.remark(said, found.table.cell(row.number, place))
