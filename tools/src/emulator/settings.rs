//! A core's options and devices: what it offers, and what is chosen.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

use anyhow::{Context, Result, ensure};

/// What a core must be told in order to run here, where its default is something else.
const NEEDED: &[(&str, &str)] = &[
    ("beetle_psx_crop_overscan", "disabled"),
    ("beetle_psx_renderer", "software"),
    ("beetle_psx_skip_bios", "disabled"),
    ("swanstation_BIOS_PathNTSCJ", "scph5500.bin"),
    ("swanstation_BIOS_PathNTSCU", "scph5501.bin"),
    ("swanstation_BIOS_PathPAL", "scph5502.bin"),
    ("swanstation_GPU_Renderer", "Software"),
    // Its default takes over a signal, which several consoles in one process cannot share.
    ("swanstation_CPU_FastmemMode", "LUT"),
];

#[derive(Default)]
pub struct Settings {
    /// Each option's values. The first is its default.
    offered: HashMap<String, Vec<String>>,
    values: HashMap<String, CString>,
    /// What can be plugged into a socket: its description, and its number.
    pub devices: Vec<(String, u32)>,
}

impl Settings {
    pub fn new(chosen: &[(String, String)]) -> Result<Self> {
        let chosen = chosen.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let mut values = HashMap::new();
        for (key, value) in NEEDED.iter().copied().chain(chosen) {
            values.insert(key.to_owned(), CString::new(value)?);
        }
        Ok(Self { values, ..Self::default() })
    }

    /// Notes an option, which a core describes as `Title; default|other|other`.
    pub fn offer(&mut self, key: &CStr, description: &CStr) {
        let (key, description) = (key.to_string_lossy(), description.to_string_lossy());
        let Some((_, choices)) = description.split_once("; ") else { return };
        let choices: Vec<_> = choices.split('|').map(str::to_owned).collect();
        let default = CString::new(choices[0].as_str()).unwrap_or_default();
        self.values.entry(key.to_string()).or_insert(default);
        self.offered.insert(key.into_owned(), choices);
    }

    pub fn value(&self, key: &CStr) -> Option<&CStr> {
        self.values.get(key.to_str().ok()?).map(CString::as_c_str)
    }

    /// Refuses a choice that the core does not offer, and would ignore.
    pub fn check(&self, chosen: &[(String, String)]) -> Result<()> {
        for (key, value) in chosen {
            let choices =
                self.offered.get(key).with_context(|| format!("it has no option {key}"))?;
            ensure!(choices.contains(value), "{key} is one of {}, not {value}", choices.join(", "));
        }
        Ok(())
    }

    /// The number of the first device whose description has this word.
    pub fn device(&self, word: &str) -> Option<u32> {
        let is_it = |(description, _): &&(String, u32)| description.to_lowercase().contains(word);
        self.devices.iter().find(is_it).map(|device| device.1)
    }
}
