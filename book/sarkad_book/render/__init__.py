"""From cells to HTML: pages, search and booklets, for both kinds of site."""
