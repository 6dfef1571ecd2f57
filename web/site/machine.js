// The console: PCSX ReARMed with no BIOS, the disc in its drive and a memory card in the browser.

import { Card } from "./card.js";
import { ProbeFinder } from "./probe.js";

/** @typedef {import("./probe.js").Probe} Probe */
/** @typedef {{ buttons: string[], sticks?: readonly number[] }} Pad */
/**
 * @typedef {object} Host What the console asks of the page, and tells it.
 * @property {(probe: Probe | undefined) => Pad[]} pads Asked before each frame.
 * @property {() => boolean} [isStopped]
 * @property {(trouble: import("./card.js").Trouble) => void} [onCardTrouble]
 */

/** In libretro's order. The four axes follow them, each as a positive and a negative half. */
const BUTTONS = "cross square select start up down left right circle triangle l1 r1 l2 r2 l3 r3".split(" ");
const FULL_TILT = 0x7fff;
const DUALSHOCK = 517;

/** A little under a frame, so that only displays faster than 60 Hz are held back. */
const FRAME_MS = 1000 / 60.5;
const SECTOR_BYTES = 2352;
const CONFIG = "/home/web_user/.config/retroarch";

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {Core} core @param {number} port @param {Pad} pad */
function setPad(core, port, { buttons, sticks = [] }) {
  BUTTONS.forEach((name, input) => core._simulate_input(port, input, Number(buttons.includes(name))));
  for (let half = 0; half < 8; half++) {
    const tilt = (sticks[half >> 1] ?? 0) * (half % 2 ? -1 : 1);
    core._simulate_input(port, BUTTONS.length + half, Math.max(0, tilt) * FULL_TILT);
  }
}

/**
 * Loads everything, and returns the power switch. Browsers allow sound only if a click throws it.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {Host} host
 * @param {boolean} isPaced Whether to keep to the console's speed.
 */
export async function assemble(canvas, host, isPaced = true) {
  const finder = new ProbeFinder();
  let due = 0;
  const beforeFrame = () => {
    const now = performance.now();
    if ((isPaced && now < due) || !card.settle() || host.isStopped?.()) return false;
    due = Math.max(due + FRAME_MS, now - FRAME_MS);
    const held = host.pads(finder.read(core.HEAPU8));
    [0, 1].forEach((port) => setPad(core, port, held[port] ?? { buttons: [] }));
    return true;
  };

  const [core, cue, bin] = await Promise.all([
    EJS_Runtime({
      canvas,
      parent: canvas.parentElement,
      noInitialRun: true,
      locateFile: () => "emulator/core.wasm",
      preMainLoop: beforeFrame,
      // Storing begins at once, so that it is often over before the next frame is due.
      postMainLoop: () => card.settle(),
      print: console.debug,
      printErr: console.debug,
    }),
    download("disc/bestiary.cue"),
    download("disc/bestiary.bin"),
  ]);
  // Some servers answer with a page of their own in place of a missing file.
  const isWhole = new TextDecoder().decode(cue).includes("TRACK") && bin.length && bin.length % SECTOR_BYTES === 0;
  if (!isWhole) throw new Error("the disc is damaged");
  const card = new Card(core, (trouble) => host.onCardTrouble?.(trouble));
  core.FS.writeFile("/bestiary.cue", cue);
  core.FS.writeFile("/bestiary.bin", bin);
  const settings = {
    video_vsync: isPaced,
    audio_sync: isPaced,
    audio_latency: 96,
    video_smooth: false,
    video_font_enable: false,
    menu_enable_widgets: false,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name} = "${value}"\n`);
  core.FS.mkdirTree(CONFIG);
  core.FS.writeFile(`${CONFIG}/retroarch.cfg`, lines.join(""));

  return () => {
    core.callMain([`--device=1:${DUALSHOCK}`, `--device=2:${DUALSHOCK}`, "/bestiary.cue"]);
    core.resumeMainLoop();
  };
}
