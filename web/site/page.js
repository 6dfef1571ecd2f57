// Joins the page to the console: Play, links, the keyboard's focus, and what to say when it fails.

import { addressed, arrive, highlight, places } from "./address.js";
import { assemble } from "./machine.js";
import { element, notify } from "./notices.js";
import * as pads from "./pads.js";
import { isSame, travel } from "./pilot.js";
import * as setup from "./setup.js";

const [player, stage, power, status] = ["player", "stage", "power", "status"].map(element);
const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));

/** Where a link asks to go, until the journey there begins. */
let goal = addressed();
let journey = /** @type {import("./pilot.js").Moves | undefined} */ (undefined);

/** @param {import("./probe.js").Probe | undefined} probe */
function padsFor(probe) {
  const held = pads.read();
  // Nothing is held during the boot, where Select would switch the video standard.
  if (!probe) return [];
  if (goal) [journey, goal] = [travel(goal, probe), undefined];
  const move = journey?.next(probe);
  if (move && !move.done) {
    stage.dataset.state = "travelling";
    return [{ buttons: move.value }];
  }
  journey = undefined;
  if (stage.dataset.state !== "playing") stage.dataset.state = "playing";

  const here = places.find((place) => isSame(place, probe));
  if (here) arrive(here);
  pads.label(probe.chapter);
  return held;
}

/** Gives Enter back to the game, or to the button that starts it. */
function focusGame() {
  (stage.dataset.state === "ready" ? power : stage).focus({ preventScroll: true });
}

/** Brings the whole picture and pad into the window. */
function showGame() {
  player.scrollIntoView({ block: "nearest" });
  focusGame();
}

function follow() {
  const place = addressed();
  showGame();
  if (!place) return;
  highlight((goal = place));
  if (stage.dataset.state === "ready") power.click();
}

/** Stops the console behind a message, and a button that loads the page again. @param {string} message */
function fail(message) {
  stage.dataset.state = "failed";
  status.textContent = message;
}

async function load() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("This browser has no WebGL 2, or has it turned off. The download plays in any emulator.");
  }
  const switchOn = await assemble(canvas, {
    pads: padsFor,
    isStopped: () => stage.dataset.state === "failed" || setup.isOpen(),
    onCardTrouble(trouble) {
      notify("storage-refused", trouble === "refused");
      notify("storage-failed", trouble === "failed");
    },
  });
  stage.dataset.state = "ready";
  focusGame();
  power.onclick = () => {
    stage.dataset.state = "booting";
    status.textContent = "Starting…";
    showGame();
    pads.listen(element("pad"));
    switchOn();
  };
}

highlight(goal ?? places[0]);
addEventListener("hashchange", follow);
// The link that is in the address already makes no change to it.
for (const { link } of places) link.onclick = () => void (link.hash === location.hash && follow());

// A link or a button keeps the focus, and so Enter, only if the keyboard gave it.
addEventListener("focusin", ({ target }) => {
  const isClicked = target instanceof Element && target.matches(":is(a, button):not(:focus-visible)");
  if (isClicked && target !== power) focusGame();
});
setup.listen(focusGame);

element("enlarge").hidden = !document.fullscreenEnabled;
element("enlarge").onclick = () => player.requestFullscreen().then(focusGame);
// Turning a phone moves the game within the page.
matchMedia("(orientation: portrait)").onchange = () => void (stage.dataset.state === "playing" && showGame());

addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail("The emulator has crashed."));
canvas.addEventListener("webglcontextlost", () => fail("The browser has taken the game's graphics away."));
// The emulator sets its graphics up again by itself, so the game goes on from where it stopped.
canvas.addEventListener("webglcontextrestored", () => (stage.dataset.state = "playing"));

load().catch((/** @type {Error} */ error) => {
  console.warn(error);
  fail("The game did not load. Check your connection.");
});
