//! What the tool says about itself, and the defaults that it carries.

use std::path::Path;
use std::process::Command;

fn printed(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_bestiary-tools")).args(args).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_tells_its_version() {
    assert_eq!(printed(&["--version"]), format!("bestiary-tools {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_commands_help_has_an_example() {
    let help = printed(&["--help"]);
    let listed = help.split_once("Commands:\n").unwrap().1.lines();
    let commands: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"play"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = printed(&[command, "--help"]);
        assert!(help.contains(&format!("\n  bestiary-tools {command}")), "{help}");
    }
}

/// Copies, because a published package cannot reach outside its folder.
#[test]
fn the_default_linker_script_and_system_cnf_are_the_games_own() {
    let tools = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &str| bestiary_assets::text::read(tools.join(path)).unwrap();
    for (copy, original) in
        [("templates/linker.ld", "../linker.ld"), ("templates/SYSTEM.CNF", "../assets/SYSTEM.CNF")]
    {
        assert!(read(copy) == read(original), "copy {original} to {copy}, in tools/");
    }
}
