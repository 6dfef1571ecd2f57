//! How a save looks in the BIOS's card manager.

use super::directory::NAME_BYTES;
use super::sector::{SECTOR_BYTES, Sector};

const TITLE_CHARACTERS: usize = 32;
const TITLE_AT: usize = 0x04;
const PALETTE_AT: usize = 0x60;

/// A save's icon. `bestiary_assets::icon` makes one from a PNG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon {
    /// 15-bit colours, red lowest. 0000h is transparent and 8000h black.
    pub palette: [u16; 16],
    /// One to three pictures of 16 by 16, shown in turn. A byte is two pixels, the left one low.
    pub frames: &'static [[u8; 128]],
}

/// A game's file on the card: its name, title and icon.
#[derive(Clone, Copy, Debug)]
pub struct SaveFile {
    pub(super) name: &'static str,
    title: &'static str,
    pub(super) icon: &'static Icon,
}

impl SaveFile {
    /// Describes a file.
    ///
    /// `name` must be this game's alone. By custom it is `BA`, `BE` or `BI`, a product code such as
    /// `SLUS-99999`, and up to eight more characters. `title` is what the player sees, and is
    /// stored in Shift-JIS's full-width letters.
    ///
    /// # Panics
    /// Unless the name is 1 to 20 printable ASCII characters without `*` and `?`, the title is at
    /// most 32 of them without `"` and the backtick, and the icon has 1 to 3 frames.
    /// In a `const` or `static` that is a compile error.
    pub const fn new(name: &'static str, title: &'static str, icon: &'static Icon) -> Self {
        assert!(matches!(name.len(), 1..=NAME_BYTES), "a save's name has 1 to 20 characters");
        assert!(printable(name, *b"*?"), "a save's name is printable ASCII, without * or ?");
        assert!(title.len() <= TITLE_CHARACTERS, "a save's title has at most 32 characters");
        assert!(printable(title, *b"\"`"), "a save's title is printable ASCII, without \" or `");
        assert!(matches!(icon.frames.len(), 1..=3), "a save's icon has 1 to 3 frames");
        Self { name, title, icon }
    }

    /// The first sector of the file's block.
    pub(super) fn title_sector(&self) -> Sector {
        let mut sector = [0; SECTOR_BYTES];
        let (frames, blocks) = (self.icon.frames.len() as u8, 1);
        sector[..TITLE_AT].copy_from_slice(&[b'S', b'C', 0x10 + frames, blocks]);
        for (pair, ascii) in sector[TITLE_AT..].chunks_exact_mut(2).zip(self.title.bytes()) {
            pair.copy_from_slice(&full_width(ascii).to_be_bytes());
        }
        for (pair, colour) in sector[PALETTE_AT..].chunks_exact_mut(2).zip(self.icon.palette) {
            pair.copy_from_slice(&colour.to_le_bytes());
        }
        sector
    }
}

const fn printable(text: &str, except: [u8; 2]) -> bool {
    let mut rest = text.as_bytes();
    while let [byte, after @ ..] = rest {
        if !matches!(*byte, b' '..=b'~') || *byte == except[0] || *byte == except[1] {
            return false;
        }
        rest = after;
    }
    true
}

/// The Shift-JIS code of an ASCII character's full-width form.
fn full_width(ascii: u8) -> u16 {
    const MARKS: &[u8; 31] = b" !#$%&'()*+,-./:;<=>?@[\\]^_{|}~";
    const MARK_CODES: [u8; 31] = [
        0x40, 0x49, 0x94, 0x90, 0x93, 0x95, 0x66, 0x69, 0x6A, 0x96, 0x7B, 0x43, 0x7C, 0x44, 0x5E,
        0x46, 0x47, 0x83, 0x81, 0x84, 0x48, 0x97, 0x6D, 0x5F, 0x6E, 0x4F, 0x51, 0x6F, 0x62, 0x70,
        0x60,
    ];
    match ascii {
        b'0'..=b'9' => 0x824F + u16::from(ascii - b'0'),
        b'A'..=b'Z' => 0x8260 + u16::from(ascii - b'A'),
        b'a'..=b'z' => 0x8281 + u16::from(ascii - b'a'),
        _ => {
            let place = MARKS.iter().position(|&mark| mark == ascii);
            0x8100 + u16::from(MARK_CODES[place.unwrap_or(0)])
        }
    }
}
