"""The tests and nbval check the original rules, whatever the numbers in `book/numbers.toml`."""

import os

from sarkad import Numbers
from sarkad_widgets import house

os.environ.update(house.environment(Numbers()))
