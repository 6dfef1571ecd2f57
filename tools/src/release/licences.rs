//! The licences that go wherever the program goes: the project's, and those of the crates in it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::bundle::{self, Bundle};
use crate::{build, files, process};

const MIT: &str = include_str!("../../templates/MIT.txt");
const RULE: &str = "========================================================================";

/// A cargo package, with its dependencies as they are on the console.
pub(crate) struct Package {
    folder: PathBuf,
    metadata: Value,
}

impl Package {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut cargo = build::metadata_command(folder)?;
        cargo.args(["--format-version=1", "--all-features"]);
        cargo.arg("--filter-platform=mipsel-sony-psx");
        let metadata = serde_json::from_str(&process::output(&mut cargo)?)?;
        Ok(Self { folder: folder.to_owned(), metadata })
    }

    pub fn version(&self) -> &str {
        text(&with_id(&self.metadata["packages"], self.id())["version"])
    }

    fn id(&self) -> &str {
        text(&self.metadata["resolve"]["root"])
    }

    /// Adds the folder `licences`.
    pub fn add_licences(&self, bundle: &mut Bundle) -> Result<()> {
        for file in licence_files(&self.folder)? {
            let name = bundle::name(&file.with_extension("txt"));
            bundle.add(format!("licences/{name}"), files::read(&file)?);
        }
        let mut notices = format!(
            "The program is built with these libraries.\n\n{RULE}\nRust's core library and \
             compiler-builtins, https://github.com/rust-lang/rust\n\n\
             Copyright (c) The Rust Project Contributors\n\n{MIT}"
        );
        for package in self.linked() {
            notices += &notice(package)?;
        }
        bundle.add("licences/crates.txt", notices);
        Ok(())
    }

    /// Other people's crates that can reach the program, by name: none that only builds or tests it.
    fn linked(&self) -> Vec<&Value> {
        let (mut seen, mut waiting, mut linked) = (BTreeSet::new(), vec![self.id()], Vec::new());
        while let Some(id) = waiting.pop() {
            let package = with_id(&self.metadata["packages"], id);
            let is_macro = list(&package["targets"]).any(|it| it["kind"][0] == "proc-macro");
            if is_macro || !seen.insert(id) {
                continue;
            }
            linked.extend((!package["source"].is_null()).then_some(package));
            let used = list(&with_id(&self.metadata["resolve"]["nodes"], id)["deps"]);
            let used = used.filter(|it| list(&it["dep_kinds"]).any(|it| it["kind"].is_null()));
            waiting.extend(used.map(|it| text(&it["pkg"])));
        }
        linked.sort_by_key(|package| (text(&package["name"]), text(&package["version"])));
        linked
    }
}

fn notice(package: &Value) -> Result<String> {
    let [name, version, licence, home, manifest] =
        ["name", "version", "license", "repository", "manifest_path"].map(|it| text(&package[it]));
    let mut texts = Vec::new();
    for file in licence_files(&Path::new(manifest).with_file_name(""))? {
        texts.push(String::from_utf8_lossy(&files::read(&file)?).into_owned());
    }
    // Some crates, `psx` among them, are published without their licence's text.
    if texts.is_empty() {
        let authors = list(&package["authors"]).map(text).collect::<Vec<_>>().join(", ");
        let terms = if licence.contains("MIT") { MIT } else { "" };
        texts.push(format!("Copyright (c) {authors}\n\n{terms}"));
    }
    Ok(format!("\n{RULE}\n{name} {version} ({licence}), {home}\n\n{}", texts.join("\n")))
}

fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut found: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    found.retain(|path| path.is_file() && is_licence(&bundle::name(path)));
    found.sort();
    Ok(found)
}

/// Sony's licence sectors go by such names too (`LICENSEA.DAT`), and must never be passed on.
fn is_licence(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let stem = name.strip_suffix(".TXT").or(name.strip_suffix(".MD")).unwrap_or(&name);
    let first_word = stem.split(['-', '_']).next().unwrap_or(stem);
    ["LICENSE", "LICENCE", "COPYING", "NOTICE"].contains(&first_word)
        && !stem.replace(".0", "").contains('.')
}

fn with_id<'a>(items: &'a Value, id: &str) -> &'a Value {
    list(items).find(|item| item["id"] == id).unwrap_or(&Value::Null)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::is_licence;

    #[test]
    fn a_dump_of_licence_sectors_is_not_taken_for_a_licence() {
        for name in ["LICENSE", "LICENSE-MIT", "license.txt", "LICENSE-Apache-2.0", "COPYING.md"] {
            assert!(is_licence(name), "{name}");
        }
        for name in ["LICENSEA.DAT", "license.dat", "license_data.dat", "licence-eu.bin"] {
            assert!(!is_licence(name), "{name}");
        }
    }
}
