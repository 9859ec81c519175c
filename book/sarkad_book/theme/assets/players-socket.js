// A player's end of the relay: views come in, and proposals go out.
import { keepInTouch, randomName } from "./players-relay.js";

const ANSWER_MS = 15000;
// Of any line that is too long, this much is enough for the server to say so.
const MOST_SENT = 500;

// The server counts phones, and paces their proposals, by this name.
function phoneName() {
  try {
    return (localStorage["sarkad-phone"] ??= randomName());
  } catch {
    return randomName();
  }
}

export function open(address, page) {
  const phone = phoneName();
  const awaited = new Map();
  let asked = 0;
  let status = "connecting";
  page.status(status);

  function settle(id, answer) {
    awaited.get(id)?.(answer);
    return awaited.delete(id);
  }

  const relay = keepInTouch("phone", {
    hello: () => ({ address: address.slice(0, MOST_SENT), phone }),
    hear({ type, id, ...message }) {
      if (type === "view") page.show(message.view);
      if (type === "status") page.status((status = message.status));
      if (type === "answer" && !settle(id, message) && id === asked) page.answer(message);
    },
    lost(said) {
      for (const id of [...awaited.keys()]) settle(id, { status: "offline" });
      if (said === "revoked" || said === "stopped") relay.close();
      if (status !== (said ?? "offline")) page.status((status = said ?? "offline"));
    },
  });

  return {
    close: relay.close,
    // Never sent again by itself: by then the player may have changed their mind.
    propose: (line) =>
      new Promise((resolve) => {
        const id = ++asked;
        if (!relay.send({ type: "propose", id, line: line.slice(0, MOST_SENT) })) {
          return resolve(status === "waiting" ? { status: "refused", reason: "no-table" } : { status: "offline" });
        }
        awaited.set(id, resolve);
        setTimeout(() => settle(id, { status: "offline" }), ANSWER_MS);
      }),
  };
}
