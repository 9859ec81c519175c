"""Small books, whose notebooks have never been run."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from sarkad_book.site import cache, runtime

# A calculator's working links to its rule and its ruling, so the book must have both.
REWARDS = {
    "arena-rewards": [
        new_markdown_cell("# Nos prix"),
        new_markdown_cell("## A9 · Les récompenses"),
        new_code_cell("from sarkad_widgets import calculators\n\ncalculators.Rewards(grade=16)"),
        new_code_cell("print(6 * 7, 'pièces')"),
    ],
    "rulings": [new_markdown_cell('# Arbitrages\n\n<p id="ruling-grade_boundary">Paliers</p>')],
}


def write_book(folder, chapters, lang="fr"):
    """`chapters` gives the cells of each, by name. There is a home page unless it gives one."""
    (folder / lang).mkdir(parents=True, exist_ok=True)
    for name, cells in {"index": [new_markdown_cell("# Chez nous")], **chapters}.items():
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{lang}/{name}.ipynb")
    return folder


def without_pyodide(patch, folder):
    """Compiling for the browser is slow, and has its own tests. The stand-in's cache is its own."""
    patch.setattr(cache, "user_cache_path", lambda name: folder / "cache")
    patch.setattr(runtime, "find_node", lambda: ("node", "npm"))
    patch.setattr(runtime, "python_files", lambda *_cells: ({"python": b""}, {"book.zip": b""}))
