// The players' page. Its fragment names a source, which yields views and statuses, and may take a line.
import { announce, draw, fit } from "./players-board.js";
import * as choice from "./players-choice.js";
import { open as link } from "./players-link.js";
import { entry, find, phrases, write } from "./players-text.js";
import { checked } from "./players-view.js";
import { open as secondWindow } from "./players-window.js";
import { switchTheme } from "./theme.js";

const SOURCES = {
  m: link,
  w: secondWindow,
  t: async (address, page) => (await import("./players-socket.js")).open(address, page),
};
// After any other status, the last view is no longer this reader's to see.
const KEEP_THE_VIEW = ["live", "connecting", "waiting", "offline", "full"];
const root = document.documentElement;

let visit = {};

function show(view) {
  const before = visit.view;
  if (view && JSON.stringify(view) === JSON.stringify(before)) return;
  visit.view = view;
  find("#moment").hidden = !view || visit.kind !== "m";
  // The form measures its line, so it must be on show.
  find("#fight").hidden = !view;
  choice.offer(visit.kind === "w" ? null : view, visit);
  draw(view, choice.me());
  announce(view, before, choice.me());
}

function status(state) {
  root.dataset.status = state;
  if (!KEEP_THE_VIEW.includes(state)) show(null);
  // Connected, but with no fight to show.
  const said = state === "live" && !visit.view ? "waiting" : state;
  write(find("#notice"), entry(phrases.statuses, said) ?? "");
  fit();
}

// What a source is given. Once the fragment has changed, it is no longer heard.
function pageFor(own) {
  let state = "live";
  const heard = (handler) => (value) => visit === own && handler(value);
  return {
    status: heard((next) => status((state = next === "away" ? "waiting" : next))),
    answer: heard(choice.answer),
    show: heard((view) => {
      try {
        show(view && checked(view));
        status(KEEP_THE_VIEW.includes(state) || !view ? state : "live");
      } catch (error) {
        console.error(error);
        status(own.kind === "m" ? "damaged" : "unreadable");
      }
    }),
  };
}

async function follow() {
  visit.close?.();
  const [, kind, address] = location.hash.match(/^#([mtw])(?:=|%3D)(.*)$/is) ?? [];
  const own = (visit = { kind });
  root.dataset.source = kind ?? "";
  root.dataset.status = "";
  if (find("#language")) find("#language").hash = location.hash;
  write(find("#notice"), "");
  show(null);
  if (!entry(SOURCES, kind)) return status("none");
  if (kind === "t") {
    status("connecting");
    // The socket's first view may come before its `propose` does.
    own.propose = async (line) => (await opening).propose(line);
  }
  const opening = Promise.resolve(SOURCES[kind](address, pageFor(own)));
  own.close = () => opening.then((source) => source.close(), console.error);
  opening.catch(() => visit === own && status("failed"));
  stayAwake();
}

// A shared screen must not go to sleep in the middle of a fight.
function stayAwake() {
  if (visit.kind === "w" && !document.hidden) navigator.wakeLock?.request().catch(() => {});
}

find("#theme").addEventListener("click", switchTheme);
find("#fullscreen").hidden = !document.fullscreenEnabled;
find("#fullscreen").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()));
choice.listen(() => draw(visit.view, choice.me()));
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", fit);
addEventListener("hashchange", follow);
follow();
