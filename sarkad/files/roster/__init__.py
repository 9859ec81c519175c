"""Characters to and from spreadsheets.

`reading` runs the stages. Each adds a note for what it guesses. `accounting` holds every cell until
a reader takes it, and names the figures that are left.

1. Make grids of text: `delimited` does, and so do `workbook` and `opendocument`, through `drafts`.
2. Find tables: `tables`, with `tiers` for headings on several rows.
3. Orient: `orienting` turns a grid that has a character in each column.
4. Read headings: `header`, with the words in `headings`.
5. Read cells: `lines` picks the rows that are characters; `characters`, `belongings`, `armour`,
   `located` and `cells` read them, with `phrases` for a cell that describes a thing.

Text with no table is a forum post: `unmarking`, `pairs` and `scanning` read its lines, and `posts`
makes a table of each sheet, for stages 4 and 5.

`telling` words the notes. `layout` lists the columns, and `writing` exports them with each row's
`origin`. To bring a file into a roster, `updating` finds who each row is, and `edits` what it does.
"""

from sarkad.core.arguments import check_public
from sarkad.files.roster.export import export_csv, export_xlsx, summary
from sarkad.files.roster.reading import RosterFile, load_roster, parse_roster

__all__ = ["RosterFile", "export_csv", "export_xlsx", "load_roster", "parse_roster", "summary"]


check_public(globals())
