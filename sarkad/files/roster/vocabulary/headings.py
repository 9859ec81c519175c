"""What a heading means. It is read as a set of words, so their order and language are free."""

import re
from functools import lru_cache

from sarkad.core.catalogue import LANGUAGES, speaking
from sarkad.core.spelling import fold
from sarkad.d100.sheet import PIECES
from sarkad.files.roster import layout
from sarkad.games import GAMES, Game

MAX_HEADING = 80

_SYNONYMS = {
    "name": "nom noms names personnage personnages perso character characters fighter fighters "
    "combattant combattants",
    "who": "qui pj pjs pnj pnjs pc pcs npc npcs monstre monstres monster monsters creature "
    "creatures heros hero heroes ennemi ennemis enemy enemies adversaire adversaires opponent",
    "player": "joueur joueurs joueuse joueuses players joue jouee played",
    "stat": "stats carac caracs caracteristique caracteristiques",
    "notes": "remarque remarques remark remarks commentaire commentaires comment comments "
    "description",
    "state": "etat etats statut status condition",
    "extra": "extras figurant figurants figurante",
    "experience": "xp px exp",
    "copper": "cuivre piece pieces coin coins bourse purse monnaie money",
    "spell": "sort sorts spells sortilege sortileges",
    "amount": "bonus boost montant gain renfort valeur value",
    "side": "camp camps sides equipe team faction",
    "health": "pv pvs pdv hp vie vies sante hit hitpoints life",
    "energy": "energie pe ep nrj ener",
    "max": "maximum maximal maximale maximaux maxi total totale totaux initial initiale initiaux "
    "depart starting",
    "attack": "attaque att atk atq",
    "damage": "degat degats dommages dmg dgt",
    "defence": "defense def",
    "dexterity": "dexterite dex dext",
    "speed": "vitesse vit spd",
    "physique": "phy phys physical",
    "courage": "cou cour",
    "magic": "magique magie mag magical",
    "strength": "force for str",
    "endurance": "end endu",
    "grade": "",
    "note": "",
    "export": "",
    "id": "",
    "initiative": "init ini",
    "conditions": "",
    "weapon": "arme armes weapons wpn",
    "kind": "type genre sorte categorie",
    "durability": "resistance res pr durabilite dur solidite",
    "range": "portee",
    "projectile": "projectiles proj lancer throwing throw thrown",
    "shield": "bouclier",
    "armour": "armure armor",
    "head": "tete casque helmet",
    "body": "corps torse torso",
    "arms": "bras arm",
    "legs": "jambes jambe leg",
}
WORDS = {word: key for key, words in _SYNONYMS.items() for word in (key, *words.split())}
_FILLERS = re.compile(
    r"d[eu]?|des|l[ae]?|les|of|the|s|en|in|points?|pts?|base|basic|current|actuel(le)?s?|"
    r"restante?s?|remaining|left|m|metres|meters|sur|out|par|by"
)
# A thing's number: “2”, “n° 2”, “2nd”, “II”, or a word.
_NUMBER = re.compile(r"(?:no?)?0*([1-9][0-9]{0,3})(?:e|eme|er|ere|re|nde?|st|rd|th)?")
_ORDINALS = {
    word: number
    for number, words in enumerate(
        (
            "i premier premiere first principal principale main primary",
            "ii deuxieme second seconde secondaire secondary",
            "iii troisieme third",
            "iv quatrieme fourth",
            "v cinquieme fifth",
        ),
        1,
    )
    for word in words.split()
}
_BEFORE_NUMBER = {"n", "no", "num", "numero", "number"}

_WHO = ("who", "player", "stat", "who player", "who stat", "player stat")
# `any` is a thing's bare heading, over its name, its figure or both. `note` is the French for a
# grade, and in either language a remark.
# `who` heads the names when nothing better does.
_MEANINGS = {
    **{c.replace("_", " "): c for game in GAMES.values() for c in layout.usual_columns(game, {})},
    **{word: word for word in ("note", "initiative", "conditions")},
    **{f"{name} {who}": "who" for name in ("", "name") for who in _WHO},
    **{family: f"{family}_any" for family in layout.FAMILIES},
    **{f"{family} damage": f"{family}_damage" for family in layout.FAMILIES},
    "spell attack": "spell_damage",
    "spell amount stat": "spell_stat",
    "export id": "origin",
    "magic durability": "magic_defence",
    "range": "weapon_range",
    "shield": "shield_defence",
    **{piece: f"{piece}_defence" for piece in PIECES},
    **{f"armour {piece}": f"{piece}_defence" for piece in PIECES},
    **{f"armour {p} {key}": f"{p}_{key}" for p in PIECES for key in ("defence", "durability")},
    **{f"armour {piece} max durability": f"{piece}_max_durability" for piece in PIECES},
}
_ITEMS = {*layout.FAMILIES, "shield", "armour", *PIECES}
_BY_WORDS = {frozenset(words.split()): meaning for words, meaning in _MEANINGS.items()}


def words_of(heading: str) -> frozenset[str]:
    """Each under its key in `_SYNONYMS`, if it has one."""
    text = re.sub(r"\b([a-z])\.(?=[a-z]\b)", r"\1", fold(heading[: MAX_HEADING + 1]))  # P.V.
    words = re.findall(r"[^\W_]+|%", re.sub(r"(?<=[a-z])(?=max\b|[0-9])", " ", text))
    return frozenset(WORDS.get(word, word) for word in words if not _FILLERS.fullmatch(word))


def _number(word: str) -> int | None:
    return int(found[1]) if (found := _NUMBER.fullmatch(word)) else _ORDINALS.get(word)


def column_for(words: frozenset[str]) -> str | None:
    numbers = {word: number for word in words if (number := _number(word))}
    if len(numbers) == 1:
        column = _BY_WORDS.get(words.difference(numbers, _BEFORE_NUMBER))
        if column and layout.thing_of(column):
            return layout.numbered(column, *numbers.values())
    graded = _BY_WORDS.get(words - {"20"})  # a grade is out of 20
    return graded if graded in ("grade", "note") else _BY_WORDS.get(words)


def meaning(heading: str) -> str | None:
    """A value of `_MEANINGS`: a column of a game, or one that `header` settles."""
    return _meaning(heading) if len(heading) <= MAX_HEADING else None


@lru_cache(maxsize=512)
def _meaning(heading: str) -> str | None:
    spaced = re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", heading)
    return column_for(words_of(heading)) or column_for(words_of(spaced))


def column_of(heading: str) -> str | None:
    """Its `meaning`, except that a player's name is not the character's."""
    column = meaning(heading)
    return "player" if column == "who" and words_of(heading) - {"name"} == {"player"} else column


def is_known(text: str) -> bool:
    """Whether it has only words that headings are made of."""
    return words_of(text) - {"20"} <= _SYNONYMS.keys()


def names_piece(text: str) -> bool:
    return bool(words_of(text).intersection(PIECES))


def is_filler(text: str) -> bool:
    return not words_of(text)


def is_only(heading: str, word: str) -> bool:
    return words_of(heading) == {word}


def fullness(heading: str) -> int:
    """Of two headings for one gauge, the fuller is its maximum: base, then plain, then current."""
    text = fold(heading[:MAX_HEADING])
    if re.search(r"actuel|current|restant|remaining|left", text):
        return -1
    return int(bool(re.search(r"bas(?:e|ic)", text)))


def is_plural(heading: str) -> bool:
    return fold(heading).rstrip(" :)").endswith("s")


def is_item(heading: str) -> bool:
    """Whether it names a piece of equipment, in few enough words not to be a title."""
    words = words_of(heading)
    return len(words) <= 3 and bool(words & _ITEMS)


def completed(heading: str) -> list[str]:
    """What a heading means with one more word: “Damage” is a weapon's, or a spell's."""
    words = words_of(heading)
    more = (c for known, c in _BY_WORDS.items() if words < known and len(known - words) == 1)
    return list(dict.fromkeys(more)) if words else []


def nearest(heading: str, game: Game) -> str | None:
    """The column that a heading may be a slip for. Words that are all known are no slip."""
    from difflib import get_close_matches  # only mistakes pay for this import

    if is_known(heading):
        return None
    own = layout.usual_columns(game, dict.fromkeys(layout.FAMILIES, 2))
    known = {word: key for word, key in WORDS.items() if key in own and len(word) > 3}
    for lang in LANGUAGES:
        with speaking(lang):
            known |= {fold(layout.label(column)): column for column in own}
    found = get_close_matches(fold(heading[:MAX_HEADING]), known, n=1, cutoff=0.8)
    return known[found[0]] if found else None
