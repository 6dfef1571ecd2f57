//! The browser's emulator: EmulatorJS's build of RetroArch with PCSX ReARMed, from npm.

use std::io::{Cursor, Read};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use sevenz_rust2::{ArchiveReader, Password};

use crate::release::bundle::{self, Bundle};
use crate::{apt, cache, files, process};

const VERSION: &str = "4.2.3";

/// The one file that is wanted of an npm package.
struct Pinned {
    package: &'static str,
    /// Of the whole package.
    sha256: &'static str,
    file: &'static str,
}

/// A 7z archive.
const CORE: Pinned = Pinned {
    package: "@emulatorjs/core-pcsx_rearmed",
    sha256: "d641b90c4d4bea0a29e55803a5bc7bd02eb9980e7b4684be6e64618ff165d923",
    file: "package/pcsx_rearmed-wasm.data",
};

/// RetroArch's licence, which the core's own package lacks.
const GPL_3: Pinned = Pinned {
    package: "@emulatorjs/emulatorjs",
    sha256: "8033a18a3398cae5efd7a4c12a633b10672435977290959633d671365b589639",
    file: "package/LICENSE",
};

/// Each file's name in the core's archive, and on the site.
const CORE_FILES: [(&str, &str); 3] = [
    ("pcsx_rearmed_libretro.js", "core.js"),
    ("pcsx_rearmed_libretro.wasm", "core.wasm"),
    ("license.txt", "GPL-2.0.txt"),
];

const SOURCE: &str = "\
They are free software, built on 14 June 2025 from:

PCSX ReARMed (GPL-2.0.txt)   https://github.com/EmulatorJS/pcsx_rearmed
RetroArch (GPL-3.0.txt)      https://github.com/EmulatorJS/RetroArch
The scripts that build them  https://github.com/EmulatorJS/build
";

/// Adds the folder `emulator`, which is downloaded the first time.
pub(super) fn add_to(site: &mut Bundle) -> Result<()> {
    let folder = cache::entry(&format!("pcsx-rearmed-{VERSION}"), install)
        .context("cannot download the browser's emulator")?;
    let origin = format!("core.js and core.wasm are unchanged from {} {VERSION}.", CORE.package);
    site.add("emulator/SOURCE.txt", format!("{origin}\n{SOURCE}"));
    site.add_folder("emulator/", &folder)
}

fn install(folder: &Path) -> Result<()> {
    files::create_folder(folder)?;
    let mut core = ArchiveReader::new(Cursor::new(CORE.download()?), Password::empty())?;
    for (packed, name) in CORE_FILES {
        files::write(&folder.join(name), core.read_file(packed)?)?;
    }
    files::write(&folder.join("GPL-3.0.txt"), GPL_3.download()?)
}

impl Pinned {
    /// npm does the fetching, since it knows the user's registry, proxy and certificates.
    fn download(&self) -> Result<Vec<u8>> {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        if process::output(Command::new(npm).arg("--version")).is_err() {
            apt::install(&["npm"]).context("install Node.js (https://nodejs.org), for its npm")?;
        }
        eprintln!("Downloading {} {VERSION}", self.package);
        let scratch = tempfile::tempdir()?;
        let mut pack = Command::new(npm);
        pack.args(["pack", "--ignore-scripts", &format!("{}@{VERSION}", self.package)]);
        let printed = process::output(pack.current_dir(scratch.path()))?;
        let tarball = scratch.path().join(printed.lines().last().unwrap_or_default());
        self.unpack(&files::read(&tarball)?)
    }

    fn unpack(&self, tarball: &[u8]) -> Result<Vec<u8>> {
        let Self { package, sha256, file } = self;
        let found = bundle::sha256(tarball);
        ensure!(found == *sha256, "{package} {VERSION} has the SHA-256 {found}, not {sha256}");
        for entry in tar::Archive::new(GzDecoder::new(tarball)).entries()? {
            let mut entry = entry?;
            if entry.path()? == Path::new(file) {
                let mut bytes = Vec::new();
                entry.read_to_end(&mut bytes)?;
                return Ok(bytes);
            }
        }
        bail!("{package} {VERSION} has no {file}")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_package_that_is_not_the_pinned_one_is_refused() {
        let error = super::CORE.unpack(b"abc").unwrap_err().to_string();
        // The hash of "abc" in FIPS 180.
        assert!(error.contains("has the SHA-256 ba7816bf8f01cfea"), "{error}");
    }
}
