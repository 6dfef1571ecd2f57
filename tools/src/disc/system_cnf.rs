//! `SYSTEM.CNF`, which tells the BIOS what to boot.

pub const NAME: &str = "SYSTEM.CNF";
/// What the BIOS boots from a disc that has no `SYSTEM.CNF`.
pub const DEFAULT_BOOT: &str = "PSX.EXE";

/// A line of the form `KEY = value`.
pub struct Setting<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

pub fn settings(text: &str) -> impl Iterator<Item = Setting<'_>> {
    let pairs = text.split(['\r', '\n']).filter_map(|line| line.split_once('='));
    pairs.map(|(key, value)| Setting { key: key.trim(), value: value.trim() })
}

/// The path in a `BOOT` value: `DIR\GAME.EXE` from `cdrom:\DIR\GAME.EXE;1 argument`.
pub fn path_in(boot: &str) -> Option<&str> {
    let (device, path) = boot.split_whitespace().next()?.split_once(':')?;
    let path = path.split(';').next()?.trim_start_matches('\\');
    let is_disc = device.trim_end_matches('0').eq_ignore_ascii_case("cdrom");
    (is_disc && !path.is_empty()).then_some(path)
}

/// The boot file's path on the disc, as `text` spells it.
pub fn boot_path(text: &str) -> Option<&str> {
    path_in(settings(text).find(|setting| setting.key.eq_ignore_ascii_case("BOOT"))?.value)
}

/// `text` with the boot file called `name`, in the same folder, and with CRLF line ends.
pub fn with_boot_name(text: &str, name: &str) -> String {
    let rename = |line: &str| match boot_path(line) {
        Some(path) => {
            let old = path.rsplit('\\').next().unwrap_or(path);
            let (key, value) = line.split_once(':').unwrap_or(("", line));
            let renamed = format!("{}{name}", &path[..path.len() - old.len()]);
            format!("{key}:{}\r\n", value.replacen(path, &renamed, 1))
        }
        None => format!("{line}\r\n"),
    };
    text.lines().map(rename).collect()
}
