//! Pad scripts: what a player does, frame by frame, in words.
//!
//! ```
//! use bestiary_tools::emulator::Button;
//! use bestiary_tools::script::Script;
//!
//! let script = Script::parse("hold left for 30; press cross", "example")?;
//! assert_eq!(script.frames().filter(|[pad, _]| pad.holds(Button::Left)).count(), 30);
//! # anyhow::Ok(())
//! ```

mod parse;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::emulator::{Device, Pad, Socket};

/// A checked pad script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    commands: Vec<Command>,
    length: u32,
}

/// What a player of a script does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// Run one frame with the two pads held like this.
    Frame([Pad; 2]),
    /// Run, with the pads held like this, until the disc's program has started.
    Boot([Pad; 2]),
    /// Change what is in a socket.
    Plug(Socket, Device),
    /// Save the picture in this file.
    Shot(&'a Path),
    /// Start recording.
    Record,
    /// Stop recording.
    Stop,
}

/// The few things that the script's words come down to.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Command {
    Wait(u32),
    Boot,
    Hold(Socket, u16),
    Release(Socket, u16),
    LeftStick(Socket, [i8; 2]),
    RightStick(Socket, [i8; 2]),
    Plug(Socket, Device),
    Shot(PathBuf),
    Record,
    Stop,
    Repeat(u32),
    End,
}

impl Script {
    /// Reads a script file. An error gives the file, the line and the cause.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&bestiary_assets::text::read(path)?, &path.display().to_string())
    }

    /// Parses a script, which errors call `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        parse::parse(text, name)
    }

    /// How many frames it lasts, not counting the wait for `boot`.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Everything that it does, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let pads = Default::default();
        Steps { commands: &self.commands, next: 0, waiting: 0, loops: Vec::new(), pads }
    }

    /// The two pads on each frame.
    pub fn frames(&self) -> impl Iterator<Item = [Pad; 2]> {
        self.steps().filter_map(|step| if let Step::Frame(pads) = step { Some(pads) } else { None })
    }

    /// Whether it says itself when to record.
    pub(crate) fn records(&self) -> bool {
        self.commands.contains(&Command::Record)
    }
}

struct Steps<'a> {
    commands: &'a [Command],
    next: usize,
    /// Frames left of the current wait.
    waiting: u32,
    /// For each open `repeat`: its first command, and the rounds left.
    loops: Vec<(usize, u32)>,
    pads: [Pad; 2],
}

impl<'a> Iterator for Steps<'a> {
    type Item = Step<'a>;

    fn next(&mut self) -> Option<Step<'a>> {
        while self.waiting == 0 {
            let command = self.commands.get(self.next)?;
            self.next += 1;
            match *command {
                Command::Wait(frames) => self.waiting = frames,
                Command::Boot => return Some(Step::Boot(self.pads)),
                Command::Hold(socket, buttons) => self.pads[socket as usize].buttons |= buttons,
                Command::Release(socket, buttons) => self.pads[socket as usize].buttons &= !buttons,
                Command::LeftStick(socket, to) => self.pads[socket as usize].left_stick = to,
                Command::RightStick(socket, to) => self.pads[socket as usize].right_stick = to,
                Command::Plug(socket, device) => {
                    self.pads[socket as usize] = Pad::default();
                    return Some(Step::Plug(socket, device));
                }
                Command::Shot(ref path) => return Some(Step::Shot(path)),
                Command::Record => return Some(Step::Record),
                Command::Stop => return Some(Step::Stop),
                Command::Repeat(rounds) => self.loops.push((self.next, rounds)),
                Command::End => {
                    if let Some((first, rounds @ 2..)) = self.loops.pop() {
                        self.loops.push((first, rounds - 1));
                        self.next = first;
                    }
                }
            }
        }
        self.waiting -= 1;
        Some(Step::Frame(self.pads))
    }
}
