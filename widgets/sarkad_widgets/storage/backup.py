"""From all that the browser keeps to a backup."""

from collections.abc import Mapping

from sarkad import MalformedError
from sarkad.campaign import Campaign
from sarkad.core.catalogue import _
from sarkad.files.backups import Backup, Holdings
from sarkad.games import GAMES
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.archive import LOST, UNREACHED, AwayError
from sarkad_widgets.storage.fights import SavedFights

PREFIXES = (
    stored.RULINGS.prefix,
    stored.BACKUP,
    stored.PROGRESS.prefix,
    stored.UNDO,
    *(key for system in GAMES for key in (*stored.campaign_keys(system), f"fight.{system}.")),
)


def with_gaps_marked(store: Mapping[str, str], reached: bool) -> dict[str, str]:
    """For a store that has been fetched whole: what it lacks will not come."""
    marked = dict(store)
    for system in GAMES:
        for summary in (saved := SavedFights(marked, system)).summaries():
            try:
                list(saved.lines(summary.id))
            except AwayError as away:
                marked[away.keys[0]] = LOST if reached else UNREACHED
    return marked


def collect(store: Mapping[str, str], now: str) -> tuple[Backup, list[str]]:
    """The backup, and the names of what is left out because it cannot be read."""
    games, left_out = {}, []
    for system, game in GAMES.items():
        held = Holdings(Campaign(system, stored.ROSTER.get(store, system)))
        try:
            held = Holdings(stored.read_campaign(store, system))
        except MalformedError:
            left_out.append(_("the roster or the ledger ({game})", game=_(game.name)))
        try:
            held = held._replace(encounters=stored.ENCOUNTERS.read(store, system))
        except MalformedError:
            left_out.append(_("the encounters ({game})", game=_(game.name)))
        fights = []
        for summary in (saved := SavedFights(store, system)).summaries():
            try:
                fights.append(saved.document(summary.id))
            except MalformedError:
                left_out.append(summary.title)
        games[system] = held._replace(fights=tuple(fights), trails=stored.TRAILS.get(store, system))
    return Backup(now, games, stored.RULINGS.get(store), stored.read_progress(store)), left_out
