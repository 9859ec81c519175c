"""Chance in the static site, made the same on every run."""

# Python draws each new seed from the browser. What it draws now depends only on how many buttons
# have been pressed, and not on how many slices of work or rehearsals came in between.
_SEEDED = """() => {
  let [presses, state] = [0, 1];
  crypto.getRandomValues = (array) => {
    array.forEach((_, at) => (array[at] = (state = (state * 48271) % 2147483647) >> 8));
    return array;
  };
  const hear = onmessage;
  onmessage = (message) => {
    const { type, name } = JSON.parse(message.data.event ?? "{}");
    if (type === "press" && name !== "work") state = 7919 * ++presses;
    return hear(message);
  };
}"""


def seed_dice(page):
    """Once the page is live. It lasts until a reload; a fight keeps the seed that it began with."""
    page.workers[0].evaluate(_SEEDED)
    return page
