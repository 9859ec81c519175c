"""What the notebooks show: `calculators` are live, `show` draws what does not change."""

from sarkad.core.moved import moved as _moved
from sarkad_widgets import words as words  # from here on, a book's wording applies

_OLD = "sarkad_widgets.{}"
_moved(_OLD, "sarkad_widgets.kit.{}", "charts controls edition form host html results stored")
_moved("sarkad_widgets.table.shelf", "sarkad_widgets.kit.shelf")
_moved(_OLD, "sarkad_widgets.forms.{}", "advice choices sheet_form")
_moved(_OLD, "sarkad_widgets.pages.{}", "cells worker")
_moved("sarkad_widgets.roster_{}", "sarkad_widgets.roster.{}", "form store")
