//! One zip for players: the disc for each region, the bare program, a BIOS and the licences.

pub(crate) mod bundle;
pub(crate) mod licences;

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use self::bundle::Bundle;
use self::licences::Package;
use crate::build::{self, Built};
use crate::emulator::install;
use crate::outputs::{Kind, Outputs};
use crate::{Region, files};

/// Six minutes. Early PS2s can overshoot when they seek on a CD-R that holds less.
const DISC_SECTORS: u32 = 27_000;

/// Builds the current project into a zip for players
#[derive(clap::Args, Clone, Debug, Default)]
#[command(
    after_help = "Whatever is in the project's `release` folder, such as a guide, goes in too.

Example:
  bestiary-tools release"
)]
#[group(skip)]
#[non_exhaustive]
pub struct Args {
    /// Look for the project from this folder up [default: the current one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Where to write NAME-VERSION.zip [default: dist, in the project]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// Runs the `release` command, and returns the zip's path.
pub fn run(args: Args) -> Result<PathBuf> {
    let (bios, bios_licence) = install::openbios().context("cannot download OpenBIOS")?;
    let scratch = tempfile::tempdir()?;
    let mut bundle = Bundle::default();
    let mut add_disc = |region, folder: &str| -> Result<Built> {
        let built = build::run(build::Args {
            project: args.project.clone(),
            region: Some(region),
            out: Some(scratch.path().join(folder)),
            pad: Some(DISC_SECTORS),
            ..Default::default()
        })?;
        bundle.add_file(folder, &built.cue)?;
        bundle.add_file(folder, &built.bin)?;
        Ok(built)
    };
    add_disc(Region::Eu, "eu/")?;
    add_disc(Region::Jp, "jp/")?;
    let built = add_disc(Region::Us, "us/")?;
    bundle.add_file("", &built.exe)?;
    bundle.add_file("", &bios)?;
    bundle.add("licences/openbios.txt", files::read(&bios_licence)?);

    let package = Package::read(&built.project)?;
    package.add_licences(&mut bundle)?;
    let own = built.project.join("release");
    if own.is_dir() {
        bundle.add_folder("", &own)?;
    }
    bundle.add("SHA256SUMS", bundle.checksums());

    let top = format!("{}-{}", bundle::name(&built.cue.with_extension("")), package.version());
    let out = args.out.map_or(Ok(built.project.join("dist")), path::absolute)?;
    let zip = out.join(format!("{top}.zip"));
    Outputs::default().claim(&zip, Kind::Zip)?;
    files::replace(&zip, &bundle.zip(&top)?)?;
    eprintln!("{:>12} {}", "Wrote", zip.display());
    Ok(zip)
}
