// Makes calls and shows their replies. The address says what is on show, as
// #as=SESSION&round=ROUND, and a link from chat adds &link=SECRET.

import { Expired, post, signIn } from "./api.js";
import { button, el, fill, part, prose, say, set } from "./dom.js";
import { FilmScreen } from "./film.js";
import { homeScreen, messageScreen } from "./home.js";
import { noteParts } from "./offers.js";
import { PlayScreen } from "./play.js";

/**
 * @import { Call, Note, Reply } from "./api.js"
 * @import { Screen } from "./home.js"
 */

const main = part("main");
const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
const address = () => new URLSearchParams(location.hash.slice(1));

/** @type {Screen | undefined} */
let screen;
/** Counts calls, so that only the latest is shown. */
let calls = 0;
let toastTimer = 0;

/** @type {(next: Screen) => void} */
function show(next) {
  screen?.close?.();
  screen = next;
  main.replaceChildren(next.node);
  document.title = `${next.heading.textContent} · Leapfrog`;
  next.heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @type {(text?: string) => void} */
function toast(text) {
  clearTimeout(toastTimer);
  fill(part("toast"), ...prose(text));
  if (text) toastTimer = setTimeout(toast, 10_000);
}

/** @type {(question: Note) => void} */
function ask(question) {
  const cancel = el("button", { class: "plain", autofocus: true }, say("button.cancel"));
  const form = el("form", { id: "question", method: "dialog" }, ...noteParts(question));
  form.lastElementChild?.prepend(cancel);
  dialog.replaceChildren(form);
  dialog.showModal();
}

/** @type {(error: unknown) => void} */
function fail(error) {
  if (error instanceof Expired) return show(messageScreen(say("web.expiredTitle"), say("web.expired")));
  const again = button({ class: "primary" }, route, say("web.retry"));
  show(messageScreen(say("web.offlineTitle"), say("web.offline"), again));
}

/** Puts a round in the address. A film has its board's, so that going back leads there. @type {(reply: Reply) => void} */
function remember({ board, film }) {
  const next = address();
  const round = (board ?? film)?.round;
  if (round) next.set("round", round);
  else next.delete("round");
  if (film || `${next}` !== `${address()}`) history.pushState(null, "", `#${next}`);
}

/** @type {(reply: Reply) => void} */
function present(reply) {
  const { home, board, film } = reply;
  toast(reply.refusal);
  if (reply.ask) ask(reply.ask);
  if (!home && !board && !film) return;
  remember(reply);
  if (home) show(homeScreen(home, call));
  else if (film) show(new FilmScreen(film));
  else if (screen instanceof PlayScreen && screen.seat.board.round === board?.round) screen.seat.accept(board);
  else if (board) show(new PlayScreen(board, toast, fail));
}

/** Waits for a reply, and drops it if the player has gone on. @type {(get: () => Promise<Reply>) => Promise<Reply>} */
async function latest(get) {
  const turn = ++calls;
  set(main, { "aria-busy": true });
  try {
    const reply = await get();
    return turn === calls ? reply : {};
  } finally {
    if (turn === calls) set(main, { "aria-busy": false });
  }
}

/** Makes a call that the player has chosen, after any moves that came before it. @type {(chosen: Call) => Promise<void>} */
async function call(chosen) {
  const play = screen instanceof PlayScreen ? screen : undefined;
  if (play && chosen.steps) return play.seat.queue.length === 0 ? play.step(chosen.steps[0]) : undefined;
  try {
    const reply = await latest(async () => {
      await play?.seat.settle();
      return post({ ...chosen, revision: play?.seat.board.revision });
    });
    present(reply);
  } catch (error) {
    if (error instanceof Expired) fail(error);
    else toast(say("web.offline"));
  }
}

/** Shows what the address names. */
async function route() {
  const here = address();
  const [round, link] = [here.get("round"), here.get("link")];
  dialog.close();
  try {
    const reply = await latest(async () => {
      if (screen instanceof PlayScreen && !link) await screen.seat.settle();
      await signIn(here.get("as") ?? "", link);
      here.delete("link");
      history.replaceState(null, "", `#${here}`);
      return post(round ? { verb: "play", round } : { verb: "home" });
    });
    if (link) screen = void screen?.close?.(); // the link may be another player's
    if (!reply.refusal) return present(reply);
    const home = button({ class: "primary" }, () => call({ verb: "home" }), say("web.home"));
    show(messageScreen(say("web.closedTitle"), reply.refusal, home));
  } catch (error) {
    if (screen instanceof PlayScreen && screen.seat.queue.length > 0) remember({ board: screen.seat.board });
    else fail(error);
  }
}

addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element ? target.closest("[data-call]") : null;
  if (!pressed || pressed.ariaDisabled === "true" || main.ariaBusy === "true") return;
  dialog.close();
  call(JSON.parse(pressed.getAttribute("data-call") ?? ""));
});
addEventListener("keydown", (event) => !dialog.open && screen?.key?.(event));
addEventListener("popstate", route);
addEventListener("beforeunload", (event) => {
  if (screen instanceof PlayScreen && screen.seat.queue.length > 0) event.preventDefault();
});
for (const wake of ["visibilitychange", "focus", "online"]) {
  addEventListener(wake, () => screen instanceof PlayScreen && screen.seat.wake());
}
part("toast").addEventListener("click", () => toast());
route();
