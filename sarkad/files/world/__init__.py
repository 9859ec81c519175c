"""A book's `world/` folder: spreadsheets of creatures, arms and spells.

The roster's reader does the reading. `folder` picks the files, and `finding` their tables, with the
words of `vocabulary`. `things` and `creatures` turn rows into `entries`, which `reading`
gathers with the `log` of their problems.
"""

from sarkad.files.world.reading import FOLDER, Reading, read_world

__all__ = ["FOLDER", "Reading", "read_world"]
