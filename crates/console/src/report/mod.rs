//! What a crash says, and how it looks. `hw::crash` gathers the facts and owns the hardware.

mod font;
pub mod page;
pub mod unwind;

use core::fmt::{self, Arguments, Display};
use core::panic::Location;

/// Why the game stopped.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Panic {
        message: &'a dyn Display,
        source: Option<&'a Location<'a>>,
    },
    /// With the CPU's registers CAUSE and BadVaddr, and the return address.
    Exception {
        cause: u32,
        accessed: u32,
        link: u32,
    },
    /// A check on the stack failed.
    Overflow,
}

/// The state of the stack, which outranks the cause: after an overflow anything can go wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stack {
    Sound,
    Overflowed,
    /// The stack pointer is nowhere near the stack.
    Wild,
}

pub struct Report<'a> {
    /// The game's name and version.
    pub game: &'a str,
    pub cause: Cause<'a>,
    pub stack: Stack,
    pub stack_pointer: u32,
    /// The instruction at fault, then the calls that led there as far as they are known.
    pub addresses: &'a [u32],
}

/// The role of a piece of a report's text.
#[derive(Clone, Copy)]
pub enum Part {
    Game,
    Heading,
    Message,
    Field(&'static str),
}

/// The heading and the explanation for the code in the CAUSE register.
fn exception(cause: u32) -> (&'static str, &'static str) {
    match cause >> 2 & 31 {
        0 => ("Interrupt", "Interrupts were turned on; nothing handles them."),
        4 => ("Misaligned load", "The CPU read from or jumped to an address that is not aligned."),
        5 => ("Misaligned store", "The CPU wrote to an address that is not aligned."),
        6 => ("Bus error", "The CPU jumped to an address where there is no memory."),
        7 => ("Bus error", "The CPU read or wrote an address where there is no memory."),
        8 => ("System call", "The BIOS's system calls are not available."),
        9 => ("Breakpoint", "The CPU met a break instruction."),
        10 => ("Illegal instruction", "The CPU met a word that is no instruction."),
        11 => ("Illegal instruction", "The CPU has no such coprocessor, or it is off."),
        12 => ("Arithmetic overflow", "A trapping addition or subtraction overflowed."),
        _ => ("CPU exception", "The CPU gave a code that it should not have."),
    }
}

impl Report<'_> {
    /// Gives the text piece by piece, in reading order.
    pub fn parts(&self, give: &mut dyn FnMut(Part, Arguments)) {
        let (name, message): (_, &dyn Display) = match self.cause {
            Cause::Panic { message, .. } => ("Panic", message),
            Cause::Exception { cause, .. } => (exception(cause).0, &exception(cause).1),
            Cause::Overflow => ("Stack overflow", &"The game has used up its stack."),
        };
        let heading = match self.stack {
            Stack::Sound => name,
            Stack::Overflowed => "Stack overflow",
            Stack::Wild => "Wild stack pointer",
        };
        give(Part::Game, format_args!("{}", self.game));
        give(Part::Heading, format_args!("{heading}"));
        give(Part::Message, format_args!("{message}"));
        if let Cause::Panic { source: Some(source), .. } = self.cause {
            give(Part::Field("Source"), format_args!("{source}"));
        }
        let mut field = |label, words: &[u32]| {
            if !words.is_empty() {
                give(Part::Field(label), format_args!("{}", Words(words)));
            }
        };
        let (address, callers) = self.addresses.split_at(self.addresses.len().min(1));
        field("Address", address);
        field("Called from", callers);
        if let Cause::Exception { cause, accessed, link } = self.cause {
            field("Returns to", &[link]);
            // Other exceptions, and some emulators, leave an old value in that register.
            if matches!(cause >> 2 & 31, 4 | 5) && accessed % 4 != 0 {
                field("Accessed", &[accessed]);
            }
        }
        field("Stack", &[self.stack_pointer]);
    }
}

impl Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut result = Ok(());
        self.parts(&mut |part, text| {
            result = result.and(match part {
                Part::Game => write!(out, "{text} has crashed: "),
                Part::Heading | Part::Message => writeln!(out, "{text}"),
                Part::Field(label) => writeln!(out, "{label}: {text}"),
            });
        });
        result
    }
}

struct Words<'a>(&'a [u32]);

impl Display for Words<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut words = self.0.iter().enumerate();
        words.try_for_each(|(at, word)| write!(out, "{}{word:08X}", if at > 0 { " " } else { "" }))
    }
}

#[cfg(test)]
mod tests;
