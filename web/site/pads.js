// The keyboard, the pad drawn on the page, and gamepads. The drawn pad's markup is the key map.

/** @typedef {import("./machine.js").Pad} Pad */

/** In the order of the Gamepad API's standard layout. */
const GAMEPAD = "cross circle square triangle l1 r1 l2 r2 select start l3 r3 up down left right".split(" ");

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
  if (!button || followsLink || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // From here on Enter is Start again, and not the last link that was clicked.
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

/** The two ports: a gamepad each, with the keys and the drawn pad on the first. @returns {Pad[]} */
export function read() {
  const gamepads = (navigator.getGamepads?.() ?? []).filter((gamepad) => gamepad !== null);
  const pads = [gamepads.at(0), gamepads.at(1)].map((gamepad) => ({
    buttons: GAMEPAD.filter((_, index) => gamepad?.buttons[index]?.pressed),
    sticks: gamepad?.axes,
  }));
  for (const button of [...held.values(), ...tapped]) {
    pads[0].buttons.push(...(button?.dataset.buttons?.split(" ") ?? []));
  }
  tapped.clear();
  for (const button of drawn) {
    button.classList.toggle("down", pads[0].buttons.includes(button.dataset.buttons ?? ""));
  }
  return pads;
}
