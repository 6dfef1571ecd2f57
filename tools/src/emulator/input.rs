//! What is plugged into the console, and what the player does with it.

use clap::ValueEnum;

/// One of the console's two sockets for pads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Socket {
    /// The left one.
    First,
    /// The right one.
    Second,
}

/// What a socket holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
#[non_exhaustive]
pub enum Device {
    /// Nothing.
    None,
    /// The first pad, without sticks or motors.
    #[default]
    Digital,
    /// A DualShock as it powers up: digital until the game configures it.
    DualShock,
    /// A DualShock whose Analog light is on.
    #[value(alias = "analogue")]
    Analog,
    /// A mouse, lying still.
    Mouse,
}

/// A pad's button. Its value is its bit in [`Pad::buttons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[allow(missing_docs)]
pub enum Button {
    Select,
    L3,
    R3,
    Start,
    Up,
    Right,
    Down,
    Left,
    L2,
    R2,
    L1,
    R1,
    Triangle,
    Circle,
    Cross,
    Square,
}

/// The state of a pad. The default is untouched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    /// A bit for each [`Button`] that is held, in the order in which a pad sends them.
    pub buttons: u16,
    /// Right and down from the centre. The pad sends each value plus 128.
    pub left_stick: [i8; 2],
    /// Likewise.
    pub right_stick: [i8; 2],
}

impl Pad {
    /// A pad with just these buttons held.
    pub fn holding(buttons: &[Button]) -> Self {
        let buttons = buttons.iter().fold(0, |held, &button| held | 1 << button as u16);
        Self { buttons, ..Self::default() }
    }

    /// Whether `button` is held.
    pub fn holds(self, button: Button) -> bool {
        self.buttons >> button as u16 & 1 != 0
    }
}

/// What a DualShock's motors are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rumble {
    /// Whether the small motor runs.
    pub small: bool,
    /// The large motor's strength.
    pub large: u8,
}
