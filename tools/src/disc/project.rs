//! One `<iso_project>`: its outputs, identifiers and licence, its data track and its audio tracks.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::date::{Date, JAPAN};
use super::iso::IDENTIFIERS;
use super::tree::{self, Entry};
use super::xml::{Document, Element};
use super::{Overrides, audio, licence, paths};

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
    pub audio: Vec<audio::Track>,
    /// The licence, identifier and audio files that were read.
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
        let (track, audio_tracks) = tracks(document, element)?;
        document.expect_attributes(track, &[&["type", "xa_edc", "new_type", "cdvd_style", "ps2"]]);
        document.expect_children(
            track,
            &["identifiers", "license", "default_attributes", "directory_tree"],
        );

        let ps2 = document.flag(track, "ps2")?.unwrap_or(false);
        let new_type = document.flag(track, "cdvd_style")?.or(document.flag(track, "new_type")?);
        let new_type = ps2 || new_type.unwrap_or(false);
        let mut other_inputs = Vec::new();
        let volume = Volume::read(document, track, &mut other_inputs)?;
        let (mut entries, links) = tree::read(document, track, volume.created, overrides)?;
        if !new_type {
            entries[tree::ROOT].date = entries[tree::ROOT].date.wrapped();
        }
        let (image, cue) = match &overrides.image {
            Some(image) => (image.clone(), Some(image.with_extension("cue"))),
            None => outputs(document, element),
        };
        let audio = audio::read(document, &audio_tracks, links)?;
        if let (Some(track), None) = (audio.first(), &cue) {
            return Err(document.error(track.line, "audio tracks need the project's `cue_sheet`"));
        }
        other_inputs.extend(audio.iter().map(|track| track.source.clone()));
        Ok(Self {
            line: element.line,
            image,
            cue,
            xa: !document.flag(element, "no_xa")?.unwrap_or(false),
            form_2_edc: document.flag(track, "xa_edc")?.unwrap_or(true),
            new_type,
            ps2,
            volume,
            licence: licence::read(
                document,
                track,
                overrides.license.as_deref(),
                &mut other_inputs,
            )?,
            entries,
            audio,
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

/// The data track, and the audio tracks after it.
fn tracks<'a>(
    document: &Document,
    project: &'a Element,
) -> Result<(&'a Element, Vec<&'a Element>)> {
    let mut tracks: Vec<_> =
        project.children.iter().filter(|child| &*child.tag == "track").collect();
    for (index, track) in tracks.iter().enumerate() {
        let cause = match (index, track.text("type").map(str::to_ascii_lowercase).as_deref()) {
            (0, Some("data")) | (1.., Some("audio")) => continue,
            (0, _) => "the first <track> needs type=\"data\"",
            _ => "a later <track> needs type=\"audio\"",
        };
        return Err(document.error(track.line, cause));
    }
    if tracks.is_empty() {
        return Err(document.error(project.line, "<iso_project> needs a <track type=\"data\">"));
    }
    Ok((tracks.remove(0), tracks))
}

impl Volume {
    fn read(document: &Document, track: &Element, inputs: &mut Vec<PathBuf>) -> Result<Self> {
        let mut volume = Self {
            identifiers: IDENTIFIERS.map(|field| field.default.to_owned()),
            created: Date::DEFAULT,
            modified: Date::UNSPECIFIED,
        };
        let Some(element) = document.first_child(track, "identifiers") else { return Ok(volume) };
        volume.update(document, element);
        if let Some(typed) = element.text("id_file") {
            // mkpsxiso looks for this one file in the working folder.
            let path = paths::find(&[Path::new(""), document.folder()], typed)
                .map_err(|cause| document.error(element.line, cause))?;
            let file = Document::read(&path)?;
            match file.elements.iter().find(|element| &*element.tag == "identifiers") {
                Some(element) => volume.update(&file, element),
                None => file.warn(1, "there is no <identifiers>"),
            }
            file.print_warnings();
            inputs.push(path);
        }
        Ok(volume)
    }

    fn update(&mut self, document: &Document, element: &Element) {
        let others = ["creation_date", "modification_date", "id_file"];
        document.expect_attributes(element, &[&IDENTIFIERS.map(|field| field.name), &others]);
        for (field, value) in IDENTIFIERS.iter().zip(&mut self.identifiers) {
            let Some(text) = element.attribute(field.name) else { continue };
            if text.len() > field.length {
                let cause = format!("`{}` is cut to {} bytes", field.name, field.length);
                document.warn(element.line, cause);
            }
            *value = text.to_ascii_uppercase();
        }
        let date = |name| Date::read(document, element, name, JAPAN);
        self.created = date("creation_date").unwrap_or(self.created);
        self.modified = date("modification_date").unwrap_or(self.modified);
    }
}
