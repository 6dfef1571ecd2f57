// The console: PCSX ReARMed with no BIOS, the disc in its drive and a memory card in the browser.

import { ProbeFinder } from "./probe.js";

/** @typedef {import("./probe.js").Probe} Probe */
/** @typedef {{ buttons: string[], sticks?: readonly number[] }} Pad */

/** In libretro's order. The four axes follow them, each as a positive and a negative half. */
const BUTTONS = "cross square select start up down left right circle triangle l1 r1 l2 r2 l3 r3".split(" ");
const FULL_TILT = 0x7fff;
const DUALSHOCK = 517;

/** A little under a frame, so that only displays faster than 60 Hz are held back. */
const FRAME_MS = 1000 / 60.5;
const SAVE_EVERY_MS = 3000;
/** It names the browser's database too, which other pages of the same host share. */
const SAVES = "/bestiary-saves";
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

/** Where the browser refuses storage, the card lasts as long as the page. @param {Core} core */
async function insertCard({ FS }) {
  FS.mkdirTree(SAVES);
  FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, SAVES);
  await new Promise((resolve) => FS.syncfs(true, () => resolve(null)));
}

/**
 * Loads everything, and returns the power switch. Browsers allow sound only if a click throws it.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {(probe: Probe | undefined) => Pad[]} pads Asked before each frame.
 * @param {boolean} isPaced Whether to keep to the console's speed.
 */
export async function assemble(canvas, pads, isPaced = true) {
  const finder = new ProbeFinder();
  let due = 0;
  const beforeFrame = () => {
    const now = performance.now();
    if (isPaced && now < due) return false;
    due = Math.max(due + FRAME_MS, now - FRAME_MS);
    const held = pads(finder.read(core.HEAPU8));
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
      print: console.debug,
      printErr: console.debug,
    }),
    download("disc/bestiary.cue"),
    download("disc/bestiary.bin"),
  ]);
  await insertCard(core);
  core.FS.writeFile("/bestiary.cue", cue);
  core.FS.writeFile("/bestiary.bin", bin);
  const settings = {
    savefile_directory: SAVES,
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
    const save = () => core._cmd_savefiles();
    setInterval(save, SAVE_EVERY_MS);
    document.addEventListener("visibilitychange", save);
  };
}
