"""Markdown and maths inside an `Output` widget. The kernel draws them, as the book does."""

from contextlib import suppress
from typing import Any


def install(shell: Any) -> None:
    formatter = shell.display_formatter
    stock = formatter.format

    def with_html(*arguments: Any, **options: Any) -> Any:
        data, metadata = stock(*arguments, **options)
        for kind in ("latex", "markdown"):
            if f"text/{kind}" in data and "text/html" not in data:
                with suppress(ImportError):  # a static site that seemed not to need it
                    from sarkad_book.source import markup

                    data["text/html"] = getattr(markup, kind)(data[f"text/{kind}"])
        return data, metadata

    formatter.format = with_html
