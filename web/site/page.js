// Joins the page to the console, and keeps the address and the list in step with the game.

import { assemble } from "./machine.js";
import * as pads from "./pads.js";
import { isSame, travel } from "./pilot.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [stage, power, status] = ["stage", "power", "status"].map(element);
const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));

const places = [...document.querySelectorAll("nav ol")].flatMap((list, chapter) =>
  [...list.querySelectorAll("a")].map((link, exhibit) => ({ chapter, exhibit, link })),
);
const addressed = () => places.find(({ link }) => link.hash === location.hash.toLowerCase());

/** Where a link asks to go, until the journey there begins. */
let goal = addressed();
let journey = /** @type {import("./pilot.js").Moves | undefined} */ (undefined);

/** @param {(typeof places)[number]} place */
function highlight({ link }) {
  for (const other of places) other.link.ariaCurrent = other.link === link ? "page" : null;
  const name = link.querySelector("b")?.textContent;
  document.title = `${name} · Bestiary`;
  element("destination").textContent = name ?? "";
}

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
  if (here && !here.link.ariaCurrent) {
    history.replaceState(null, "", here.link.hash);
    highlight(here);
  }
  return held;
}

function follow() {
  goal = addressed();
  if (!goal) return;
  highlight(goal);
  stage.scrollIntoView({ block: "nearest" });
  stage.focus({ preventScroll: true });
  if (stage.dataset.state === "ready") power.click();
}

async function load() {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser lacks WebGL 2");
  const switchOn = await assemble(canvas, padsFor);
  stage.dataset.state = "ready";
  power.focus({ preventScroll: true });
  power.onclick = () => {
    stage.dataset.state = "booting";
    status.textContent = "Starting…";
    stage.focus({ preventScroll: true });
    pads.listen(element("pad"));
    switchOn();
  };
}

highlight(goal ?? places[0]);
addEventListener("hashchange", follow);
// The link that is in the address already makes no change to it.
for (const { link } of places) link.onclick = () => void (link.hash === location.hash && follow());
element("enlarge").hidden = !document.fullscreenEnabled;
element("enlarge").onclick = () => stage.requestFullscreen().then(() => stage.focus());
load().catch((/** @type {Error} */ error) => {
  stage.dataset.state = "failed";
  status.textContent = `The emulator cannot start: ${error.message}. The download plays in any other.`;
});
