use std::collections::BTreeMap;

use tempfile::TempDir;

use super::*;

const PS1_BIOS: usize = 512 * 1024;

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap())].into(),
    };
    places::named("", folder).into_iter().flat_map(of).collect()
}

/// The files that are added for a European disc. `ROOT` in `ini` is the folder above `data`.
fn added(ini: &str, files: &[(&str, usize)]) -> Result<Vec<String>, String> {
    let folder = TempDir::new().unwrap();
    let (root, spare) = (folder.path(), folder.path().join("openbios.bin"));
    write(&spare, vec![7; PS1_BIOS]);
    write(&root.join("data/settings.ini"), ini.replace("ROOT", &root.to_string_lossy()));
    files.iter().for_each(|(name, size)| write(&root.join(name), vec![1; *size]));

    let before = contents(root);
    let result = give_bios(&Settings::read(&root.join("data")).unwrap(), Region::Eu, || Ok(spare));
    let mut after = contents(root);
    assert!(before.iter().all(|(path, bytes)| after.remove(path).as_ref() == Some(bytes)));
    assert!(after.values().all(|bytes| *bytes == [7; PS1_BIOS]));
    assert!(result.is_ok() || after.is_empty());
    let name =
        |path: &PathBuf| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    result.map(|()| after.keys().map(name).collect()).map_err(|error| format!("{error:#}"))
}

#[test]
fn openbios_goes_where_duckstation_looks_and_replaces_nothing() {
    for (ini, files, expected) in [
        ("", &[][..], "data/bios/openbios.bin"),
        ("[BIOS]\nSearchDirectory =\nPathPAL = \n", &[], "data/bios/openbios.bin"),
        ("[BIOS]\nPathNTSCU = gone.bin\n", &[], "data/bios/openbios.bin"),
        ("[BIOS]\n[Other]\nSearchDirectory = x\n", &[], "data/bios/openbios.bin"),
        ("\u{FEFF}[BIOS]\r\nSearchDirectory = my roms\r\n", &[], "data/my roms/openbios.bin"),
        ("[BIOS]\nSearchDirectory = ROOT/own", &[("own/notes.txt", 9)], "own/openbios.bin"),
        ("", &[("data/bios/openbios.bin", 9)], "data/bios/2-openbios.bin"),
    ] {
        assert_eq!(added(ini, files).unwrap(), [expected], "{ini}");
    }
}

#[test]
fn a_duckstation_with_a_bios_is_given_nothing() {
    for (ini, file) in [
        ("", ("data/bios/scph1001.bin", PS1_BIOS)),
        ("", ("data/bios/ps2.rom", 4 << 20)),
        ("[BIOS]\nSearchDirectory = ROOT/own", ("own/mine", PS1_BIOS)),
        ("[BIOS]\nPathPAL = eu/mine.bin", ("data/bios/eu/mine.bin", PS1_BIOS)),
    ] {
        assert_eq!(added(ini, &[file]).unwrap(), [""; 0], "{ini}");
    }
}

#[test]
fn a_setting_that_names_what_is_missing_is_reported() {
    for (ini, word) in [
        ("[BIOS]\nPathPAL = gone.bin", "gone.bin"),
        ("[Console]\nRegion = NTSC-J\n[BIOS]\nPathNTSCJ = gone.bin", "gone.bin"),
        ("[BIOS]\nSearchDirectory = ROOT/unplugged", "unplugged"),
        ("[BIOS]\nSearchDirectory = ../unplugged", "unplugged"),
    ] {
        let error = added(ini, &[("data/bios/other.bin", PS1_BIOS)]).unwrap_err();
        assert!(error.contains(word), "{error}");
    }
}

#[test]
fn openbios_is_found_among_the_downloads_and_without_one_the_user_is_told_where_it_goes() {
    for name in ["openbios.bin", "game-1.0/openbios.bin", "game-1.0/game-1.0/openbios.bin"] {
        let downloads = TempDir::new().unwrap();
        let file = downloads.path().join(name);
        for (size, found) in [(9, None), (PS1_BIOS, Some(file.clone()))] {
            write(&file, vec![7; size]);
            assert_eq!(openbios_in(downloads.path().into()), found);
        }
    }
    let data = TempDir::new().unwrap();
    let settings = Settings::read(data.path()).unwrap();
    let error = give_bios(&settings, Region::Us, || anyhow::bail!("no apt")).unwrap_err();
    let told = format!("{error:#}");
    assert!(told.contains(&format!("in {}: no apt", data.path().join("bios").display())), "{told}");
}

#[test]
fn each_system_and_a_portable_copy_have_their_own_data_folder() {
    let folder = TempDir::new().unwrap();
    let home = folder.path().canonicalize().unwrap();
    let file = home.join("apps/duckstation-qt.exe");
    write(&file, "program");
    let data = |os, config: Option<&str>, program: &str| {
        let system = System {
            os,
            home: home.clone(),
            xdg_config: config.map(|it| home.join(it)),
            documents: Some(home.join("Documents")),
            local_app_data: Some(home.join("Local")),
        };
        let folder = system.data_folder(&Program::named(program).unwrap());
        folder.strip_prefix(&home).unwrap().to_string_lossy().replace('\\', "/")
    };
    let program = &*file.to_string_lossy();
    assert_eq!(data("linux", None, program), ".local/share/duckstation");
    assert_eq!(data("linux", Some("config"), program), "config/duckstation");
    assert_eq!(
        data("linux", Some("config"), "flatpak run org.duckstation.DuckStation"),
        ".var/app/org.duckstation.DuckStation/config/duckstation"
    );
    assert_eq!(data("macos", None, program), "Library/Application Support/DuckStation");
    assert_eq!(data("windows", None, program), "Local/DuckStation");
    fs::create_dir_all(home.join("Documents/DuckStation")).unwrap();
    assert_eq!(data("windows", None, program), "Documents/DuckStation");

    write(&home.join("apps/portable.txt"), "");
    assert_eq!(data("windows", None, program), "apps");
    let shim = home.join("shims/duckstation.exe");
    write(&shim, "program");
    write(&shim.with_extension("shim"), format!("path = \"{program}\"\r\n"));
    assert_eq!(data("windows", None, &shim.to_string_lossy()), "apps");
}
