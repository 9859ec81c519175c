"""What a statement works on and what it needs, told from its text."""

import ast
from collections.abc import Iterator

# These import in Pyodide and fail once used, perhaps in a callback that the build never calls.
UNUSABLE = {
    *("_thread", "threading", "concurrent", "multiprocessing", "subprocess"),
    *("asyncio.run", "asyncio.to_thread", "os.fork", "os.popen", "os.system"),
    *("socket", "socketserver", "ssl", "http.client", "http.server", "urllib.request"),
    *("ftplib", "imaplib", "poplib", "smtplib", "xmlrpc"),
    *("zoneinfo", "getpass", "webbrowser"),
}
# The files beside a notebook are not published.
_READS_FILES = {"read_text", "read_bytes", "iterdir", "listdir", "scandir"}


def _root(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Attribute | ast.Subscript):
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            yield node.id


def changed(statement: ast.stmt) -> Iterator[str]:
    """The objects that it works on: `a` in `a.b = c`, `a[b] = c`, `a.b(c)` and `@a.b`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield from _root(node.value.func)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            for each in node.decorator_list:
                yield from _root(each.func if isinstance(each, ast.Call) else each)
        elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield from _root(node)


def handed_over(statement: ast.stmt) -> Iterator[str]:
    """The objects that it gives whole to other code: `a` in `f(a)` and `with a:`, not in `a.b`."""
    for node in ast.walk(statement):
        if not isinstance(node, ast.Attribute | ast.Expr):
            yield from (n.id for n in ast.iter_child_nodes(node) if isinstance(n, ast.Name))


def _dotted(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield f"{node.value.id}.{node.attr}"


def unusable(statement: ast.stmt) -> Iterator[str]:
    """What it names of the standard library that a browser cannot do."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute) and node.attr in _READS_FILES:
            yield "open"
        for name in _dotted(node):
            # `socket.colour` may be about the author's own `socket`: the import tells.
            package = name if isinstance(node, ast.Attribute) else name.partition(".")[0]
            yield from sorted(UNUSABLE & {package, ".".join(name.split(".")[:2])})
