"""Step 1: from a CSV, an XLSX or an ODS to grids of text."""
