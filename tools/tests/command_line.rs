//! What the tool says about itself.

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
