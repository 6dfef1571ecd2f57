// Follows a link as a player would: by pressing the shoulder buttons, and watching where they lead.

/** @typedef {import("./probe.js").Probe} Probe */
/** @typedef {{ chapter: number, exhibit: number }} Place */
/** @typedef {Generator<string[], Probe, Probe>} Moves Given each frame's probe, yields its buttons. */

/** The game's frames for which a button is down, and then up. */
const PRESS_FRAMES = 2;
/** More than any journey needs. It ends one to a place that the disc lacks. */
const MOST_TURNS = 12;

/** @param {Place} a @param {Place} b */
export const isSame = (a, b) => a.chapter === b.chapter && a.exhibit === b.exhibit;

/** @param {string} button @param {Probe} probe @returns {Moves} */
function* press(button, probe) {
  for (const buttons of [[], [button], []]) {
    const end = probe.frames + PRESS_FRAMES;
    while (probe.frames < end) probe = yield buttons;
  }
  return probe;
}

/** @param {string} shoulder @param {Probe} from @returns {Moves} */
function* turn(shoulder, from) {
  let probe = from;
  // A paused battle asks first, and Cross agrees. One that is running must be paused for that.
  for (const button of [shoulder, "cross", "start", shoulder, "cross"]) {
    probe = yield* press(button, probe);
    if (!isSame(probe, from)) break;
  }
  return probe;
}

/** @param {Place} goal @param {Probe} probe @returns {Moves} */
export function* travel(goal, probe) {
  for (let turns = 0; turns < MOST_TURNS && !isSame(probe, goal); turns++) {
    const [chapters, exhibits] = [goal.chapter - probe.chapter, goal.exhibit - probe.exhibit];
    const shoulder = chapters ? (chapters > 0 ? "r2" : "l2") : exhibits > 0 ? "r1" : "l1";
    probe = yield* turn(shoulder, probe);
  }
  return probe;
}
