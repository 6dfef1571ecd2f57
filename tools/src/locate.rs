//! From an address on the crash screen to a line of source.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::elf::{self, Elf};
use crate::files;

type Lines<'a> = addr2line::Context<EndianSlice<'a, LittleEndian>>;

/// Names the function and source line of addresses, such as a crash screen's
#[derive(clap::Args, Clone, Debug)]
#[command(after_help = "Example:
  bestiary-tools where dist/game.elf 80012A4C 800103F0")]
#[group(skip)]
pub struct Args {
    /// The .elf file from the same build as the disc
    elf: PathBuf,
    /// Addresses, in hexadecimal
    #[arg(required = true, value_name = "ADDRESS", value_parser = hexadecimal)]
    addresses: Vec<u32>,
}

fn hexadecimal(text: &str) -> Result<u32> {
    let digits = text.trim_start_matches("0x").trim_start_matches("0X");
    u32::from_str_radix(digits, 16).ok().context("expected up to eight hexadecimal digits")
}

/// Runs the `where` command.
pub fn run(args: Args) -> Result<()> {
    print!("{}", describe(&args.elf, &args.addresses)?);
    Ok(())
}

/// For each address its function and line, then those of the calls that it was inlined into.
pub fn describe(path: &Path, addresses: &[u32]) -> Result<String> {
    let bytes = files::read(path)?;
    describe_in(&bytes, addresses).with_context(|| path.display().to_string())
}

fn describe_in(bytes: &[u8], addresses: &[u32]) -> Result<String> {
    let elf = elf::parse(bytes)?;
    ensure!(elf.section_by_name(".debug_line").is_some(), "has no line tables: it was stripped");
    let section = |id: SectionId| {
        let data = elf.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
        data.map(|data| EndianSlice::new(data, LittleEndian))
    };
    let lines = Lines::from_dwarf(Dwarf::load(section)?)?;
    let mut text = String::new();
    for &address in addresses {
        for (depth, place) in places(&elf, &lines, address.into())?.iter().enumerate() {
            match depth {
                0 => writeln!(text, "{address:08X}  {place}")?,
                _ => writeln!(text, "{:8}  inlined in {place}", "")?,
            }
        }
    }
    Ok(text)
}

fn places(elf: &Elf, lines: &Lines, address: u64) -> Result<Vec<String>> {
    let holds = |start: u64, size: u64| (start..start + size).contains(&address);
    // The line tables also list, from address 0 up, the code that the linker dropped.
    if !elf.section_by_name(".text").is_some_and(|text| holds(text.address(), text.size())) {
        return Ok(vec!["not in this program's code".to_owned()]);
    }
    // Line tables alone do not name the outermost function in full, and its symbol does.
    let symbol = elf
        .symbols()
        .find(|symbol| symbol.kind() == SymbolKind::Text && holds(symbol.address(), symbol.size()));
    let name = symbol.map_or(Ok("assembly"), |symbol| symbol.name())?;
    let outermost = addr2line::demangle_auto(name.into(), None);

    let mut places = Vec::new();
    let mut frames = lines.find_frames(address).skip_all_loads()?;
    let mut next = frames.next()?;
    while let Some(frame) = next {
        next = frames.next()?;
        let function = match &frame.function {
            Some(inlined) if next.is_some() => inlined.demangle()?,
            _ => outermost.clone(),
        };
        let (file, line) = frame.location.map_or((None, None), |it| (it.file, it.line));
        // Code that several lines share has none.
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        places.push(format!("{function} at {}{line}", file.unwrap_or("?")));
    }
    if places.is_empty() {
        places.push(format!("{outermost}, which has no line table"));
    }
    Ok(places)
}
