//! What the project's `mkpsxiso.xml` and `SYSTEM.CNF` say about booting, fitted to one region.

use anyhow::{Context, Result};
use bestiary_assets::text;

use crate::Region;
use crate::disc::xml::{Document, Element};
use crate::disc::{paths, system_cnf, tree};

pub(crate) const DEFAULT_XML: &str = include_str!("../../templates/mkpsxiso.xml");
pub(crate) const DEFAULT_SYSTEM_CNF: &str = include_str!("../../templates/SYSTEM.CNF");

pub(super) struct Boot {
    /// As the project has it. A disc without one boots `PSX.EXE`.
    pub system_cnf: Option<String>,
    /// What the program is to be called on the disc.
    pub name: String,
    pub region: Region,
}

impl Boot {
    pub fn read(layout: &Document, region: Option<Region>) -> Result<Self> {
        let system_cnf = read_system_cnf(layout)?;
        let path = system_cnf.as_deref().and_then(system_cnf::boot_path);
        let path = path.unwrap_or(system_cnf::DEFAULT_BOOT);
        let name = boot_name(path.rsplit('\\').next().unwrap_or(path), region);
        Ok(Self { system_cnf, region: Region::of_boot_file(&name).unwrap_or_default(), name })
    }
}

/// What else is wrong with the layout is left for the disc writer to say.
fn read_system_cnf(layout: &Document) -> Result<Option<String>> {
    let root = ["iso_project", "track", "directory_tree"].into_iter().try_fold(
        (None, &layout.elements),
        |(_, elements), tag| {
            let found = elements.iter().find(|element| *element.tag == *tag)?;
            Some((Some(found), &found.children))
        },
    );
    let Some((Some(root), entries)) = root else { return Ok(None) };
    let Some(entry) = entries.iter().find(|entry| tree::is_named(entry, system_cnf::NAME)) else {
        return Ok(None);
    };
    let text = match tree::source_in_root(layout, root, entry) {
        Err(_) if is_in_the_usual_place(entry) => text::decode(DEFAULT_SYSTEM_CNF.as_bytes()),
        source => source.and_then(text::read),
    };
    let bootable = text.and_then(|text| {
        system_cnf::boot_path(&text)
            .context("SYSTEM.CNF has no line like BOOT = cdrom:\\GAME.EXE;1")?;
        Ok(Some(text))
    });
    bootable.map_err(|cause| layout.error(entry.line, cause))
}

fn is_in_the_usual_place(entry: &Element) -> bool {
    let source = paths::typed(entry.text("source").unwrap_or_default());
    source.as_os_str().eq_ignore_ascii_case("assets/SYSTEM.CNF")
}

/// The name that announces `region`, keeping the project's own serial number if it has one.
fn boot_name(name: &str, region: Option<Region>) -> String {
    match (region, Region::of_boot_file(name)) {
        (Some(wanted), Some(own)) if wanted != own => {
            format!("{}{}", wanted.boot_prefix(), &name[4..])
        }
        (Some(wanted), None) => format!("{}_999.99", wanted.boot_prefix()),
        _ => name.to_owned(),
    }
}
