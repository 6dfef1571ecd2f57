//! The command line: each command is a module with an `Args` and a `run`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Builds, masters, checks and plays PlayStation 1 discs.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

// One line a command, such as `Disc(bestiary_tools::disc::Args),`.
#[derive(Subcommand)]
enum Command {}

fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}

fn main() -> ExitCode {
    match Cli::parse().command.map_or(Ok(()), run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
