"""Real clicks and taps whose time stamps are chosen, so that a busy machine changes nothing."""

import time
from contextlib import contextmanager

from browser.reading import aim

# Notes what each click makes a panel ask of Python, and can hold the requests back.
_WIRETAP = """
Object.assign(window, { asked: [], held: null, holdAt: null });
for (const [{ prototype }, name] of [[Worker, "postMessage"], [WebSocket, "send"]]) {
  const send = prototype[name];
  prototype[name] = function (message) {
    const request = message.startsWith?.("{")
      ? JSON.parse(message).content?.data?.content
      : JSON.parse(message.event ?? "null");
    // A button that copies is pressed once the clipboard has answered, after its click.
    const byHand = ["click", "input"].includes(window.event?.type) || "seen" in (request ?? {});
    if (request && byHand) asked.push(request.name);
    if (holdAt && request?.name === holdAt) held ??= [];
    if (request && held) held.push(() => send.call(this, message));
    else send.call(this, message);
  };
}
window.print = () => asked.push("print");
"""
_RELEASE = """() => {
  const all = held;
  held = holdAt = null;
  all.forEach((send) => send());
}"""
_CENTRE = """control => {
  control.scrollIntoView({ block: "center" });
  const target = control.querySelector("text") ?? control;
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}"""


class Finger:
    """Make it before the page loads."""

    def __init__(self, page, touch=False):
        self.page, self.input = page, page.context.new_cdp_session(page)
        self.input.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        page.add_init_script(_WIRETAP)

    def over(self, control):
        """Start a new gesture."""
        self.spot, self.start = aim(control).evaluate(_CENTRE), time.time()
        self.asked()

    def tap(self, ms=0, touch=False):
        """At the spot, `ms` after the start of the gesture."""
        when = {"timestamp": self.start + ms / 1000}
        if touch:
            for kind, points in (("touchStart", [self.spot]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, **when}
                self.input.send("Input.dispatchTouchEvent", event)
            # A tap's click comes after its touch. Input is handled in order, so this waits for it.
            self._mouse("mouseMoved", **when)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self._mouse(kind, button="left", clickCount=1, **when)

    def _mouse(self, kind, **details):
        self.input.send("Input.dispatchMouseEvent", {"type": kind, **self.spot, **details})

    def asked(self):
        """The names of the buttons and fields that have reached Python since the last call."""
        return self.page.evaluate("asked.splice(0)")

    @contextmanager
    def slow_reply(self):
        self.page.evaluate("held = []")
        yield
        self.page.evaluate(_RELEASE)

    @contextmanager
    def slow_work(self):
        """Long work gets no slice until the block ends, so any press meanwhile is in time."""
        self.page.evaluate("holdAt = 'work'")
        yield
        self.page.evaluate(_RELEASE)
