//! Fits the project's `mkpsxiso.xml` and `SYSTEM.CNF` to one build: its program, region and licence.
//!
//! Only attribute values change, so a fault in the result is on the same line as in the original.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roxmltree::{Document, Node};

use crate::Region;
use crate::disc::system_cnf;

pub(crate) const DEFAULT_XML: &str = include_str!("../../templates/mkpsxiso.xml");
pub(crate) const DEFAULT_SYSTEM_CNF: &str = include_str!("../../templates/SYSTEM.CNF");

/// The files of one build.
pub(super) struct Paths<'a> {
    pub exe: &'a Path,
    pub system_cnf: &'a Path,
    pub license: Option<&'a Path>,
    pub bin: &'a Path,
    pub cue: &'a Path,
}

pub(super) struct Layout {
    pub xml: String,
    pub system_cnf: String,
    pub region: Region,
}

impl Layout {
    /// `xml` is the project's own, whose sources are relative to `folder`.
    pub fn new(xml: &str, folder: &Path, region: Option<Region>, paths: &Paths) -> Result<Self> {
        let document = Document::parse(xml)?;
        let tree = element(&document, "directory_tree")?;
        let cnf_entry = file(tree, "SYSTEM.CNF").context("no SYSTEM.CNF in the root folder")?;
        let cnf = read_system_cnf(folder, cnf_entry)?;
        let boot = system_cnf::boot_path(&cnf)
            .context("SYSTEM.CNF has no line `BOOT = cdrom:\\NAME;1`")?;
        let boot_entry = boot
            .split(['\\', '/'])
            .try_fold(tree, file)
            .with_context(|| format!("SYSTEM.CNF boots {boot}, which is not on the disc"))?;
        let old_name = boot.rsplit(['\\', '/']).next().unwrap_or(boot);
        let new_name = boot_name(old_name, region);

        let mut edits = vec![
            set(element(&document, "iso_project")?, "image_name", text(paths.bin)?),
            set(element(&document, "iso_project")?, "cue_sheet", text(paths.cue)?),
            set(cnf_entry, "name", "SYSTEM.CNF"),
            set(cnf_entry, "source", text(paths.system_cnf)?),
            set(boot_entry, "name", &new_name),
            set(boot_entry, "source", text(paths.exe)?),
        ];
        if let Some(license) = paths.license.map(text).transpose()? {
            let before_tree = tree.range().start..tree.range().start;
            edits.push(match element(&document, "license") {
                Ok(old) => set(old, "file", license),
                Err(_) => (before_tree, format!("<license file=\"{}\"/>", escape(license))),
            });
        }
        edits.sort_by_key(|(range, _)| range.start);
        let mut xml = xml.to_owned();
        for (range, replacement) in edits.into_iter().rev() {
            xml.replace_range(range, &replacement);
        }

        let system_cnf = system_cnf::with_boot_name(&cnf, &new_name);
        Ok(Self { xml, system_cnf, region: Region::of_boot_file(&new_name).unwrap_or_default() })
    }
}

fn element<'a>(document: &'a Document, name: &str) -> Result<Node<'a, 'a>> {
    let found = document.descendants().find(|node| node.has_tag_name(name));
    found.with_context(|| format!("no <{name}> element"))
}

/// The entry of `folder` that has this name on the disc.
fn file<'a>(folder: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    folder.children().find(|entry| {
        let from_source = || entry.attribute("source")?.rsplit(['\\', '/']).next();
        entry.attribute("name").or_else(from_source).is_some_and(|it| it.eq_ignore_ascii_case(name))
    })
}

fn read_system_cnf(folder: &Path, entry: Node) -> Result<String> {
    let base = entry.parent().and_then(|tree| tree.attribute("srcdir")).unwrap_or("");
    let source = entry.attribute("source").or(entry.attribute("name")).unwrap_or("");
    let relative: PathBuf = [base, source].iter().map(|part| part.replace('\\', "/")).collect();
    let path = folder.join(&relative);
    if relative == Path::new("assets/SYSTEM.CNF") && !path.exists() {
        return Ok(DEFAULT_SYSTEM_CNF.to_owned());
    }
    bestiary_assets::text::read(path)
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

/// The edit that gives `node` this attribute.
fn set(node: Node, name: &str, value: &str) -> (Range<usize>, String) {
    let attribute = format!("{name}=\"{}\"", escape(value));
    let after_tag = node.range().start + 1 + node.tag_name().name().len();
    match node.attribute_node(name) {
        Some(old) => (old.range(), attribute),
        None => (after_tag..after_tag, format!(" {attribute}")),
    }
}

fn escape(value: &str) -> String {
    value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("the path {} is not valid Unicode", path.display()))
}
