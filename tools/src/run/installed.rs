//! Finds emulators where each system keeps them, and knows how each is told to play a disc.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::{cache, process};

/// An emulator. Its program, its folder and its macOS bundle all have names that start with `name`.
struct Known {
    name: &'static str,
    flatpak: Option<&'static str>,
    /// What comes before the disc's path.
    flags: &'static [&'static str],
}

const DUCKSTATION: Known = Known {
    name: "duckstation",
    flatpak: Some("org.duckstation.DuckStation"),
    flags: &["-batch", "-fastboot", "--"],
};
const PCSX_REDUX: Known =
    Known { name: "pcsx-redux", flatpak: None, flags: &["-stdout", "-run", "-iso"] };
const RETROARCH: Known = Known { name: "retroarch", flatpak: None, flags: &[] };
const KNOWN: [Known; 3] = [DUCKSTATION, PCSX_REDUX, RETROARCH];

/// A program, and any first arguments.
pub struct Program(Vec<OsString>);

/// DuckStation or else PCSX-Redux.
pub fn favourite() -> Option<Program> {
    DUCKSTATION.find().or_else(|| PCSX_REDUX.find())
}

pub fn retroarch() -> Option<Program> {
    RETROARCH.find()
}

impl Program {
    /// The program that a user means: a known name, a path, or a command with arguments.
    pub fn named(choice: &str) -> Result<Self> {
        let known = KNOWN.iter().find(|known| choice.eq_ignore_ascii_case(known.name));
        let path = Path::new(choice);
        if path.is_file() {
            return Ok(Self(vec![std::path::absolute(path)?.into()]));
        }
        match known {
            // It is installed on demand.
            Some(known) if known.name == RETROARCH.name => super::retroarch::program(),
            Some(known) => known.find().with_context(|| format!("{choice} is not installed")),
            None if path.is_dir() => {
                let found = KNOWN.iter().find_map(|known| known.program_in(path));
                Ok(Self(vec![found.with_context(|| format!("{choice} holds no emulator"))?.into()]))
            }
            None => {
                // Every other part is inside quotes.
                let parts = choice.split('"').zip([false, true].into_iter().cycle());
                let words = parts.flat_map(|(part, is_quoted)| match is_quoted {
                    true => vec![part],
                    false => part.split_whitespace().collect(),
                });
                Ok(Self(words.map(OsString::from).collect()))
            }
        }
    }

    /// Whether it is the emulator `name`, be it started directly or through flatpak or the like.
    pub fn is(&self, name: &str) -> bool {
        self.0.iter().any(|word| file_name(Path::new(word)).contains(name))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.0.first().cloned().unwrap_or_default());
        command.args(self.0.iter().skip(1));
        command
    }

    pub fn playing(&self, cue: &Path) -> Command {
        let mut command = self.command();
        if self.0.starts_with(&["flatpak".into(), "run".into()]) {
            // The sandbox must be let into the disc's folder.
            let folder = cue.parent().unwrap_or(cue).display();
            command = Command::new("flatpak");
            command.args(["run", &format!("--filesystem={folder}:ro")]).args(&self.0[2..]);
        }
        let known = KNOWN.iter().find(|known| self.is(known.name));
        command.args(known.map_or(&[][..], |known| known.flags)).arg(cue);
        command
    }
}

impl Known {
    fn find(&self) -> Option<Program> {
        let on_disk = folders().iter().find_map(|folder| self.program_in(folder));
        if let Some(program) = on_disk.or_else(|| self.behind_launcher()) {
            return Some(Program(vec![program.into()]));
        }
        let id = self.flatpak?;
        process::output(Command::new("flatpak").args(["info", id])).ok()?;
        Some(Program(["flatpak", "run", id].map(OsString::from).into()))
    }

    /// Its program in `folder`, or in its own folder or bundle there.
    fn program_in(&self, folder: &Path) -> Option<PathBuf> {
        let ours = |folder: PathBuf| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            paths.retain(|path| file_name(path).starts_with(self.name));
            paths.sort();
            paths
        };
        let within = |folder: &Path| [folder.to_owned(), folder.join("Contents/MacOS")].map(ours);
        let near = within(folder).concat();
        let deeper = near.iter().flat_map(|folder| within(folder).concat());
        near.iter().cloned().chain(deeper).find(|path| is_program(path))
    }

    /// An AppImage lives anywhere, but the launcher that it offers to create points to it.
    fn behind_launcher(&self) -> Option<PathBuf> {
        let data =
            cache::variable("XDG_DATA_HOME").or(cache::home().map(|it| it.join(".local/share")));
        let launcher = data?.join(format!("applications/{}.desktop", self.flatpak?));
        let text = fs::read_to_string(launcher).ok()?;
        let command = text.lines().find_map(|line| line.strip_prefix("Exec="))?;
        let program = command.split(" %").next()?.trim_matches(['"', '\'']);
        Some(PathBuf::from(program)).filter(|path| is_program(path))
    }
}

/// `PATH`, then the places where installers and people put programs.
fn folders() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
    let places = [
        (cache::home(), &["Applications", ".local/bin", "scoop/shims"][..]),
        (cache::variable("LOCALAPPDATA"), &["Programs", "Microsoft/WinGet/Links"]),
        (cache::variable("ProgramFiles"), &[""]),
        (cfg!(target_os = "macos").then(|| "/Applications".into()), &[""]),
        (cfg!(windows).then(|| "C:/".into()), &[""]),
    ];
    for (base, within) in places {
        folders.extend(within.iter().filter_map(|folder| Some(base.as_ref()?.join(folder))));
    }
    folders
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether it can be run, and is not an installer or a helper that comes with an emulator.
fn is_program(path: &Path) -> bool {
    let name = file_name(path);
    #[cfg(unix)]
    let can_run = {
        use std::os::unix::fs::PermissionsExt;
        path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
    };
    #[cfg(not(unix))]
    let can_run = name.ends_with(".exe");
    let is_other = ["install", "setup", "regtest", "cg2glsl"].iter().any(|it| name.contains(it));
    path.is_file() && can_run && !is_other
}
