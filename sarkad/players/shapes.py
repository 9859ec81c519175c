"""The view, as the plain data that a players' page draws without knowing any rule."""

from typing import NotRequired, TypedDict

VERSION = 1

# The same words in each language, by its code.
Text = dict[str, str]


class Thing(TypedDict):
    """A spell or a spare. A line calls it by its `tag`; its `name` is empty if it is withheld."""

    name: str
    tag: str


# A fighter's id, a key of the vocabulary, a thing, or None to leave the field out.
Option = int | str | Thing | None


class Field(TypedDict):
    """One of `options`, the first by default, or else a whole number up to `most`."""

    key: str
    options: NotRequired[list[Option]]
    most: NotRequired[int]


class Choice(TypedDict):
    """`asks` holds places in the view's `fields`. Any answer to one suits any answer to another.

    A line says the vocabulary's word for its `kind`, unless it has `said`. A spell that is more
    than a plain blow tells what it `does`.
    """

    kind: str
    spell: Thing | None
    asks: list[int]
    said: NotRequired[Text]
    does: NotRequired[Text]


class Gauge(TypedDict):
    key: str
    value: int
    most: int


class Seen(TypedDict):
    """A fighter, with `gauges`, a rough `state` or neither. Only a `playable` one has choices.

    `left` has the turns left on each house condition.
    """

    id: int
    name: str
    tag: str
    side: str
    out: bool
    gauges: list[Gauge]
    state: str | None
    conditions: list[str]
    left: NotRequired[dict[str, Text]]
    boosts: list[Text]
    reward: Text | None
    playable: bool
    choices: list[Choice]


class Told(TypedDict):
    round: int
    text: Text
    narration: str


class Declared(TypedDict):
    """The defender's line takes this `seal`, so that it answers this attack and no other."""

    seal: str
    actor: int
    target: int
    text: Text


class HouseRule(TypedDict):
    """The page's vocabulary is its book's, so a fight brings the words for its own rules."""

    key: str
    name: Text
    meaning: NotRequired[Text]


class View(TypedDict):
    """`code` names the fight, `turn` is the one to play, and `seal` tells what led up to it."""

    version: int
    code: str
    seal: str
    title: str
    game: str
    round: int
    turn: int
    over: bool
    winner: str | None
    active: int | None
    fighters: list[Seen]
    fields: list[Field]
    turns: list[Told]
    declared: Declared | None
    house: NotRequired[list[HouseRule]]
