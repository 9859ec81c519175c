"""Characters to and from spreadsheets."""

from sarkad.files.roster.reading import RosterFile, load_roster, parse_roster
from sarkad.files.roster.writing import export_csv, export_xlsx, summary

__all__ = ["RosterFile", "export_csv", "export_xlsx", "load_roster", "parse_roster", "summary"]
