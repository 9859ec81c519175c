"""Sparring from Python."""

from unittest.mock import patch

from widgets.panels import english, soup, text


def begun(kind, opponent, seed=1, rulings=None):
    """`opponent` is the value of a button: a place on the ladder, from 1, or a world's key."""
    panel = english(kind, rulings)
    with patch("secrets.randbits", lambda _bits: seed):
        panel.press("start", opponent)
    panel.finish()
    return panel


def buttons(panel):
    """The value of each move's button, by the move's key."""
    values = (each["value"] for each in soup(panel).select("[data-press=move]"))
    return {value.partition(":")[2]: value for value in values}


def play(panel, *keys):
    """Each waits for the opponent, but the last of a bout does not wait for its review."""
    for key in keys:
        panel.press("move", buttons(panel)[key])
        while panel.background.due and not text(panel, ".sk-end"):
            panel.press("work")
        assert not text(panel, ".sk-alert")


def preferring(*wanted):
    return lambda moves: next(move for move in (*wanted, *moves) if move in moves)


def spar(kind, opponent, seed, choose):
    """The panel at the end of a bout where `choose` picks among the moves' keys."""
    panel = begun(kind, opponent, seed)
    for _turn in range(200):
        if moves := buttons(panel):
            play(panel, choose(list(moves)))
    assert text(panel, ".sk-end")
    return panel
