//! The symbols of a linked program, by which a test or a benchmark finds its data in RAM.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile32;
use object::{Architecture, LittleEndian, Object, ObjectSymbol};

use crate::files;

pub(crate) type Elf<'a> = ElfFile32<'a, LittleEndian>;

/// The address of the symbol `name` in the ELF file at `path`.
///
/// A static keeps its plain name if it is marked `#[unsafe(no_mangle)]`.
pub fn symbol(path: impl AsRef<Path>, name: &str) -> Result<u32> {
    let path = path.as_ref();
    let bytes = files::read(path)?;
    let elf = parse(&bytes).with_context(|| path.display().to_string())?;
    address(&elf, name).with_context(|| format!("{} has no symbol `{name}`", path.display()))
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Elf<'_>> {
    let elf = Elf::parse(bytes).context("not a 32-bit little-endian ELF file")?;
    ensure!(elf.architecture() == Architecture::Mips, "not a MIPS program");
    Ok(elf)
}

pub(crate) fn address(elf: &Elf, name: &str) -> Option<u32> {
    let symbol = elf.symbol_by_name(name).filter(|symbol| !symbol.is_undefined())?;
    Some(symbol.address() as u32)
}
