// Gamepads as PlayStation pads: by the standard layout, or by the one that the player has set.

/** @typedef {import("./machine.js").Pad} Pad */
/**
 * One thing to press: a button, an axis pushed to a `sign`, or a direction of a D-pad that the
 * browser reports as a single axis, `hat` eighths of a turn from up.
 *
 * @typedef {{ button: number } | { axis: number, sign: number } | { axis: number, hat: number }} Input
 */
/** @typedef {Record<string, Input | undefined>} Layout By the name of a button, or of a stick's axis. */

/** In the order of the Gamepad API's standard layout. */
const BUTTONS = "cross circle square triangle l1 r1 l2 r2 select start l3 r3 up down left right".split(" ");
const AXES = ["left-x", "left-y", "right-x", "right-y"];
/** @type {Layout} */
const STANDARD = Object.fromEntries([
  ...BUTTONS.map((name, button) => [name, { button }]),
  ...AXES.map((name, axis) => [name, { axis, sign: 1 }]),
]);

/** The layouts that the player has set, by the gamepad's id, as far as they have been asked for. */
const layouts = /** @type {Map<string, Layout | undefined>} */ (new Map());
const keyOf = (/** @type {Gamepad} */ { id }) => `bestiary-gamepad ${id}`;

export const connected = () => (navigator.getGamepads?.() ?? []).filter((gamepad) => gamepad !== null);

/** @param {Gamepad} gamepad @returns {Layout | undefined} Nothing if its buttons are unknown. */
export function layoutOf(gamepad) {
  if (!layouts.has(gamepad.id)) {
    try {
      layouts.set(gamepad.id, JSON.parse(localStorage.getItem(keyOf(gamepad)) ?? "null"));
    } catch {
      layouts.set(gamepad.id, undefined);
    }
  }
  return layouts.get(gamepad.id) ?? (gamepad.mapping === "standard" ? STANDARD : undefined);
}

/** @param {Gamepad} gamepad @param {Layout} layout */
export function setLayout(gamepad, layout) {
  layouts.set(gamepad.id, layout);
  try {
    localStorage.setItem(keyOf(gamepad), JSON.stringify(layout));
  } catch {
    // Where the browser refuses storage, the layout lasts as long as the page.
  }
}

/** A hat's eight directions are spread from -1 to 1, and it rests beyond them. @param {number} value */
export const isRestingHat = (value) => Math.abs(value) > 1.1;

/** @param {Gamepad} gamepad @param {Input} input */
export function isPressed({ buttons, axes }, input) {
  if ("button" in input) return buttons[input.button]?.pressed ?? false;
  const value = axes[input.axis] ?? 0;
  if (isRestingHat(value)) return false;
  if ("sign" in input) return value * input.sign > 0.5;
  const eighths = (value + 1) * 3.5;
  // A diagonal presses both of its neighbours. Zero, which is no direction, is a hat not yet touched.
  return value !== 0 && [0, 1, 7].includes((Math.round(eighths) - input.hat + 8) % 8);
}

/** The gamepads whose buttons are known. @returns {Pad[]} */
export function read() {
  return connected().flatMap((gamepad) => {
    const layout = layoutOf(gamepad);
    if (!layout) return [];
    const buttons = BUTTONS.filter((name) => layout[name] && isPressed(gamepad, layout[name]));
    const sticks = AXES.map((name) => {
      const input = layout[name];
      return input && "sign" in input ? (gamepad.axes[input.axis] ?? 0) * input.sign : 0;
    });
    return [{ buttons, sticks }];
  });
}
