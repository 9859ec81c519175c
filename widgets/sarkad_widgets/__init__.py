"""What the notebooks show: `calculators` are live, `show` draws what does not change."""

from sarkad_widgets import settings as settings  # from here on, a book's wording applies
