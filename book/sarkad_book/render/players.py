"""The players' page: it draws a view of a fight, and runs no Python."""

from sarkad.core.catalogue import _
from sarkad.players import vocabulary
from sarkad_book.render import pages
from sarkad_book.source.book import HOME, PLAYERS, Book

_HOUSE_RULES = "house-rules"


def name(book: Book, lang: str) -> str:
    """A chapter of that name keeps its address, and forwards to one that no chapter can have."""
    return f"_{PLAYERS}.html" if book.chapter(lang, PLAYERS) else f"{PLAYERS}.html"


def _phrases() -> dict[str, object]:
    """What the page's scripts say. They fill in the braces."""
    return {
        "round": _("Round {number}"),
        "turn": _("{who}'s turn"),
        "yourTurn": _("Your turn, {who}"),
        "victory": _("Victory for {who}"),
        "over": _("The fight is over."),
        "awaited": _("Waiting for {who} to defend."),
        "you": _("you"),
        "gauges": {"health": _("HP")},
        "out": _("out of the fight"),
        "house": _("House rule"),
        "action": _("Your action"),
        "defence": _("Your defence"),
        "ahead": _("Your defence, if you are attacked this turn"),
        "nothing": _("You have nothing to choose for now."),
        "number": _("Type a whole number from 0 to {most}."),
        "copy": _("Copy"),
        "copied": _("Copied ✓"),
        "statuses": {
            "none": _("This page shows a fight to its players. Ask your arbiter for a link."),
            "damaged": _("This link is damaged or cut short. Ask for it again."),
            "newer": _("This link comes from a newer version of the book."),
            "unreadable": _("The table sent something that this page cannot show. Reload it."),
            "failed": _("This page could not load. Check your connection, then reload it."),
            "connecting": _("Connecting to the table…"),
            "waiting": _("Waiting for the arbiter's table…"),
            "offline": _("The connection is lost. Reconnecting…"),
            "full": _("Too many players are connected. Trying again…"),
            "revoked": _("This address no longer leads to a table. Ask the arbiter for a new one."),
            "stopped": _("The arbiter has stopped sharing this fight."),
        },
        "answers": {
            "sending": _("Sending…"),
            "sent": _("Sent. Only the arbiter can play it."),
            "accepted": _("The arbiter has your proposal."),
            "refused": _("Refused."),
            "too-fast": _("Too fast. Wait a moment, then try again."),
            "offline": _("No answer from the table. Try again once you are connected."),
            "copied": _("Paste this line into your reply."),
            "uncopied": _("The line is selected: copy it with your browser's menu."),
        },
        "reasons": {
            "stale": _("That turn has been played."),
            "too-long": _("The line is too long."),
            "no-table": _("The arbiter's table is not open."),
        },
    }


def page(book: Book, lang: str, publication: pages.Publication) -> str:
    """In either language, unless `editions` says otherwise."""
    edition = book.edition(lang)
    has_rules = book.settings.house and book.chapter(edition, _HOUSE_RULES)
    with book.speaking(lang):
        said = {"phrases": _phrases(), "vocabulary": vocabulary()}
    return pages.fill(
        "players.html",
        book,
        lang,
        site=publication,
        said=said,
        home=f"../{edition}/{HOME}.html",
        house_rules=f"../{edition}/{_HOUSE_RULES}.html" if has_rules else "",
        translations=[
            (other, pages.LANGUAGE_NAMES[other], name(book, other))
            for other in book.languages
            if other != lang
        ],
    )
