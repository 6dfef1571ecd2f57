//! What a file or folder may be called on the disc.

use anyhow::{Result, bail, ensure};

const MAX_LENGTH: usize = 31;

/// The name in upper case, or why it cannot be on a disc.
pub fn on_disc(name: &str) -> Result<String> {
    ensure!(!name.trim_matches('.').is_empty(), "\"{name}\" is not a name");
    ensure!(
        !name.contains(['/', '\\']),
        "the name \"{name}\" cannot be a path: use `source` for where it comes from, and <dir> for where it goes"
    );
    let is_illegal = |c: &char| !(' '..='~').contains(c) || ";:*?\"<>|".contains(*c);
    if let Some(illegal) = name.chars().find(is_illegal) {
        bail!(
            "the name \"{name}\" has the illegal character {illegal:?}: give a `name` of A-Z, 0-9 and _"
        );
    }
    ensure!(
        name.len() <= MAX_LENGTH,
        "the name \"{name}\" is longer than the limit of {MAX_LENGTH} characters"
    );
    Ok(name.to_ascii_uppercase())
}

/// Whether an upper-case name is of the 8.3 kind that the BIOS is made for.
pub fn suits_the_bios(name: &str) -> bool {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let is_plain = |part: &str| part.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_');
    stem.len() <= 8 && extension.len() <= 3 && is_plain(stem) && is_plain(extension)
}
