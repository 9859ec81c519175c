// A turn at the table: real dice from the keyboard, and the screen kept in view.

// The dice of a roll, in order. Python marks each with what Enter does there.
const DICE = "[enterkeyhint=next], [enterkeyhint=go]";
// The panel whose latest press came from Enter in a die's box.
let typingIn = null;
// By board, the fighter last scrolled to.
const followed = new WeakMap();
// By result box, the text that it last held.
const told = new WeakMap();

addEventListener("keydown", (event) => {
  const { target, key, repeat } = event;
  if (key !== "Enter" || !target.matches?.(".sk-panel [enterkeyhint]")) return;
  event.preventDefault();
  if (repeat) return;
  const dice = [...target.form.querySelectorAll(DICE)];
  if (target.getAttribute("enterkeyhint") !== "next") {
    typingIn = target.form;
    return target.form.requestSubmit();
  }
  const next = dice[dice.indexOf(target) + 1];
  next.focus();
  next.select();
});
addEventListener("pointerdown", () => (typingIn = null), true);
addEventListener("keydown", ({ key }) => key === "Tab" && (typingIn = null), true);

// Whoever is typing their dice goes on to the next roll's, and the keypad stays open.
export const nextDie = (form) => (form === typingIn ? [DICE] : []);

export function bringIntoView(element) {
  const screen = element.closest("[data-whole]");
  (screen?.offsetHeight <= innerHeight ? screen : element).scrollIntoView({ block: "nearest" });
}

// Two boxes scroll on their own: the result goes back to its top, and a crowd's board to whoever's turn it is.
export function followTurn(form) {
  const result = form.querySelector(".sk-last");
  if (result && told.get(result) !== result.textContent) {
    told.set(result, result.textContent);
    result.scrollTop = 0;
  }
  const active = form.querySelector(".sk-order > [aria-current]");
  const board = active?.closest(".sk-board");
  if (!board || followed.get(board) === active) return;
  // A fight that has just appeared settles in place, unless the reader is further down the page.
  const { top, bottom } = form.querySelector(".sk-screen").getBoundingClientRect();
  if (!followed.has(board) && top < innerHeight / 2 && bottom > innerHeight / 2) bringIntoView(board);
  followed.set(board, active);
  board.scrollTop = active.offsetTop - (board.clientHeight - active.offsetHeight) / 2;
}
