// Turns pages without a page load, which would restart Python. URLs and history stay real.

const SCROLL_REST_MS = 120;

// `leave` runs before the page is replaced, and `enter` after.
export function followLinks(site, leave, enter) {
  const { version } = document.documentElement.dataset;
  let shown = location.pathname;
  let latest = 0;

  const notePlace = () => location.pathname === shown && history.replaceState({ scroll: scrollY }, "");
  // Safari has no `scrollend`, and limits how often the history may be written.
  let scrolling;
  addEventListener("scroll", () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(notePlace, SCROLL_REST_MS);
  });

  async function turnTo(url, { push, scroll }) {
    const request = ++latest;
    const page = await fetchPage(url.pathname).catch(() => null);
    if (request !== latest) return;
    // An error, a page of a newer version, or one that is no chapter: let the browser deal with it.
    const isChapter = page?.documentElement.dataset.version === version && page.querySelector("article[data-chapter]");
    if (!isChapter) return push ? location.assign(url) : location.reload();
    leave();
    if (push) {
      notePlace();
      history.pushState(null, "", url);
    }
    shown = url.pathname;
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    page.querySelectorAll("noscript").forEach((note) => note.remove());
    document.body.replaceWith(page.body);
    const anchor = url.hash && document.getElementById(unescaped(url.hash.slice(1)));
    if (anchor && scroll === undefined) anchor.scrollIntoView();
    else scrollTo(0, scroll ?? 0);
    // Screen readers and the keyboard carry on from the new text.
    if (anchor) anchor.tabIndex = -1;
    (anchor || document.querySelector("main")).focus({ preventScroll: true });
    enter();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target) return;
    const url = new URL(link.href);
    if (!url.href.startsWith(site) || !url.pathname.endsWith(".html")) return;
    if (url.pathname === location.pathname && url.hash) return;
    event.preventDefault();
    turnTo(url, { push: true });
  });

  addEventListener("popstate", ({ state }) => {
    if (location.pathname === shown) latest++;
    else turnTo(new URL(location.href), { scroll: state?.scroll });
  });
}

async function fetchPage(path) {
  const response = await fetch(path);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
