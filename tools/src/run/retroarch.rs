//! RetroArch with Beetle PSX and OpenBIOS, under a configuration that leaves the user's own alone.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::installed::{self, Program};
use super::saves;
use crate::emulator::install;
use crate::{apt, cache, files};

/// RetroArch's name for each button, and its key.
const KEYS: [(&str, &str); 14] = [
    ("up", "up"),
    ("down", "down"),
    ("left", "left"),
    ("right", "right"),
    ("b", "z"),
    ("a", "x"),
    ("y", "a"),
    ("x", "s"),
    ("l", "q"),
    ("r", "w"),
    ("l2", "num1"),
    ("r2", "num2"),
    ("start", "enter"),
    ("select", "rshift"),
];

const KEYS_IN_WORDS: &str = "
    D-pad   Arrows        Cross     Z        L1, R1   Q, W
    Start   Enter         Circle    X        L2, R2   1, 2
    Select  Right Shift   Square    A
    Quit    Escape        Triangle  S        Full screen  F
";

const SETTINGS: [(&str, &str); 14] = [
    ("config_save_on_exit", "false"),
    ("history_list_enable", "false"),
    ("ui_companion_start_on_boot", "false"),
    ("desktop_menu_enable", "false"),
    // The one menu that needs no files of its own.
    ("menu_driver", "rgui"),
    ("menu_show_load_content_animation", "false"),
    ("quit_press_twice", "false"),
    ("pause_nonactive", "false"),
    ("video_smooth", "false"),
    ("video_scale", "3"),
    // Without a sound card or vertical sync, nothing else holds the console to its own speed.
    ("vrr_runloop_enable", "true"),
    // Keys beside the pad's, which would slow the game down, stop it or reset it.
    ("input_hold_slowmotion", "nul"),
    ("input_rewind", "nul"),
    ("input_reset", "nul"),
];

/// RetroArch, installed if need be.
pub fn program() -> Result<Program> {
    if let Some(program) = installed::retroarch() {
        return Ok(program);
    }
    apt::install(&["retroarch"]).context("cannot install retroarch")?;
    installed::retroarch().context("retroarch was installed, but is not on the PATH")
}

/// The command that plays `cue`. It installs what is missing, and prints the keys.
pub fn command(chosen: Option<Program>, cue: &Path) -> Result<Command> {
    let mut command = chosen.map_or_else(program, Ok)?.command();
    let core = install::core()?;
    let folder = cache::folder()?.join("retroarch");
    files::create_folder(&folder)?;
    install::place_bios(&install::read_bios(&install::bios()?)?, &folder)?;

    let mut config = String::new();
    for (name, value) in SETTINGS {
        writeln!(config, "{name} = \"{value}\"")?;
    }
    for (button, key) in KEYS {
        writeln!(config, "input_player1_{button} = \"{key}\"")?;
    }
    let saves = saves::folder(&folder)?;
    for (name, folder) in
        [("system", &folder), ("rgui_config", &folder), ("savefile", &saves), ("savestate", &saves)]
    {
        writeln!(config, "{name}_directory = \"{}\"", folder.display())?;
    }
    let config_file = folder.join("retroarch.cfg");
    files::write(&config_file, config)?;

    println!("{KEYS_IN_WORDS}");
    // A DualShock in the first port, for a gamepad's sticks and motors.
    command.arg("--config").arg(config_file).args(["--device=1:517", "--libretro"]).arg(core);
    command.arg(cue);
    Ok(command)
}
