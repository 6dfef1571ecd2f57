//! A static site that plays the disc: the project's own page, with an emulator and the disc.

mod emulator;
mod server;

use std::path::PathBuf;
use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result, ensure};

pub use self::server::serve;
use crate::build::{self, Built};
use crate::files;
use crate::release::bundle::{self, Bundle};
use crate::release::licences::Package;

/// The folder of a project's page.
const PAGE: &str = "web/site";

/// Builds the current project into a site that plays it in a browser
#[derive(clap::Args, Clone, Debug, Default)]
#[command(after_help = "The page is the project's own, in web/site.

Examples:
  bestiary-tools web
  bestiary-tools web --open")]
#[group(skip)]
#[non_exhaustive]
pub struct Args {
    /// Look for the project from this folder up [default: the current one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Where to write the folder `web`, which is replaced [default: dist, in the project]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Then serve the site on localhost, and open it in the browser
    #[arg(long)]
    pub open: bool,
}

/// Runs the `web` command, and returns the site's folder.
pub fn run(args: Args) -> Result<PathBuf> {
    let Args { project, out, open } = args;
    let built = build::run(build::Args { project, out, ..Default::default() })?;
    if open {
        play(&built)?;
    }
    write_site(&built)
}

/// Writes the site beside the disc, and shows it until the user interrupts.
pub(crate) fn play(built: &Built) -> Result<()> {
    let address = serve(&write_site(built)?)?;
    println!("Playing at {address} until you press Ctrl+C");
    let opener = match env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    if Command::new(opener).arg(&address).status().is_err() {
        eprintln!("There is no {opener}: open that address in a browser");
    }
    loop {
        thread::park();
    }
}

fn write_site(built: &Built) -> Result<PathBuf> {
    let (page, folder) = (built.project.join(PAGE), built.cue.with_file_name("web"));
    ensure!(page.join("index.html").is_file(), "there is no {}/index.html", page.display());
    ensure!(
        !folder.exists() || folder.join("emulator/core.wasm").exists(),
        "{} is not a site that this tool wrote, so it was left alone",
        folder.display()
    );
    let mut site = Bundle::default();
    Package::read(&built.project)?.add_licences(&mut site)?;
    let mut download = site.clone();
    for file in [&built.cue, &built.bin] {
        site.add_file("disc/", file)?;
        download.add_file("", file)?;
    }
    let name = bundle::name(&built.cue.with_extension(""));
    site.add(format!("{name}.zip"), download.zip(&name)?);
    emulator::add_to(&mut site)?;

    let mut own = Bundle::default();
    own.add_folder("", &page)?;
    for (path, bytes) in own.files() {
        for asset in assets_named(&String::from_utf8_lossy(bytes)) {
            let bytes = files::read(&built.project.join(asset));
            site.add(asset, bytes.with_context(|| format!("{PAGE}/{path} names {asset}"))?);
        }
        site.add(path, bytes);
    }
    site.replace_folder(&folder)?;
    eprintln!("{:>12} {}", "Wrote", folder.display());
    Ok(folder)
}

/// The game's own files that a page borrows: each path in double quotes that starts `assets/`.
fn assets_named(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').filter(|path| path.starts_with("assets/") && !path.contains(".."))
}
