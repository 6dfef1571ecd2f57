//! Runs an emulator, and tells a game that was played from one that never started.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// Less than a BIOS takes to load a disc. DuckStation exits with 0 when it cannot boot one.
const AT_ONCE: Duration = Duration::from_secs(3);

/// These hand the disc to another program, and are then done.
const OPENERS: [&str; 3] = ["open", "xdg-open", "gio"];

/// Runs `emulator` to its end, showing what it prints.
pub fn start(mut emulator: Command) -> Result<()> {
    if let Some(fault) = fault_of(&mut emulator)? {
        bail!("{fault}. Anything that it printed is above");
    }
    Ok(())
}

/// RetroArch and its libraries complain even when all is well, so they are heard only on failure.
pub fn start_quietly(mut emulator: Command) -> Result<()> {
    let mut log = tempfile::tempfile()?;
    emulator.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let Some(fault) = fault_of(&mut emulator)? else { return Ok(()) };
    let mut printed = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut printed)?;
    eprint!("{}", String::from_utf8_lossy(&printed));
    bail!("{fault}. Anything that it printed is above")
}

fn fault_of(emulator: &mut Command) -> Result<Option<String>> {
    let program = Path::new(emulator.get_program()).to_owned();
    let name = program.display();
    eprintln!("{:>12} {name}", "Starting");
    let start = Instant::now();
    let status = emulator.status().with_context(|| format!("cannot run {name}"))?;
    let is_opener = OPENERS.iter().any(|opener| program.ends_with(opener));
    Ok(if start.elapsed() < AT_ONCE && !is_opener {
        Some(format!("{name} exited at once ({status})"))
    } else {
        (!status.success()).then(|| format!("{name} failed ({status})"))
    })
}
