//! Follows the BIOS from `SYSTEM.CNF` to the program that it boots.

use anyhow::{Context, Result, bail, ensure};

use super::exe;
use super::file_system::{Entry, Files};
use super::report::{Report, Topic};
use super::sectors::Track;
use crate::disc::iso::BIOS_MAX_ENTRIES;
use crate::disc::sector::DATA_BYTES;
use crate::disc::system_cnf::{self, DEFAULT_BOOT, NAME, Setting};

pub fn check(track: &mut Track, files: &Files, report: &mut Report) {
    let (place, path) = match find(files, NAME, report) {
        Some(entry) => {
            let place = format!("sector {}: {NAME}", entry.start);
            let path = check_settings(track, entry, &place, report);
            (place, path)
        }
        None => {
            (format!("sector {}: with no {NAME}", files.root_sector()), Ok(DEFAULT_BOOT.into()))
        }
    };
    let checked = path.and_then(|path| {
        let entry = find(files, &path, report)
            .with_context(|| format!("the boot file {path} is not on the disc"))?;
        let bytes = track.read(entry.start, exe::MAX_BYTES.min(entry.bytes as usize));
        let bytes = bytes.with_context(|| format!("the boot file {path} cannot be read"))?;
        // The BIOS loads whole sectors, whatever the size in the file's record.
        let length = u64::from(entry.bytes).next_multiple_of(DATA_BYTES as u64);
        exe::check(&bytes, length, &format!("sector {}: {path}: ", entry.start), report);
        Ok(())
    });
    if let Err(cause) = checked {
        report.fault(Topic::Boot, place, cause);
    }
}

fn find<'a>(files: &'a Files, path: &str, report: &mut Report) -> Option<&'a Entry> {
    let (entry, position) = files.find(path).filter(|(entry, _)| !entry.is_folder)?;
    if position >= BIOS_MAX_ENTRIES {
        let cause = format!(
            "{path} is entry {} of its folder, but the BIOS is sure to see only {BIOS_MAX_ENTRIES}",
            position + 1
        );
        report.warn(format!("sector {}", entry.start), cause);
    }
    Some(entry)
}

/// Checks `SYSTEM.CNF` as the BIOS reads it (one sector of plain bytes), and returns what it boots.
fn check_settings(
    track: &mut Track,
    entry: &Entry,
    place: &str,
    report: &mut Report,
) -> Result<String> {
    let bytes = track.read(entry.start, DATA_BYTES.min(entry.bytes as usize))?;
    let is_unicode = bytes.starts_with(b"\xEF\xBB\xBF")
        || bytes.starts_with(b"\xFF\xFE")
        || bytes.starts_with(b"\xFE\xFF")
        || bytes.iter().take(2).filter(|&&byte| byte == 0).count() == 1;
    ensure!(
        !is_unicode,
        "it is UTF-16 or has a byte order mark, which the BIOS cannot read: save it as ASCII"
    );
    let text = String::from_utf8_lossy(&bytes);
    let text = text.split(['\0', '\x1A']).next().unwrap_or_default();
    if text.matches('\n').count() != text.matches("\r\n").count() {
        report.warn(place, "its lines should end in CRLF");
    }
    let value = |key: &str| {
        let is_key = |setting: &Setting| setting.key.eq_ignore_ascii_case(key);
        system_cnf::settings(text).find(is_key).map(|setting| setting.value)
    };
    for key in ["TCB", "EVENT", "STACK"] {
        let Some(value) = value(key) else {
            report.warn(place, format!("it has no {key}, which some BIOSes then take as 0"));
            continue;
        };
        let digits = value.split([' ', '\t', ';']).next().unwrap_or_default();
        match u32::from_str_radix(digits, 16) {
            Err(_) => report.fault(
                Topic::Boot,
                place,
                format!("{key} = {value} is not a bare hexadecimal number"),
            ),
            Ok(top @ 1..) if key == "STACK" && !exe::can_be_a_stack(top) => {
                report.fault(
                    Topic::Boot,
                    place,
                    format!("STACK = {value} is not on a word of free RAM"),
                );
            }
            Ok(_) => {}
        }
    }
    let form = "BOOT = cdrom:\\GAME.EXE;1";
    match value("BOOT") {
        Some(boot) => Ok(system_cnf::path_in(boot)
            .with_context(|| format!("BOOT = {boot} is not of the form {form}"))?
            .into()),
        None if value("BOOT2").is_some() => {
            bail!("it has BOOT2 and no BOOT: this is a PlayStation 2 disc")
        }
        None => bail!("it has no line like {form}"),
    }
}
