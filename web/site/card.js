// The memory card in slot 1. It holds nothing that the browser's storage does not.
//
// The game says "Saved" once it has read back what it wrote. So after each write the console waits
// until the card is stored, and a write that cannot be stored is undone before the game looks.

import * as storage from "./storage.js";

/** @typedef {"refused" | "failed" | undefined} Trouble No storage at all, or none for the last write. */

const CARD_BYTES = 128 * 1024;
/** The first sector of a formatted card: "MC", zeros, and their checksum. */
const HEADER = Uint8Array.of(0x4d, 0x43, ...Array(125).fill(0), 0x0e);
/** How each slot's card begins an answer at power-on. The second byte is its FLAG. */
const GREETING = [0xff, 0x08, 0x5a, 0x5d];
const NEWLY_INSERTED = 0x08;

/** @param {Uint8Array} memory @param {ArrayLike<number>} bytes */
function find(memory, bytes) {
  const wanted = Array.from(bytes);
  for (let at = -1; (at = memory.indexOf(wanted[0], at + 1)) >= 0; ) {
    if (wanted.every((byte, index) => memory[at + index] === byte)) return at;
  }
  throw new Error("the emulator has no memory card");
}

/** By words, since it runs in every frame. @param {Uint8Array} a @param {Uint8Array} b */
function isSame(a, b) {
  const [left, right] = [a, b].map((it) => new Int32Array(it.buffer, it.byteOffset, CARD_BYTES / 4));
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

export class Card {
  #core;
  #report;
  /** Where the emulator keeps the card's FLAG and its contents, which it does not say. */
  #flagAt;
  #at = /** @type {number | undefined} */ (undefined);
  /** What the card held when it was last stored or loaded. */
  #kept = /** @type {Uint8Array | undefined} */ (undefined);
  /** As the emulator formats it, which is what empty storage stands for. */
  #blank = new Uint8Array();
  #isBusy = false;

  /** @param {Core} core Not yet started. @param {(trouble: Trouble) => void} report */
  constructor(core, report) {
    this.#core = core;
    this.#report = report;
    // The two slots' greetings lie side by side, the second slot's first.
    this.#flagAt = find(core.HEAPU8, [...GREETING, ...GREETING]) + GREETING.length + 1;
  }

  /** The card as the game sees it. */
  get contents() {
    this.#at ??= find(this.#core.HEAPU8, HEADER);
    return this.#core.HEAPU8.subarray(this.#at, this.#at + CARD_BYTES);
  }

  /** Begins to load or store, if that is due. No frame may run until this returns true. */
  settle() {
    if (this.#isBusy) return false;
    if (this.#kept && isSame(this.contents, this.#kept)) return true;
    this.#isBusy = true;
    const contents = this.contents.slice();
    const job = this.#kept ? this.#store(contents, this.#kept) : this.#load(contents);
    job.then(() => (this.#isBusy = false));
    return false;
  }

  /** @param {Uint8Array} blank */
  async #load(blank) {
    this.#blank = new Uint8Array(blank);
    try {
      this.#hold(this.#orBlank(await storage.read()));
    } catch {
      // The slot cannot be emptied, but the game promises nothing of an unformatted card.
      this.#hold(new Uint8Array(CARD_BYTES));
      this.#report("refused");
    }
  }

  /** @param {Uint8Array} written @param {Uint8Array} before */
  async #store(written, before) {
    try {
      const stored = await storage.update((it) => (isSame(this.#orBlank(it), before) ? written : undefined));
      // Another tab wrote first. To the game that is a change of card: it loads, merges and saves.
      if (stored !== written) this.#core.HEAPU8[this.#flagAt] |= NEWLY_INSERTED;
      this.#hold(this.#orBlank(stored));
      this.#report(undefined);
    } catch {
      this.#hold(before);
      this.#report("failed");
    }
  }

  /** @param {Uint8Array | undefined} stored */
  #orBlank(stored) {
    return stored?.length === CARD_BYTES ? stored : this.#blank;
  }

  /** @param {Uint8Array} contents */
  #hold(contents) {
    this.contents.set(contents);
    this.#kept = contents;
  }
}
