"""Two copies of one fight, such as a file's and the browser's, made into one."""

from dataclasses import replace

from sarkad.record import Record, with_narration


def agree(one: Record, other: Record) -> bool:
    """Whether one log is the start of the other. Either may have narration that the other lacks."""
    return all(
        ours in (theirs, with_narration(theirs, "")) or theirs == with_narration(ours, "")
        for ours, theirs in zip(one.lines, other.lines, strict=False)
    )


def completed(record: Record, other: Record) -> Record:
    """With the narration, the posts and the hidden sides of a copy that agrees with it."""
    for place, (ours, theirs) in enumerate(zip(record.entries, other.entries, strict=False)):
        if theirs.narration and not ours.narration:
            record = record.narrated(place, theirs.narration)
    posts = max(record.posts, other.posts, key=lambda ends: ends[-1:])
    return replace(record, posts=posts, disclosure=record.disclosure.stricter(other.disclosure))
