"""What release 505e075 left in a browser.

`release-505e075/` was recorded by using that release's built site in Chromium: `storage.json` is
all that the browser held afterwards, and the other two files say what its pages showed. They are
never rewritten.
"""

import json
from pathlib import Path

STORAGE, SHOWN, LINKS = (
    json.loads((Path(__file__).parent / f"release-505e075/{name}.json").read_text("utf-8"))
    for name in ("storage", "shown", "links")
)


def restore(page, site):
    """Make `page` a tab that the release has been used in."""
    page.goto(f"{site.url}/fr/search.json")
    page.evaluate(
        "all => Object.entries(all).forEach(([area, kept]) => Object.assign(window[area], kept))",
        STORAGE,
    )
    return page
