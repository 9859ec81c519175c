// One gesture does one thing: the second half of a double tap is dropped, whatever it lands on.

const ECHO_MS = 430;
const FINGER_PX = 32;
const BUTTONS = "button, [role=button]";
const CONTROLS = `${BUTTONS}, a, summary, [type=radio], [type=checkbox]`;

// The latest click on a panel's control. Times are the events' own: a busy page hears of them late.
let tap = null;

const controlAt = ({ target }) => target.closest?.("label")?.control ?? target.closest?.(CONTROLS);

function followsTap(event, control) {
  // A click that the keyboard makes has no `detail`.
  if (!tap || !event.detail || event.timeStamp - tap.latest > ECHO_MS) return false;
  const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < FINGER_PX;
  return near || control === tap.control;
}

function isEcho(event, control) {
  if (!followsTap(event, control)) return false;
  // A box or a fold that has stayed in place is the browser's to toggle.
  if (!tap.control.matches(BUTTONS)) return control !== tap.control;
  if (control?.dataset.press !== tap.press) return true;
  // A button such as Undo counts every tap. So does any other, once pressed for longer than a double tap.
  return !control?.hasAttribute("data-repeats") && event.timeStamp - tap.first <= ECHO_MS;
}

function clicked(event) {
  const control = controlAt(event);
  const [echo, follows, now] = [isEcho(event, control), followsTap(event, control), event.timeStamp];
  if (echo) {
    event.preventDefault();
    event.stopPropagation();
    if (control?.dataset.press && control.dataset.press === tap.press) tap.latest = now;
  } else if (event.detail) {
    const { clientX: x, clientY: y } = event;
    const counts = control?.matches(CONTROLS) && control.closest(".sk-panel");
    tap = counts ? { control, press: control.dataset.press, x, y, first: follows ? tap.first : now, latest: now } : null;
  }
}

addEventListener("click", clicked, true);
// Otherwise a list that slid under the finger would open, and a field would take the focus.
addEventListener("mousedown", (event) => isEcho(event, controlAt(event)) && event.preventDefault(), true);
addEventListener("input", ({ target }) => target.matches?.(CONTROLS) || (tap = null), true);
for (const type of ["keydown", "wheel"]) addEventListener(type, () => (tap = null), { capture: true, passive: true });
