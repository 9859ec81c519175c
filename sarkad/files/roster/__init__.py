"""Characters to and from spreadsheets and forum posts.

`reading` runs five steps. Each can be called alone, and adds a note for whatever it guesses.

1. `sources` makes grids of text from a CSV, an XLSX or an ODS.
2. `tables.choosing` finds the tables in them. From a forum post, `posts` makes one for each sheet.
3. `tables.header` tells the game, and what each column holds.
4. `characters` picks the rows that are characters, and reads each cell.
5. `tables.leftovers` names the figures that no field took.

All of them take their French and English words from `vocabulary`, and their columns from `layout`.
`export` writes those columns, and `updates` brings a file into a roster that has characters.
"""

from sarkad.core.arguments import check_public
from sarkad.files.roster.export import export_csv, export_xlsx
from sarkad.files.roster.reading import RosterFile, load_roster, parse_roster
from sarkad.files.roster.wording import summary

__all__ = ["RosterFile", "export_csv", "export_xlsx", "load_roster", "parse_roster", "summary"]


check_public(globals())
