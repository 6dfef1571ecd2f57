//! Emulators with windows are stood in for by a script that prints and logs how it was started.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::play::watch;
use crate::project::{Project, fails, succeeds};

fn stand_in(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, "#!/bin/sh\necho \"$@\"\necho \"$@\" > \"$0.log\"\n").unwrap();
    succeeds(Command::new("chmod").arg("+x").arg(path));
}

/// `run` on a desktop whose only programs are in `folder`, besides what it takes to build.
fn on_a_desktop(project: &Project, folder: &Path) -> Command {
    let path = env::var_os("PATH").unwrap();
    if let Some(rustup) = env::split_paths(&path).map(|it| it.join("rustup")).find(|it| it.exists())
    {
        let _ = symlink(rustup, folder.join("rustup"));
    }
    let mut run = project.tool(&["run"]);
    run.env("PATH", folder).env("DISPLAY", ":none").env("XDG_DATA_HOME", folder);
    run
}

#[test]
fn duckstation_comes_before_pcsx_redux_and_a_choice_before_both() {
    let (project, folder) = (Project::shared(), tempfile::tempdir().unwrap());
    let cue = project.dist("cue").display().to_string();
    let run = |choice| succeeds(on_a_desktop(&project, folder.path()).env("EMULATOR", choice));

    stand_in(&folder.path().join("PCSX-Redux.app/Contents/MacOS/PCSX-Redux"));
    assert_eq!(run(""), format!("-stdout -run -iso {cue}\n"));
    stand_in(&folder.path().join("DuckStation-x64.AppImage"));
    assert_eq!(run(""), format!("-batch -fastboot -- {cue}\n"));
    assert_eq!(run("pcsx-redux"), format!("-stdout -run -iso {cue}\n"));
    stand_in(&folder.path().join("my emulator"));
    assert_eq!(run("\"my emulator\" --full"), format!("--full {cue}\n"));
}

#[test]
fn retroarch_gets_the_core_a_bios_and_keys_for_the_lower_shoulder_buttons() {
    // While the system's installer is still on the path.
    crate::project::running();
    let (project, folder) = (Project::shared(), tempfile::tempdir().unwrap());
    stand_in(&folder.path().join("retroarch"));
    let printed = succeeds(&mut on_a_desktop(&project, folder.path()));
    assert!(printed.contains("L2, R2   1, 2"), "{printed}");
    let arguments = fs::read_to_string(folder.path().join("retroarch.log")).unwrap();
    assert!(arguments.contains("--libretro"), "{arguments}");
    let config = arguments.split_once("--config ").unwrap().1.split_once(" --").unwrap().0;
    assert!(fs::read_to_string(config).unwrap().contains("input_player1_r2 = \"num2\""));
    assert!(Path::new(config).with_file_name("scph5501.bin").exists());
}

#[test]
fn with_no_emulator_and_no_apt_it_says_what_to_install_and_where_the_disc_is() {
    let (project, folder) = (Project::shared(), tempfile::tempdir().unwrap());
    fails(&mut on_a_desktop(&project, folder.path()), &["DuckStation", "dist/witness.cue"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_tour_plays_into_a_gif() {
    let project = Project::shared();
    project.write("assets/tour.pad", "boot; wait 30");
    let printed =
        succeeds(project.tool(&["run"]).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert_eq!(Path::new(printed.trim()), project.dist("gif"));
    assert!((50..=51).contains(&watch(&project.dist("gif")).0));
}
