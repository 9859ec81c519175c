"""The kernel of a static page's stock widgets. These files run in Pyodide."""
