//! Pad readings turned into what the players mean.

use bestiary_brains::{Fixed, Vec2};
use bestiary_console::pad::{Buttons, Pad, Stick};

/// One player's wishes for one tick or frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    held: Buttons,
    pressed: Buttons,
    /// The D-pad or the left stick: -1 to 1 on each axis.
    pub motion: Vec2,
    /// The right stick, likewise.
    pub aim: Vec2,
}

impl Input {
    pub const NONE: Self =
        Self { held: Buttons::NONE, pressed: Buttons::NONE, motion: Vec2::ZERO, aim: Vec2::ZERO };

    /// Whether the button is down, or was tapped too briefly for that to be seen.
    pub fn is_held(&self, button: Buttons) -> bool {
        (self.held | self.pressed).intersects(button)
    }

    /// Whether the button has just gone down. Each press is seen once.
    pub fn is_pressed(&self, button: Buttons) -> bool {
        self.pressed.intersects(button)
    }

    /// -1 if `back` was pressed, 1 if `forward` was, and 0 for neither or both.
    pub fn choice(&self, back: Buttons, forward: Buttons) -> i32 {
        i32::from(self.is_pressed(forward)) - i32::from(self.is_pressed(back))
    }

    /// The same input on a later tick of the same frame.
    pub fn continued(self) -> Self {
        Self { pressed: Buttons::NONE, ..self }
    }

    /// This input, with any presses of an earlier one that nothing has seen yet.
    pub fn after(self, earlier: Self) -> Self {
        Self { pressed: self.pressed | earlier.pressed, ..self }
    }

    /// These buttons alone, and no movement.
    pub fn only(self, buttons: Buttons) -> Self {
        Self { held: self.held & buttons, pressed: self.pressed & buttons, ..Self::default() }
    }

    /// Two pads as one, so that either can drive.
    pub fn merged([first, second]: [Self; 2]) -> Self {
        let either = |a: Vec2, b: Vec2| if a == Vec2::ZERO { b } else { a };
        Self {
            held: first.held | second.held,
            pressed: first.pressed | second.pressed,
            motion: either(first.motion, second.motion),
            aim: either(first.aim, second.aim),
        }
    }
}

/// Where the shoulder buttons ask to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// So many places along this chapter.
    Page(i32),
    /// So many chapters on.
    Chapter(i32),
}

impl Turn {
    pub fn of(input: &Input) -> Option<Self> {
        match (input.choice(Buttons::L2, Buttons::R2), input.choice(Buttons::L1, Buttons::R1)) {
            (0, 0) => None,
            (0, step) => Some(Self::Page(step)),
            (step, _) => Some(Self::Chapter(step)),
        }
    }
}

/// Both sockets. Presses are kept until they are taken, so a slow frame loses none.
#[derive(Default)]
pub struct Controls {
    inputs: [Input; 2],
    connected: [bool; 2],
    /// The socket whose pad was last used, or at first the one in which a pad was found.
    in_hand: Option<usize>,
}

impl Controls {
    pub fn sense(&mut self, pads: [Pad; 2]) {
        for (input, pad) in self.inputs.iter_mut().zip(pads) {
            input.pressed |= pad.buttons & !input.held;
            input.held = pad.buttons;
            let axis = |back, forward| {
                i32::from(pad.buttons.contains(forward)) - i32::from(pad.buttons.contains(back))
            };
            input.motion =
                match (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN)) {
                    (0, 0) => tilt(pad.left_stick),
                    (x, y) => Vec2::whole(x, y),
                };
            input.aim = tilt(pad.right_stick);
        }
        self.connected = [pads[0].connected, pads[1].connected];
        let is_used = |input: &Input| !input.held.is_empty() || input.motion != Vec2::ZERO;
        let found = || self.connected.iter().position(|&is_connected| is_connected);
        self.in_hand = self.inputs.iter().position(is_used).or(self.in_hand).or_else(found);
    }

    /// Each socket's input since the last call.
    pub fn take(&mut self) -> [Input; 2] {
        let inputs = self.inputs;
        self.inputs = inputs.map(Input::continued);
        inputs
    }

    /// Whether the pad in the player's hand has been pulled out, whatever is in the other socket.
    pub fn is_pulled(&self) -> bool {
        self.in_hand.is_some_and(|socket| !self.connected[socket])
    }

    pub fn connected(&self) -> [bool; 2] {
        self.connected
    }
}

/// The nearest of the eight ways to where a stick points: -1, 0 or 1 on each axis.
pub fn eighth(tilt: Vec2) -> Option<(i32, i32)> {
    // The lesser axis counts only once it is half the greater.
    let (x, y) = (tilt.x.to_bits(), tilt.y.to_bits());
    let sign = |own: i32, other: i32| if 2 * own.abs() >= other.abs() { own.signum() } else { 0 };
    (tilt != Vec2::ZERO).then(|| (sign(x, y), sign(y, x)))
}

fn tilt(stick: Stick) -> Vec2 {
    let axis = |value: i8| Fixed::from_bits(i32::from(value) * Fixed::ONE.to_bits() / 127);
    Vec2::new(axis(stick.x), axis(stick.y))
}

/// Moves a menu's cursor: once on a press, and then repeatedly while the direction is held.
#[derive(Default)]
pub struct Repeater {
    direction: (i32, i32),
    frames: u32,
}

impl Repeater {
    pub const IDLE: Self = Self { direction: (0, 0), frames: 0 };
    const DELAY: u32 = 16;
    const FAST_AFTER: u32 = 60;

    /// This frame's step, on one axis at most.
    pub fn step(&mut self, input: &Input) -> (i32, i32) {
        let tapped =
            (input.choice(Buttons::LEFT, Buttons::RIGHT), input.choice(Buttons::UP, Buttons::DOWN));
        let (x, y) = if tapped == (0, 0) { input.motion.round() } else { tapped };
        let direction = if y == 0 { (x, 0) } else { (0, y) };
        let is_new = direction != self.direction || tapped != (0, 0);
        self.frames = if is_new { 0 } else { self.frames.saturating_add(1) };
        self.direction = direction;
        let interval = if y == 0 && self.frames >= Self::FAST_AFTER { 2 } else { 5 };
        let is_due =
            self.frames == 0 || (self.frames >= Self::DELAY && self.frames % interval == 0);
        if is_due { direction } else { (0, 0) }
    }
}
