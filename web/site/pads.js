// The keyboard, the pad drawn on the page, and gamepads. The drawn pad's markup is the key map.

import * as gamepads from "./gamepads.js";

/** @typedef {import("./machine.js").Pad} Pad */

const SIEGE = 2;

const drawn = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-buttons]")]);
/** What each key and each finger holds. */
const held = /** @type {Map<string | number, HTMLElement | undefined>} */ (new Map());
/** Pressed since the last frame, so that the shortest tap counts. */
const tapped = /** @type {Set<HTMLElement | undefined>} */ (new Set());

/** @param {string | number} holder @param {HTMLElement | undefined} button */
function hold(holder, button) {
  held.set(holder, button);
  tapped.add(button);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const button = drawn.find(({ dataset }) => dataset.keys?.split(" ").includes(event.code));
  const followsLink = event.code === "Enter" && document.activeElement?.matches("a, button");
  const isAsking = document.querySelector("dialog[open]");
  if (!button || followsLink || isAsking || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // From here on Enter is Start again, and not the link that Tab last reached.
  document.getElementById("stage")?.focus({ preventScroll: true });
  hold(event.code, button);
}

/** A thumb may slide from one button to the next. @param {PointerEvent} event */
function onPointer({ type, pointerId, clientX, clientY }) {
  if (type !== "pointerdown" && !held.has(pointerId)) return;
  const under = document.elementFromPoint(clientX, clientY);
  hold(pointerId, drawn.find((button) => button.contains(under)));
}

/** @param {HTMLElement} pad The drawn pad. */
export function listen(pad) {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", ({ code }) => held.delete(code));
  addEventListener("blur", () => held.clear());
  pad.addEventListener("pointerdown", onPointer);
  pad.addEventListener("pointermove", onPointer);
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("pointerup", ({ pointerId }) => held.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => held.delete(pointerId));
}

/** Each label that differs in the Siege, with what it says elsewhere. */
const labels = [...document.querySelectorAll("[data-siege]")].map((node) => ({ node, usual: node.textContent }));

/** Names the drawn buttons by what they do in a chapter. @param {number} chapter */
export function label(chapter) {
  for (const { node, usual } of labels) {
    const text = chapter === SIEGE ? node.getAttribute("data-siege") : usual;
    if (node.textContent !== text) node.textContent = text;
  }
}

/** The two ports: a gamepad each, with the keys and the drawn pad on the first. @returns {Pad[]} */
export function read() {
  const [first = { buttons: [] }, ...others] = gamepads.read();
  const pads = [first, ...others];
  for (const button of [...held.values(), ...tapped]) {
    pads[0].buttons.push(...(button?.dataset.buttons?.split(" ") ?? []));
  }
  tapped.clear();
  for (const button of drawn) {
    button.classList.toggle("down", pads[0].buttons.includes(button.dataset.buttons ?? ""));
  }
  return pads;
}
