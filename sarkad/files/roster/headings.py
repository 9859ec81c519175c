"""What a heading means. It is read as a set of words, so their order and language are free."""

import re
import unicodedata
from functools import lru_cache

from sarkad.core.catalogue import LANGUAGES, speaking
from sarkad.d100.sheet import PIECES
from sarkad.games import GAMES, Game
from sarkad.text import words

MAX_HEADING = 80

_SYNONYMS = {
    "name": "nom noms names personnage personnages perso character characters fighter fighters "
    "combattant combattants",
    "who": "qui pj pjs pnj pnjs pc pcs npc npcs monstre monstres monster monsters creature "
    "creatures heros hero heroes ennemi ennemis enemy enemies adversaire adversaires opponent "
    "joueur joueurs player players stat stats carac caracs caracteristique caracteristiques",
    "side": "camp camps sides equipe team faction",
    "health": "pv pvs pdv hp vie vies sante hit hitpoints life",
    "energy": "energie pe ep nrj ener",
    "max": "maximum maximal maximale maximaux maxi",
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
_WORDS = {word: key for key, words in _SYNONYMS.items() for word in (key, *words.split())}
_FILLERS = re.compile(
    r"d[eu]?|des|l[ae]?|les|of|the|s|en|in|points?|pts?|base|basic|current|actuel(le)?s?|"
    r"m|metres|meters|sur|out|20"
)

# `weapon` is the Arena's weapon strength, and in Sarkad a kind or an attack. `note` is the French
# for a grade, and in either language a remark. Neither says which game a file is for.
# `who` heads the names when nothing better does.
_MEANINGS = {
    **{column.replace("_", " "): column for game in GAMES.values() for column in game.columns},
    **{word: word for word in ("note", "initiative", "conditions")},
    "weapon strength": "weapon_strength",
    "who": "who",
    "name who": "who",
    **{f"weapon {word}": f"weapon_{word}" for word in ("name", "damage")},
    "projectile damage": "projectile_damage",
    "range": "weapon_range",
    "projectile": "projectile_attack",
    "shield": "shield_defence",
    **{piece: f"{piece}_defence" for piece in PIECES},
    **{f"armour {piece}": f"{piece}_defence" for piece in PIECES},
    **{f"armour {p} {key}": f"{p}_{key}" for p in PIECES for key in ("defence", "durability")},
}
_ITEMS = {"weapon", "projectile", "shield", "armour", *PIECES}
_BY_WORDS = {frozenset(words.split()): meaning for words, meaning in _MEANINGS.items()}


def fold(text: str) -> str:
    """Lower case, without accents or invisible marks."""
    letters = unicodedata.normalize("NFKD", text.replace("ʼ", "'"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).casefold()


def _words(heading: str) -> frozenset[str]:
    text = re.sub(r"\b([a-z])\.(?=[a-z]\b)", r"\1", fold(heading[: MAX_HEADING + 1]))  # P.V.
    words = re.findall(r"[^\W_]+|%", re.sub(r"(?<=[a-z])max\b", " max", text))
    return frozenset(_WORDS.get(word, word) for word in words if not _FILLERS.fullmatch(word))


@lru_cache(maxsize=512)
def _meaning(heading: str) -> str | None:
    spaced = re.sub(r"(?<=[a-zé])(?=[A-Z])", " ", heading)
    return _BY_WORDS.get(_words(heading)) or _BY_WORDS.get(_words(spaced))


def meaning(heading: str) -> str | None:
    """A value of `_MEANINGS`: a column of a game, or one that `header` settles."""
    return _meaning(heading) if len(heading) <= MAX_HEADING else None


def is_known(text: str) -> bool:
    """Whether it has only words that headings are made of."""
    return _words(text) <= _SYNONYMS.keys()


def is_item(heading: str) -> bool:
    """Whether it names a piece of equipment, in few enough words not to be a title."""
    words = _words(heading)
    return len(words) <= 3 and bool(words & _ITEMS)


def nearest(heading: str, game: Game) -> str | None:
    """The column that a heading may be a slip for."""
    from difflib import get_close_matches  # only mistakes pay for this import

    known = {word: key for word, key in _WORDS.items() if key in game.columns}
    known = {word: key for word, key in known.items() if len(word) > 3}
    for lang in LANGUAGES:
        with speaking(lang):
            known |= {fold(words.column(column)): column for column in game.columns}
    found = get_close_matches(fold(heading[:MAX_HEADING]), known, n=1, cutoff=0.7)
    return known[found[0]] if found else None
