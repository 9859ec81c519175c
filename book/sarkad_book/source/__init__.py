"""Reading the book's folder: its contents, its settings and its cells. No notebook is run here."""
