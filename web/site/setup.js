// The dialogue in which a player sets a gamepad's buttons, by pressing each in turn.

import { connected, isPressed, isRestingHat, layoutOf, setLayout } from "./gamepads.js";
import { element, notify } from "./notices.js";

/** @typedef {import("./gamepads.js").Input} Input */

const dialog = /** @type {HTMLDialogElement} */ (element("setup"));
const steps = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("[data-input]")]);

/** Everything that might be pressed on a gamepad. @param {Gamepad} gamepad @returns {Input[]} */
const inputsOf = ({ buttons, axes }) => [
  ...buttons.map((_, button) => ({ button })),
  ...axes.flatMap((_, axis) => [
    ...[-1, 1].map((sign) => ({ axis, sign })),
    ...[0, 2, 4, 6].map((hat) => ({ axis, hat })),
  ]),
];

/**
 * Waits for something to be pressed and let go. Only then can a trigger be told from the end at
 * which it rests, and a hat from a stick.
 *
 * @param {number} index The gamepad's.
 * @param {Input[]} inputs Those that are not taken yet.
 * @returns {Promise<Input | undefined>} Nothing if the step is skipped, or the dialogue closed.
 */
async function nextPress(index, inputs) {
  let isSkipped = false;
  element("skip").onclick = () => (isSkipped = true);
  const [wasUp, wentDown] = [new Set(), new Set()];
  while (dialog.open && !isSkipped) {
    const gamepad = connected().find((it) => it.index === index);
    if (!gamepad) return void dialog.close();
    const released = inputs.filter((input) => {
      const isDown = isPressed(gamepad, input);
      if (!isDown) wasUp.add(input);
      else if (wasUp.has(input)) wentDown.add(input);
      return !isDown && wentDown.delete(input);
    });
    const pressed = released.filter((it) => "button" in it || isRestingHat(gamepad.axes[it.axis]) === ("hat" in it));
    // Two directions of a hat are a diagonal, which is neither of them.
    const isDiagonal = pressed.filter((it) => "hat" in it).length > 1;
    if (pressed.length > 0 && !isDiagonal) return pressed[0];
    await new Promise(requestAnimationFrame);
  }
}

/** @param {Gamepad} gamepad */
async function setUp(gamepad) {
  const layout = /** @type {import("./gamepads.js").Layout} */ ({});
  let inputs = inputsOf(gamepad);
  element("gamepad-name").textContent = gamepad.id;
  dialog.showModal();
  for (const [index, step] of steps.entries()) {
    for (const other of steps) other.hidden = other !== step;
    element("step").textContent = `${index + 1} of ${steps.length}`;
    const input = await nextPress(gamepad.index, inputs);
    if (!dialog.open) return;
    layout[step.dataset.input ?? ""] = input;
    inputs = inputs.filter((other) => other !== input);
  }
  if (Object.values(layout).some(Boolean)) setLayout(gamepad, layout);
  dialog.close();
}

/** Waits for a press, where there are several gamepads to choose from. */
async function choose() {
  if (connected().length === 1) return connected()[0];
  for (const step of steps) step.hidden = true;
  element("gamepad-name").textContent = "Press a button on the gamepad that you want to set.";
  element("step").textContent = "";
  element("skip").onclick = null;
  dialog.showModal();
  while (dialog.open) {
    const gamepad = connected().find(({ buttons }) => buttons.some(({ pressed }) => pressed));
    if (gamepad) return gamepad;
    await new Promise(requestAnimationFrame);
  }
}

function offer() {
  element("set-buttons").hidden = connected().length === 0;
  notify("unknown-gamepad", connected().some((gamepad) => !layoutOf(gamepad)));
}

export const isOpen = () => dialog.open;

/** @param {() => void} afterwards */
export function listen(afterwards) {
  for (const button of document.querySelectorAll(".sets-buttons")) {
    button.addEventListener("click", () => choose().then((gamepad) => gamepad && setUp(gamepad)));
  }
  element("cancel").onclick = () => dialog.close();
  dialog.addEventListener("close", offer);
  dialog.addEventListener("close", afterwards);
  addEventListener("gamepadconnected", offer);
  addEventListener("gamepaddisconnected", offer);
  offer();
}
