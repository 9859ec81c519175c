"""What passes between a panel and the browser, as JSON."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Required, TypedDict

Changes = dict[str, str | None]  # to the browser's storage, where None removes a key
Failure = Literal["storage", "conflict"]  # full or blocked; or another tab wrote first


class _Numbered(TypedDict, total=False):
    seq: int
    view: str
    now: str  # the reader's time, in ISO 8601 with its offset
    fetched: dict[str, str]  # answers a `Fetch`


class Open(_Numbered, total=False):
    type: Required[Literal["open"]]
    uid: str
    page: str | None
    store: dict[str, str]
    unsaved: Changes | None
    values: dict[str, str] | None
    memo: object


class Input(_Numbered):
    type: Literal["set", "press"]
    name: str
    value: str
    seen: NotRequired[int]  # the `seq` of the last reply that the reader had time to take in


class Proposed(_Numbered):
    """A player's line. The `Verdict` carries the `ticket` back."""

    type: Literal["proposal"]
    line: str
    ticket: object


class File(_Numbered):
    type: Literal["file"]
    name: str
    base64: str


class Stored(_Numbered):
    type: Literal["store"]
    changes: Changes


class StoreFailed(_Numbered):
    type: Literal["store-failed"]
    reason: Failure
    store: dict[str, str]


class Signal(_Numbered):
    type: Literal["draw", "saved"]


class Part(_Numbered):
    """A slice of a long event's JSON."""

    type: Literal["part"]
    text: str
    first: bool
    last: bool


class Fetch(TypedDict):
    """Bring the fights that have these keys, with the same event `again` or else with a draw."""

    fetch: Sequence[str]
    again: bool


class Gather(TypedDict):
    """Upload to `on_<name>` all that is kept under these prefixes, fights' entries included."""

    gather: Sequence[str]
    name: str


class Merge(TypedDict):
    """A `Save` that is dropped if it fails, and whose `fights`, lines by header, are put away.

    `on_<name>` is given the `Failure`, or "".
    """

    merge: Changes
    expect: Changes
    fights: dict[str, Sequence[str]]
    name: str


class Save(TypedDict):
    save: Changes
    expect: Changes


class CallBack(TypedDict):
    press: str
    value: str


class Focus(TypedDict):
    focus: Sequence[str]


class Download(TypedDict):
    download: str
    type: str
    base64: str


class Shown(TypedDict):
    system: str
    view: Mapping[str, object] | None


class Share(TypedDict):
    """What players are to see from now on."""

    share: Shown


class Answer(TypedDict):
    line: str
    ticket: object
    refusal: dict[str, str] | None  # by language


class Verdict(TypedDict):
    verdict: Answer


class Surprise(TypedDict):
    """This reply changes the form, and not by the reader's hand."""

    surprise: bool


Event = Open | Input | Proposed | File | Stored | StoreFailed | Signal | Part
Effect = Save | CallBack | Focus | Download | Fetch | Gather | Merge | Share | Verdict | Surprise


class Reply(TypedDict):
    """The browser keeps `values` and `memo`, to give them back after a reload."""

    seq: int | None
    html: str
    values: dict[str, str]
    memo: object
    effects: list[Effect]
