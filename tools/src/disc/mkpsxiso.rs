//! Masters a project with mkpsxiso itself.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use super::xml::{Document, Element};
use super::{Overrides, system_cnf, tree};
use crate::{files, process};

/// mkpsxiso knows nothing of `overrides`, so it is given a copy of the project that has them.
pub fn master(program: &Path, mut document: Document, overrides: &Overrides) -> Result<()> {
    // Sources are relative to the project file, so the copy goes in the same folder.
    let draft = |name| files::draft_beside(&document.folder().join(name));
    let (copy, cnf) = (draft("project")?.into_temp_path(), draft("boot")?.into_temp_path());
    let original = document.path.display().to_string();
    let project = child(&mut document.elements, "iso_project");
    let project = project.and_then(|project| apply(overrides, project, &cnf).map(|()| project));
    let mut xml = String::new();
    project.context(original.clone())?.write(&mut xml, &mut 1);
    files::write(&copy, xml)?;

    let mastered = process::output(Command::new(program).arg("-y").arg(&copy));
    let copy = copy.display().to_string();
    mastered.map(drop).map_err(|error| anyhow!(format!("{error:#}").replace(&copy, &original)))
}

fn apply(overrides: &Overrides, project: &mut Element, cnf_file: &Path) -> Result<()> {
    if let Some(image) = &overrides.image {
        project.set("image_name", text(image)?);
        project.set("cue_sheet", text(&image.with_extension("cue"))?);
    }
    let track = child(&mut project.children, "track")?;
    if let Some(file) = &overrides.license {
        let mut license = Element::new("license", track.line);
        license.set("file", text(file)?);
        track.children.retain(|child| &*child.tag != "license");
        track.children.insert(0, license);
    }
    let root = child(&mut track.children, "directory_tree")?;
    let cnf = overrides.system_cnf.as_deref();
    let path = cnf.and_then(system_cnf::boot_path).unwrap_or(system_cnf::DEFAULT_BOOT);
    if let (Some(name), Some(source)) = (&overrides.boot_name, &overrides.boot_source) {
        replace(root, path, name, source)?;
        if let Some(cnf) = cnf {
            files::write(cnf_file, system_cnf::with_boot_name(cnf, name))?;
            replace(root, system_cnf::NAME, system_cnf::NAME, cnf_file)?;
        }
    }
    Ok(())
}

/// Gives the file at `path` on the disc another name and source.
fn replace(root: &mut Element, path: &str, name: &str, source: &Path) -> Result<()> {
    let file = path.split('\\').try_fold(root, |folder, part| {
        folder.children.iter_mut().find(|entry| tree::is_named(entry, part))
    });
    let file =
        file.with_context(|| format!("the disc needs {path} to boot, but has no such <file>"))?;
    file.set("name", name);
    file.set("source", text(source)?);
    Ok(())
}

fn child<'a>(elements: &'a mut [Element], tag: &str) -> Result<&'a mut Element> {
    let found = elements.iter_mut().find(|element| *element.tag == *tag);
    found.with_context(|| format!("there is no <{tag}>"))
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("the path {} is not valid Unicode", path.display()))
}
