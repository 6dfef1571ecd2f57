//! Builds the disc, and plays it in the best way that this machine allows.

mod duckstation;
mod installed;
mod launch;
mod places;
mod retroarch;
mod saves;

use std::env;
use std::ffi::OsString;

use anyhow::{Context, Error, Result, anyhow};
use clap::Parser;

use self::installed::{DUCKSTATION, PCSX_REDUX, Program};
use crate::build::{self, Built};
use crate::{Region, cache, files, play, web};

/// The pad script that shows a project off, if it has one.
const TOUR: &str = "assets/tour.pad";

/// Builds the current project and plays it
#[derive(clap::Args, Clone, Debug)]
#[command(
    after_help = "It uses the first of: --emulator; DuckStation or PCSX-Redux, if installed or downloaded;
RetroArch, which it offers to install; a browser. A DuckStation with no BIOS is given OpenBIOS.
With no display it plays assets/tour.pad, or five seconds, into a GIF.

Examples:
  bestiary-tools run
  bestiary-tools run --region eu --emulator pcsx-redux"
)]
pub struct Args {
    #[command(flatten)]
    build: build::Args,
    /// duckstation, pcsx-redux, retroarch, or any command that takes a .cue
    #[arg(long, env = "EMULATOR", value_name = "COMMAND")]
    emulator: Option<String>,
}

/// Runs the `run` command.
pub fn run(args: Args) -> Result<()> {
    let built = build::run(args.build)?;
    let played = match args.emulator.as_deref().map(str::trim).filter(|it| !it.is_empty()) {
        Some(choice) => in_chosen_emulator(choice, &built),
        None if has_display() => in_a_window(&built),
        None => into_a_gif(&built),
    };
    played.with_context(|| format!("the disc is ready, in {}, but", built.cue.display()))
}

fn has_display() -> bool {
    matches!(env::consts::OS, "windows" | "macos")
        || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| cache::variable(name).is_some())
}

fn in_chosen_emulator(choice: &str, built: &Built) -> Result<()> {
    let program = Program::named(choice)?;
    if program.is("retroarch") {
        return launch::start_quietly(retroarch::command(Some(program), &built.cue)?);
    }
    if program.is("duckstation") {
        // The user's own command may give it another data folder than we think.
        if let Err(error) = duckstation::prepare(&program, region(built)?) {
            eprintln!("warning: DuckStation may not start: {error:#}");
        }
    }
    launch::start(program.playing(&built.cue))
}

/// Each way is tried only if none before it can be had.
fn in_a_window(built: &Built) -> Result<()> {
    for (name, known) in [("DuckStation", DUCKSTATION), ("PCSX-Redux", PCSX_REDUX)] {
        let ready = known.find().and_then(|found| match &found {
            Some(it) if it.is("duckstation") => {
                duckstation::prepare(it, region(built)?).map(|()| found)
            }
            _ => Ok(found),
        });
        match ready {
            Ok(Some(program)) => {
                return launch::start(program.playing(&built.cue)).map_err(or_else);
            }
            Ok(None) => {}
            Err(error) => eprintln!("{name} is passed over: {error:#}"),
        }
    }
    let no_retroarch = match retroarch::command(None, &built.cue) {
        Ok(command) => return launch::start_quietly(command).map_err(or_else),
        Err(error) => error,
    };
    eprintln!("RetroArch cannot be had ({no_retroarch:#}), so the disc plays in a browser");
    web::play(built).context(
        "there is no emulator. Install DuckStation (https://www.duckstation.org) or PCSX-Redux \
         (https://pcsx-redux.consoledev.net), or name one with EMULATOR. A browser would do too",
    )
}

fn or_else(error: Error) -> Error {
    anyhow!("{error:#}. EMULATOR names another: duckstation, pcsx-redux, retroarch or a command")
}

/// The disc's region, which is its program's.
fn region(built: &Built) -> Result<Region> {
    let exe = files::read(&built.exe)?;
    let header = String::from_utf8_lossy(&exe[..exe.len().min(2048)]);
    let named = [Region::Eu, Region::Jp].into_iter().find(|it| header.contains(it.area()));
    Ok(named.unwrap_or_default())
}

fn into_a_gif(built: &Built) -> Result<()> {
    #[derive(Parser)]
    struct Play {
        #[command(flatten)]
        args: play::Args,
    }
    let gif = built.cue.with_extension("gif");
    let tour = Some(built.project.join(TOUR)).filter(|tour| tour.exists());
    eprintln!("There is no display, so the disc plays into a GIF");
    let words = ["play".into(), "--gif".into(), gif.clone(), built.cue.clone()];
    play::run(Play::try_parse_from(words.into_iter().chain(tour).map(OsString::from))?.args)?;
    println!("{}", gif.display());
    Ok(())
}
