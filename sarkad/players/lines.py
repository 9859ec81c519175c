"""A player's choice as one line, and the words that a page needs to write it."""

from collections.abc import Mapping
from typing import Any

from sarkad import arena, d100, disclosure
from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.catalogue import N_, _, language, sentence_case, speaking
from sarkad.d100.actions import BLOCKING_ITEMS
from sarkad.games import GAMES
from sarkad.players.shapes import Choice, Option, View
from sarkad.text import words

HEAD = N_("Fight {code}-{seal}, turn {turn}")
SEPARATOR, END = " / ", "."
# Each field's legend, and its part of a line.
FIELDS = {
    "spell": (N_("Spell"), N_("casts {it}")),
    "target": (N_("Target"), N_("target {it}")),
    "opponent": (N_("Opponent"), N_("against {it}")),
    "recipient": (N_("Recipient"), N_("for {it}")),
    "location": (N_("Location"), ""),
    "from_behind": (N_("From behind"), ""),
    "stat": (N_("Stat"), ""),
    "block_with": (N_("Block with"), ""),
    "distance": (N_("Distance (m)"), N_("at {it} m")),
    "damage": (N_("spell damage"), N_("damage {it}")),
    "amount": (N_("Amount"), N_("amount {it}")),
    "weapon": (N_("weapon"), N_("draws {it}")),
    "projectile": (N_("projectile"), N_("readies {it}")),
}
# The fields that are answered with a word.
WORDED: dict[str, tuple[str, ...]] = {
    "location": d100.LOCATIONS,
    "from_behind": ("from-behind",),
    "stat": BOOSTABLE,
    "block_with": BLOCKING_ITEMS,
}
# Labels that would not be understood away from their legend.
_SAID = {"natural": N_("natural attack"), "armed": N_("armed attack"), "none": N_("no defence")}
_LEFT_OUT = {
    "from_behind": N_("No"),
    "weapon": N_("What is in hand"),
    "projectile": N_("What is in hand"),
}


def _labels() -> dict[str, str]:
    nouns = ("health", "energy", *d100.Fighter.CONDITIONS, *arena.Fighter.CONDITIONS)
    return {
        **{key: words.label(key) for key in (*nouns, *d100.LOCATIONS, *BOOSTABLE, *BLOCKING_ITEMS)},
        **{key: words.action(key) for key in words.ACTIONS},
        **{key: sentence_case(_(state)) for key, state in disclosure.STATES.items()},
        **{key: _(game.name) for key, game in GAMES.items()},
        "from-behind": _("From behind"),
    }


def said(kind: str) -> str:
    """What a line calls one of the games' own actions or defences."""
    return _(_SAID[kind]) if kind in _SAID else words.action(kind).lower()


def vocabulary() -> dict[str, Any]:
    """The words for the keys of a view, and the templates of a line, in the language spoken."""
    return {
        "head": _(HEAD),
        "separator": SEPARATOR,
        "end": END,
        "words": {
            key: {"label": label, "said": said(key) if key in words.ACTIONS else label.lower()}
            for key, label in _labels().items()
        },
        "fields": {
            key: {
                "legend": sentence_case(_(legend)),
                "part": _(part, it="{}") or "{}",
                "none": _(_LEFT_OUT.get(key, "")),
            }
            for key, (legend, part) in FIELDS.items()
        },
    }


def write_line(
    view: View,
    fighter: int,
    choice: Choice,
    answers: Mapping[str, Option] | None = None,
    lang: str | None = None,
) -> str:
    """The line for one of this fighter's choices. A field with no answer takes its default."""
    with speaking(lang := lang or language()):
        known = vocabulary()
    tags = {each["id"]: each["tag"] for each in view["fighters"]}
    declared = view["declared"]
    seal = declared["seal"] if declared and declared["target"] == fighter else view["seal"]
    head = known["head"].format_map({**view, "seal": seal})
    kind = choice["said"][lang] if "said" in choice else known["words"][choice["kind"]]["said"]
    parts = [head, tags[fighter], kind]
    if spell := choice["spell"]:
        parts.append(known["fields"]["spell"]["part"].format(spell["tag"]))
    for field in (view["fields"][place] for place in choice["asks"]):
        answer = (answers or {}).get(field["key"], field.get("options", [0])[0])
        if answer is None:
            continue
        if isinstance(answer, int):
            word = tags[answer] if "options" in field else str(answer)
        else:
            word = known["words"][answer]["said"] if isinstance(answer, str) else answer["tag"]
        parts.append(known["fields"][field["key"]]["part"].format(word))
    return SEPARATOR.join(parts) + END
