//! The cargo package that holds the game, and the files that it may bring or leave to defaults.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::sources;
use super::toolchain::Toolchain;
use crate::process;

/// The feature that a package's console-only binaries require, if it has any.
pub(super) const CONSOLE_FEATURE: &str = "console";

pub(super) struct Project {
    /// The folder of the package's `Cargo.toml`.
    pub folder: PathBuf,
    workspace: PathBuf,
    /// Where console builds go, apart from the host's.
    pub target: PathBuf,
    pub has_console_feature: bool,
    pub name: String,
    /// Settings that tell cargo where Bestiary's own crates are.
    patches: Vec<String>,
    binaries: Vec<String>,
    default_binary: Option<String>,
    uses_console_crates: bool,
}

impl Project {
    /// The nearest game at or above `start` (by default the current folder).
    pub fn find(toolchain: &Toolchain, start: Option<&Path>) -> Result<Self> {
        let start = start.map_or_else(env::current_dir, path::absolute)?;
        ensure!(start.is_dir(), "{} is not a folder", start.display());
        ensure!(
            start.ancestors().any(|folder| folder.join("Cargo.toml").is_file()),
            "no Cargo.toml in {} or any folder above it",
            start.display()
        );
        let mut cargo = toolchain.cargo()?;
        cargo.args(["metadata", "--no-deps", "--format-version", "1"]).current_dir(&start);
        let metadata = serde_json::from_str(&process::output(&mut cargo)?)?;
        let project = Self::choose(&metadata, &start)?;
        let dependencies = list(&metadata["packages"]).flat_map(|it| list(&it["dependencies"]));
        let patches = sources::patches(&project.workspace, &dependencies.collect::<Vec<_>>())?;
        Ok(Self { patches, ..project })
    }

    /// `cargo SUBCOMMAND` in the project's folder.
    pub fn cargo(&self, toolchain: &Toolchain, subcommand: &str) -> Result<Command> {
        let mut cargo = toolchain.cargo()?;
        cargo.current_dir(&self.folder).arg(subcommand);
        cargo.args(self.patches.iter().flat_map(|patch| ["--config", patch]));
        Ok(cargo)
    }

    fn choose(metadata: &Value, start: &Path) -> Result<Self> {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let encloses = |project: &Self| real(start).starts_with(real(&project.folder));
        list(&metadata["packages"])
            .filter_map(|package| Self::from_metadata(metadata, package))
            .filter(|project| !project.binaries.is_empty())
            .filter(|project| encloses(project) || project.is_game())
            .max_by_key(|it| (it.is_game(), encloses(it), it.folder.components().count()))
            .with_context(|| format!("no package with a binary at or above {}", start.display()))
    }

    fn from_metadata(metadata: &Value, package: &Value) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(str::to_owned);
        Some(Self {
            folder: Path::new(package["manifest_path"].as_str()?).parent()?.to_owned(),
            workspace: metadata["workspace_root"].as_str()?.into(),
            target: Path::new(metadata["target_directory"].as_str()?).join("psx"),
            has_console_feature: package["features"].get(CONSOLE_FEATURE).is_some(),
            name: text(&package["name"])?,
            patches: Vec::new(),
            binaries: list(&package["targets"])
                .filter(|target| target["kind"][0] == "bin")
                .filter_map(|target| text(&target["name"]))
                .collect(),
            default_binary: text(&package["default_run"]),
            uses_console_crates: list(&package["dependencies"])
                .any(|used| used["name"] == "bestiary-console" || used["name"] == "psx"),
        })
    }

    fn is_game(&self) -> bool {
        self.has_console_feature || self.uses_console_crates
    }

    /// The binary that was asked for, or else the obvious one.
    pub fn binary(&self, wanted: Option<&str>) -> Result<&str> {
        let name = match (wanted.or(self.default_binary.as_deref()), &self.binaries[..]) {
            (Some(name), _) => name,
            (None, [only]) => only,
            (None, _) => &self.name,
        };
        match self.binaries.iter().find(|binary| *binary == name) {
            Some(binary) => Ok(binary),
            None => bail!(
                "{} has no binary `{name}`; choose with --bin from: {}",
                self.name,
                self.binaries.join(", ")
            ),
        }
    }

    /// The text of the project's file `name`, or `default` if it has none.
    pub fn text_or(&self, name: &str, default: &str) -> Result<String> {
        let path = self.folder.join(name);
        if path.exists() {
            bestiary_assets::text::read(path)
        } else {
            bestiary_assets::text::decode(default.as_bytes())
        }
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
