"""The browser profile that tests share, because a first visit costs as much as eight returns."""

from browser.offline import wait_for_snapshot, wait_until_kept

PHONE = {"width": 360, "height": 740}


def leave(tab):
    tab.goto("about:blank")  # a page that is only closed may not shut its kernel down
    tab.close()


class Profile:
    """Its tabs share a process, and so Python's compiled WebAssembly, which halves their start."""

    FLAG = "--process-per-site"

    def __init__(self, browser):
        permissions = ["clipboard-read", "clipboard-write"]
        self.context = browser.new_context(viewport=PHONE, permissions=permissions)
        # This tab stays open, or the process would end with each test.
        self.keeper = self.context.new_page()
        self.devtools = self.context.new_cdp_session(self.keeper)

    def keep(self, site):
        """Make a first visit, so that every later one is a return."""
        self.keeper.goto(f"{site.url}/fr/index.html")
        wait_until_kept(self.keeper)
        wait_for_snapshot(self.keeper)

    def forget(self, origins):
        """Close a test's tabs, and wipe all but the kept site's offline copy and snapshot."""
        for tab in set(self.context.pages) - {self.keeper}:
            leave(tab)
        for origin in list(origins):
            is_kept = self.keeper.url.startswith(f"{origin}/")
            kinds = "local_storage,indexeddb" if is_kept else "all"
            self.devtools.send(
                "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds}
            )
        self.devtools.send("Network.clearBrowserCache")
