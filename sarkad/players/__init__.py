"""Bringing the players in: what they see of a fight, and what they propose."""

from sarkad.core.arguments import check_public
from sarkad.players.board import view
from sarkad.players.lines import vocabulary, write_line
from sarkad.players.links import link_fragment, view_json
from sarkad.players.replies import Guard, Proposal, read_reply
from sarkad.players.shapes import View

__all__ = [
    "Guard",
    "Proposal",
    "View",
    "link_fragment",
    "read_reply",
    "view",
    "view_json",
    "vocabulary",
    "write_line",
]

check_public(globals())
