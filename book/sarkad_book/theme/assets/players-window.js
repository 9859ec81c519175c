// Both ends of the second window. They talk within the browser, so they need no server or network.
const book = new URL("..", location.href).pathname;
const tune = (system) => new BroadcastChannel(`sarkad${book}#players.${system}`);

// The arbiter's end. It says `{from, at, view}`, with a null view once it has nothing to show.
export function attach(table) {
  const { signal } = table;
  const channel = tune(table.system);
  const from = Math.random();
  let shared = { at: 0, view: null };
  const tell = () => channel.postMessage({ from, ...shared });
  const leave = () => channel.postMessage({ from, away: true });

  channel.onmessage = ({ data }) => data.ask && shared.view && tell();
  table.onView(({ view }) => {
    shared = { at: Date.now(), view };
    tell();
  });
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && shared.view && tell(), { signal });
  signal.addEventListener("abort", () => {
    leave();
    channel.close();
  });

  table.onIsland("window", (island) => {
    island.querySelector("button").addEventListener("click", () => {
      // `noopener`: the window gets neither a hold on this page nor a copy of its sessionStorage.
      window.open(table.address(`w=${table.system}`), "_blank", "popup,noopener,width=1280,height=720");
    });
  });
}

// The players' end. Of several tabs with this game's table, it follows the last to change.
export function open(system, page) {
  const channel = tune(system);
  let followed = null;

  function ask() {
    followed = null;
    page.status("waiting");
    channel.postMessage({ ask: true });
  }

  channel.onmessage = ({ data: { from, at, view, away } }) => {
    const same = followed !== null && followed.from === from;
    if (view && (same || at >= (followed?.at ?? 0))) {
      followed = { from, at };
      page.status("live");
      page.show(view);
    } else if (same) {
      // While the arbiter reads a rule, the last view is still the fight.
      if (!away) page.show(null);
      ask();
    }
  };
  ask();
  return { close: () => channel.close() };
}
