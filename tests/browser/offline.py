"""What the static site stores on a device: the book, and the snapshot of Python's memory."""

from browser.reading import eventually, wait_until

SNAPSHOT = """async () => {
  const name = (await caches.keys()).find((each) => each.includes(" snapshot "));
  const cache = name && (await caches.open(name));
  const [key] = cache ? await cache.keys() : [];
  if (!key) return null;
  const response = await cache.match(key);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const put = (body) => cache.put(key, new Response(body, { headers: response.headers }));
  return %s;
}"""
_CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
    async (name) => [name, (await (await caches.open(name)).keys()).map(({ url }) => url)])))"""


def wait_until_kept(page, what="all"):
    wait_until(page, "what => document.documentElement.dataset.offline === what", what)


def unplug(host, page):
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def on_snapshot(page, expression="bytes.length"):
    return page.evaluate(SNAPSHOT % expression)


def wait_for_snapshot(page):
    eventually(lambda: on_snapshot(page))


def published(folder):
    """What a reader needs: all but the service worker and the hidden files."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.*"))
    return set(names) - {"service-worker.js"}


def cached(host, page):
    """The site's files, once the old version and the worker's own copies have been dropped."""

    def copies():
        return [urls for name, urls in page.evaluate(_CACHED).items() if "snapshot" not in name]

    eventually(lambda: len(copies()) == 1)
    (urls,) = copies()
    return {url.removeprefix(host.url + "/") for url in urls}
