//! One `<iso_project>`: its outputs, identifiers and licence, and the tree of its data track.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::date::{Date, JAPAN};
use super::iso::IDENTIFIERS;
use super::paths::{self, Finder};
use super::tree::{self, Entry};
use super::xml::{Document, Element};
use super::{Overrides, sector};

/// A licence file holds 12 sectors without their sync, address and mode.
pub const LICENCE_SECTOR_BYTES: usize = 2336;
const LICENCE_BYTES: usize = 12 * LICENCE_SECTOR_BYTES;

pub struct Project {
    pub line: u32,
    pub image: PathBuf,
    pub cue: Option<PathBuf>,
    /// Whether records carry CD-XA attributes.
    pub xa: bool,
    /// Whether Form 2 sectors carry an EDC.
    pub form_2_edc: bool,
    /// Whether to imitate Sony's mastering tool of 2003 and later.
    pub new_type: bool,
    pub ps2: bool,
    pub volume: Volume,
    pub licence: Option<Vec<u8>>,
    /// The root, and then every entry in the order of the XML.
    pub entries: Vec<Entry>,
    /// The licence and identifier files that were read.
    pub other_inputs: Vec<PathBuf>,
}

pub struct Volume {
    /// The text of each of [`IDENTIFIERS`].
    pub identifiers: [String; IDENTIFIERS.len()],
    pub created: Date,
    pub modified: Date,
}

impl Project {
    pub fn read_all(document: &Document, overrides: &Overrides) -> Result<Vec<Self>> {
        let elements = document.elements.iter().filter(|element| &*element.tag == "iso_project");
        let projects = elements.map(|element| Self::read(document, element, overrides));
        let projects = projects.collect::<Result<Vec<_>>>()?;
        if projects.is_empty() {
            let line = document.elements.first().map_or(1, |element| element.line);
            return Err(document.error(line, "there is no <iso_project>: not a mkpsxiso project"));
        }
        Ok(projects)
    }

    fn read(document: &Document, element: &Element, overrides: &Overrides) -> Result<Self> {
        document.expect_attributes(element, &[&["image_name", "cue_sheet", "no_xa"]]);
        document.expect_children(element, &["track"]);
        let track = data_track(document, element)?;
        document.expect_attributes(track, &[&["type", "xa_edc", "new_type", "cdvd_style", "ps2"]]);
        document.expect_children(
            track,
            &["identifiers", "license", "default_attributes", "directory_tree"],
        );

        let ps2 = document.flag(track, "ps2")?.unwrap_or(false);
        let new_type = document.flag(track, "new_type")?.or(document.flag(track, "cdvd_style")?);
        let new_type = ps2 || new_type.unwrap_or(false);
        let mut other_inputs = Vec::new();
        let volume = Volume::read(document, track, &mut other_inputs)?;
        let mut entries = tree::read(document, track, volume.created, overrides)?;
        if !new_type {
            entries[tree::ROOT].date = entries[tree::ROOT].date.wrapped();
        }
        let (image, cue) = match &overrides.image {
            Some(image) => (image.clone(), Some(image.with_extension("cue"))),
            None => outputs(document, element),
        };
        Ok(Self {
            line: element.line,
            image,
            cue,
            xa: !document.flag(element, "no_xa")?.unwrap_or(false),
            form_2_edc: document.flag(track, "xa_edc")?.unwrap_or(true),
            new_type,
            ps2,
            volume,
            licence: licence(document, track, overrides, &mut other_inputs)?,
            entries,
            other_inputs,
        })
    }
}

/// As in mkpsxiso, outputs are relative to the working folder, not to the project.
fn outputs(document: &Document, project: &Element) -> (PathBuf, Option<PathBuf>) {
    let image = project.text("image_name").map_or_else(
        || Path::new(document.path.file_name().unwrap_or_default()).with_extension("iso"),
        paths::typed,
    );
    (image, project.text("cue_sheet").map(paths::typed))
}

fn data_track<'a>(document: &Document, project: &'a Element) -> Result<&'a Element> {
    for track in project.children.iter().filter(|child| &*child.tag == "track") {
        let cause = match track.text("type").map(str::to_ascii_lowercase).as_deref() {
            Some("data") => continue,
            Some("audio") => {
                "audio tracks are not supported: master this disc with mkpsxiso".into()
            }
            Some(other) => format!("unknown track type \"{other}\": it must be \"data\""),
            None => "<track> needs type=\"data\"".into(),
        };
        return Err(document.error(track.line, cause));
    }
    let track = document.only_child(project, "track")?;
    track.ok_or_else(|| document.error(project.line, "<iso_project> needs a <track type=\"data\">"))
}

impl Volume {
    fn read(document: &Document, track: &Element, inputs: &mut Vec<PathBuf>) -> Result<Self> {
        let mut volume = Self {
            identifiers: IDENTIFIERS.map(|field| field.default.to_owned()),
            created: Date::DEFAULT,
            modified: Date::UNSPECIFIED,
        };
        let Some(element) = document.only_child(track, "identifiers")? else { return Ok(volume) };
        volume.update(document, element)?;
        if let Some(typed) = element.text("id_file") {
            // mkpsxiso looks for this one file in the working folder.
            let path = find(&[Path::new(""), document.folder()], typed)
                .map_err(|cause| document.error(element.line, cause))?;
            let file = Document::read(&path)?;
            let element = file.elements.iter().find(|element| &*element.tag == "identifiers");
            volume.update(
                &file,
                element.ok_or_else(|| file.error(1, "there is no <identifiers>"))?,
            )?;
            file.print_warnings();
            inputs.push(path);
        }
        Ok(volume)
    }

    fn update(&mut self, document: &Document, element: &Element) -> Result<()> {
        let others = ["creation_date", "modification_date", "id_file"];
        document.expect_attributes(element, &[&IDENTIFIERS.map(|field| field.name), &others]);
        for (field, value) in IDENTIFIERS.iter().zip(&mut self.identifiers) {
            let Some(text) = element.attribute(field.name) else { continue };
            if text.len() > field.length {
                let cause = format!("`{}` is cut to {} bytes", field.name, field.length);
                document.warn(element.line, cause);
            }
            // Only the two that say PLAYSTATION are upper-cased.
            *value = if field.default.is_empty() { text.into() } else { text.to_ascii_uppercase() };
        }
        let date = |name| Date::read(document, element, name, JAPAN);
        self.created = date("creation_date")?.unwrap_or(self.created);
        self.modified = date("modification_date")?.unwrap_or(self.modified);
        Ok(())
    }
}

fn licence(
    document: &Document,
    track: &Element,
    overrides: &Overrides,
    inputs: &mut Vec<PathBuf>,
) -> Result<Option<Vec<u8>>> {
    let mut read = |path: PathBuf| {
        let licence = read_licence(&path).with_context(|| path.display().to_string());
        inputs.push(path);
        licence.map(Some)
    };
    match (&overrides.license, document.only_child(track, "license")?) {
        (Some(path), _) => read(path.clone()),
        (None, Some(element)) => {
            let typed = element.text("file").context("<license> needs a `file`");
            let path = typed.and_then(|typed| find(&[document.folder()], typed));
            path.and_then(read).map_err(|cause| document.error(element.line, cause))
        }
        (None, None) => Ok(None),
    }
}

fn read_licence(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LICENCE_BYTES as u64).read_to_end(&mut bytes)?;
    let form = format!("a licence file is 12 sectors of 2336 bytes, {LICENCE_BYTES} in all");
    ensure!(bytes.len() == LICENCE_BYTES, "{form}, but this has only {}", bytes.len());
    ensure!(!bytes.starts_with(&sector::SYNC), "{form}, but this has raw sectors of 2352");
    Ok(bytes)
}

/// The file `typed`, in the first of `folders` that has it.
fn find(folders: &[&Path], typed: &str) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for folder in folders {
        path = folder.join(paths::typed(typed));
        if let Some(found) = Finder::default().find(&path)? {
            return Ok(found);
        }
    }
    bail!("file not found: {}", path.display())
}
