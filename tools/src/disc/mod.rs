//! Masters a mkpsxiso project as a MODE2/2352 disc image and its cue sheet.
//!
//! Everything that can be refused is refused before a byte is written.

// The XML becomes a `project` with a `tree` of entries and `audio` tracks, `layout` gives each its
// sectors, and `image` streams them out.

mod audio;
mod date;
mod image;
pub(crate) mod iso;
mod layout;
mod licence;
pub(crate) mod mkpsxiso;
mod names;
mod output;
pub(crate) mod paths;
pub(crate) mod progress;
mod project;
pub(crate) mod sector;
pub(crate) mod system_cnf;
pub(crate) mod tree;
pub(crate) mod xml;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use layout::Layout;
use project::Project;

/// Masters a mkpsxiso project as a disc image
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bestiary-tools disc game.xml
  bestiary-tools disc game.xml -o dist/game.bin --license licensea.dat")]
#[doc(hidden)]
pub struct Args {
    /// The project, in mkpsxiso's XML
    #[arg(value_name = "FILE.xml")]
    project: PathBuf,
    /// Write the image here, and its cue sheet beside it, instead of where the project says
    #[arg(short, long, value_name = "FILE.bin")]
    output: Option<PathBuf>,
    /// Take the licence sectors from this file instead of the project's
    #[arg(long, value_name = "FILE")]
    license: Option<PathBuf>,
}

/// Runs the `disc` command.
#[doc(hidden)]
pub fn run(args: Args) -> Result<()> {
    let overrides = Overrides { image: args.output, license: args.license, ..Overrides::default() };
    for Image { path, cue, sectors, .. } in master(&args.project, &overrides)? {
        let cue = cue.map(|cue| format!(" and {}", cue.display())).unwrap_or_default();
        println!("Wrote {}{cue}: {sectors} sectors", path.display());
    }
    Ok(())
}

/// What [`master`] uses in place of the project's own choices.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// Where the image goes. Its cue sheet goes beside it, with the extension `cue`.
    pub image: Option<PathBuf>,
    /// A new name for the boot file, which is the one that the project's `SYSTEM.CNF` names
    /// (or else `PSX.EXE`). The `BOOT` line is changed to match.
    pub boot_name: Option<String>,
    /// Where the boot file's bytes come from. The project's own source then need not exist.
    pub boot_source: Option<PathBuf>,
    /// The text of `SYSTEM.CNF`. The project's own source then need not exist.
    pub system_cnf: Option<String>,
    /// The licence file.
    pub license: Option<PathBuf>,
    /// A disc shorter than this gets blank sectors at the end of its data track.
    pub min_sectors: u32,
}

/// A disc image that [`master`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Image {
    /// The image file.
    pub path: PathBuf,
    /// Its cue sheet, if the project asks for one.
    pub cue: Option<PathBuf>,
    /// Its length, in sectors of 2,352 bytes.
    pub sectors: u32,
}

/// Writes an image for each `<iso_project>` of the XML file at `project`.
///
/// Warnings and progress go to standard error. An error names the file, the line and the cause,
/// and leaves earlier images and cue sheets as they were.
pub fn master(project: impl AsRef<Path>, overrides: &Overrides) -> Result<Vec<Image>> {
    master_document(xml::Document::read(project.as_ref())?, overrides)
}

pub(crate) fn master_document(
    mut document: xml::Document,
    overrides: &Overrides,
) -> Result<Vec<Image>> {
    let projects = Project::read_all(&document, overrides)?;
    ensure!(
        projects.len() == 1 || overrides.image.is_none(),
        "{}: holds {} discs, which cannot share one output file",
        document.path.display(),
        projects.len()
    );
    document.elements = Vec::new();
    let layouts =
        projects.iter().map(|project| Layout::plan(project, overrides.min_sectors, &document));
    let layouts = layouts.collect::<Result<Vec<_>>>()?;
    output::refuse_clashes(&projects, &document)?;
    document.print_warnings();

    let mut staged = Vec::new();
    let mut images = Vec::new();
    for (project, layout) in projects.iter().zip(&layouts) {
        staged.push(output::stage(&project.image, |file| image::write(project, layout, file))?);
        if let Some(cue) = &project.cue {
            staged.push(output::stage(cue, |file| output::write_cue(file, cue, project, layout))?);
        }
        let (path, cue) = (project.image.clone(), project.cue.clone());
        images.push(Image { path, cue, sectors: layout.sectors });
    }
    staged.into_iter().try_for_each(output::Staged::commit)?;
    Ok(images)
}
