//! Our image of a project against the one that mkpsxiso made of it.
//!
//! `MKPSXISO_REFERENCE` names a folder with `reference.xml`, its sources, and mkpsxiso's
//! `reference.bin` and `reference.cue`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const SECTOR: usize = 2352;
const DATA: usize = 24;
const CHECKSUMS: usize = DATA + 2048;

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// Where in the image the records of a folder, and of those below it, keep their dates.
fn find_stamps(image: &[u8], record: usize, stamps: &mut BTreeSet<usize>) {
    let (first, bytes) = (word(image, record + 2), word(image, record + 10));
    for sector in first..first + bytes / 2048 {
        let mut at = sector * SECTOR + DATA;
        while at < sector * SECTOR + CHECKSUMS && image[at] != 0 {
            stamps.extend(at + 18..at + 25);
            if image[at + 25] & 2 != 0 && image[at + 33] > 1 {
                find_stamps(image, at, stamps);
            }
            at += usize::from(image[at]);
        }
    }
}

#[test]
#[ignore = "needs an image made by mkpsxiso, in the folder MKPSXISO_REFERENCE"]
fn our_image_equals_mkpsxisos_apart_from_date_stamps() {
    let folder = env::var_os("MKPSXISO_REFERENCE").expect("MKPSXISO_REFERENCE must name a folder");
    let folder = PathBuf::from(folder).canonicalize().unwrap();
    let out = tempfile::tempdir().unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_bestiary-tools"));
    let status = tool.arg("disc").arg(folder.join("reference.xml")).current_dir(&out).status();
    assert!(status.unwrap().success());

    let read =
        |name| (fs::read(out.path().join(name)).unwrap(), fs::read(folder.join(name)).unwrap());
    let (our_cue, their_cue) = read("reference.cue");
    assert_eq!(our_cue, their_cue);
    let (ours, theirs) = read("reference.bin");
    assert_eq!(ours.len(), theirs.len());

    let mut stamps = BTreeSet::new();
    find_stamps(&theirs, 16 * SECTOR + DATA + 156, &mut stamps);
    let mut restamped = None;
    for at in (0..ours.len()).filter(|&at| ours[at] != theirs[at]) {
        let (sector, offset) = (at / SECTOR, at % SECTOR);
        if stamps.contains(&at) {
            restamped = Some(sector);
        } else {
            assert!(
                restamped == Some(sector) && offset >= CHECKSUMS,
                "sector {sector} differs at byte {offset}"
            );
        }
    }
}
