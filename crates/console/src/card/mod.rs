//! The memory card: one small save in one block, written so that no accident loses it.
//!
//! The driver never waits, never formats, and never writes to another game's blocks. Cut off at
//! any moment, it leaves the old save or the new one.
//!
//! ```
//! use bestiary_console::card::{Card, Icon, Outcome, SaveFile};
//! use bestiary_console::port::{Port, Socket};
//!
//! static ICON: Icon = Icon { palette: [0x7FFF; 16], frames: &[[0; 128]] };
//! static FILE: SaveFile = SaveFile::new("BASLUS-99999MYGAME", "My Game: best score", &ICON);
//!
//! let mut card = Card::new(Socket::First, &FILE);
//! card.load();
//!
//! fn each_frame(card: &mut Card, port: &mut impl Port, best_score: &mut u32) {
//!     if card.poll(port) == Some(Outcome::Loaded) {
//!         *best_score = card.payload().try_into().map_or(0, u32::from_le_bytes);
//!     }
//! }
//! ```

mod directory;
mod driver;
mod file;
mod plan;
mod record;
mod sector;

pub use driver::Card;
pub use file::{Icon, SaveFile};

/// The most bytes that a save holds.
pub const MAX_PAYLOAD: usize = 240;

/// How a load or a save ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// [`Card::payload`] has the save.
    Loaded,
    /// A load found a good card without this game's file.
    NothingSaved,
    /// The save is on the card, and was read back.
    Saved,
    /// No card answers.
    NoCard,
    /// The card has never been formatted. It is left alone.
    Unformatted,
    /// A save found no free block.
    Full,
    /// The card's directory is unreadable, or the file is of a later layout, or it is damaged in a
    /// block that may be another's. The card is left alone.
    Corrupt,
    /// A load found the file with neither copy whole. A save will replace it.
    Damaged,
    /// The card was changed during the job, or a save found another save than the one last loaded
    /// or written. Load, then save again.
    Swapped,
    /// The card would not keep what was written. Any earlier save is still there.
    WriteFailed,
}
