//! The structures of ISO 9660 (ECMA-119) and their CD-XA extensions, as bytes.

use super::date::Date;
use super::layout::Layout;
use super::project::Project;
use super::sector::DATA_BYTES;
use super::tree::{Kind, ROOT};

pub const DESCRIPTOR_SECTOR: u32 = 16;
pub const PATH_TABLE_SECTOR: u32 = 18;
pub const PRIMARY_DESCRIPTOR: &[u8] = b"\x01CD001\x01";
pub const TERMINATOR: &[u8] = b"\xFFCD001\x01";
pub const FOLDER_FLAG: u8 = 2;
/// How many entries of one folder, and how many folders, the BIOS keeps track of.
pub const BIOS_MAX_ENTRIES: usize = 30;
pub const BIOS_MAX_FOLDERS: usize = 45;

/// Offsets in the primary volume descriptor.
pub mod field {
    pub const VOLUME_SECTORS: usize = 80;
    pub const SET_SIZE: usize = 120;
    pub const SEQUENCE_NUMBER: usize = 124;
    pub const BLOCK_BYTES: usize = 128;
    pub const PATH_TABLE_BYTES: usize = 132;
    /// Four sector numbers: two little-endian tables, then two big-endian ones.
    pub const PATH_TABLES: usize = 140;
    pub const ROOT_RECORD: usize = 156;
    pub const TEXTS: std::ops::Range<usize> = 190..813;
    pub const DATES: usize = 813;
    pub const STRUCTURE_VERSION: usize = 881;
    pub const XA_SIGNATURE: usize = 1024;
}

/// A text in the volume descriptor, by its name in `<identifiers>`.
#[derive(Clone, Copy)]
pub(super) struct Identifier {
    pub name: &'static str,
    offset: usize,
    pub length: usize,
    pub default: &'static str,
}

pub(super) const IDENTIFIERS: [Identifier; 7] = [
    Identifier { name: "system", offset: 8, length: 32, default: "PLAYSTATION" },
    Identifier { name: "volume", offset: 40, length: 32, default: "" },
    Identifier { name: "volume_set", offset: 190, length: 128, default: "" },
    Identifier { name: "publisher", offset: 318, length: 128, default: "" },
    Identifier { name: "data_preparer", offset: 446, length: 128, default: "" },
    Identifier { name: "application", offset: 574, length: 128, default: "PLAYSTATION" },
    Identifier { name: "copyright", offset: 702, length: 37, default: "" },
];

fn both_orders_16(value: u16) -> Vec<u8> {
    [value.to_le_bytes(), value.to_be_bytes()].concat()
}

fn both_orders_32(value: u32) -> Vec<u8> {
    [value.to_le_bytes(), value.to_be_bytes()].concat()
}

pub(super) fn volume_descriptor(project: &Project, layout: &Layout) -> Vec<u8> {
    let mut bytes = vec![0; DATA_BYTES];
    let mut put = |at: usize, value: &[u8]| bytes[at..at + value.len()].copy_from_slice(value);
    put(0, PRIMARY_DESCRIPTOR);
    put(field::TEXTS.start, &vec![b' '; field::TEXTS.len()]);
    for (identifier, text) in IDENTIFIERS.iter().zip(&project.volume.identifiers) {
        let mut padded = text.clone().into_bytes();
        padded.resize(identifier.length, b' ');
        put(identifier.offset, &padded);
    }
    put(field::VOLUME_SECTORS, &both_orders_32(layout.sectors));
    put(field::SET_SIZE, &both_orders_16(1));
    put(field::SEQUENCE_NUMBER, &both_orders_16(1));
    put(field::BLOCK_BYTES, &both_orders_16(DATA_BYTES as u16));
    put(field::PATH_TABLE_BYTES, &both_orders_32(layout.path_table_bytes));
    for copy in 0..4 {
        let sector = PATH_TABLE_SECTOR + copy * layout.path_table_sectors();
        let sector = if copy < 2 { sector.to_le_bytes() } else { sector.to_be_bytes() };
        put(field::PATH_TABLES + 4 * copy as usize, &sector);
    }
    put(field::ROOT_RECORD, &record(project, layout, ROOT, "\0", false));
    let dates =
        [project.volume.created, project.volume.modified, Date::UNSPECIFIED, Date::UNSPECIFIED];
    put(field::DATES, &dates.map(Date::long).concat());
    put(field::STRUCTURE_VERSION, &[1]);
    if project.xa {
        put(field::XA_SIGNATURE, b"CD-XA001");
    }
    bytes
}

/// Lists every folder, level by level, with its sector and its parent's number.
pub(super) fn path_table(project: &Project, layout: &Layout, big_endian: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut folders = vec![(ROOT, 1_u16)];
    let mut number = 0;
    while let Some(&(index, parent)) = folders.get(usize::from(number)) {
        number += 1;
        let name = if index == ROOT { "\0" } else { &project.entries[index].name };
        let start = layout.extents[index].start;
        bytes.extend([name.len() as u8, 0]);
        bytes.extend(if big_endian { start.to_be_bytes() } else { start.to_le_bytes() });
        bytes.extend(if big_endian { parent.to_be_bytes() } else { parent.to_le_bytes() });
        bytes.extend(name.bytes());
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        let is_folder = |child: &&usize| matches!(project.entries[**child].kind, Kind::Folder);
        folders
            .extend(layout.children[index].iter().filter(is_folder).map(|&child| (child, number)));
    }
    bytes
}

/// A folder's records, in whole sectors. No record crosses from one sector to the next.
pub(super) fn listing(project: &Project, layout: &Layout, folder: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut add = |index, name: &str| {
        let record = record(project, layout, index, name, project.xa);
        if bytes.len() % DATA_BYTES + record.len() > DATA_BYTES {
            bytes.resize(bytes.len().next_multiple_of(DATA_BYTES), 0);
        }
        bytes.extend(record);
    };
    add(folder, "\0");
    add(project.entries[folder].parent, "\x01");
    for &index in &layout.children[folder] {
        let entry = &project.entries[index];
        match entry.kind {
            _ if entry.attributes.hidden > 1 => {}
            Kind::Folder => add(index, &entry.name),
            _ => add(index, &format!("{};1", entry.name)),
        }
    }
    bytes.resize(bytes.len().next_multiple_of(DATA_BYTES), 0);
    bytes
}

fn record(project: &Project, layout: &Layout, index: usize, name: &str, xa: bool) -> Vec<u8> {
    const XA_FORM_1: u16 = 0x0800;
    const XA_INTERLEAVED_FORMS: u16 = 0x3800;
    const XA_AUDIO: u16 = 0x4000;
    const XA_FOLDER: u16 = 0x8000;

    let (entry, extent) = (&project.entries[index], &layout.extents[index]);
    let attributes = entry.attributes;
    let length = match entry.kind {
        Kind::File { bytes, .. } => bytes as u32,
        _ => (extent.len() * DATA_BYTES) as u32,
    };
    let (flags, xa_flags, file_number) = match entry.kind {
        Kind::Folder => (FOLDER_FLAG, XA_FORM_1 | XA_FOLDER, 0),
        Kind::Audio => (0, XA_AUDIO, 0),
        Kind::Stream { has_subheaders: true, file_number, .. } => match attributes.stream_flags {
            0xFF => (0, XA_INTERLEAVED_FORMS, file_number),
            own => (0, u16::from(own) << 8, file_number),
        },
        _ => (0, XA_FORM_1, 0),
    };
    let mut bytes = vec![0, 0];
    bytes.extend(both_orders_32(extent.start));
    bytes.extend(both_orders_32(length));
    bytes.extend(entry.date.short());
    bytes.extend([flags | attributes.hidden, 0, 0]);
    bytes.extend(both_orders_16(1));
    bytes.push(name.len() as u8);
    bytes.extend(name.bytes());
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    if xa {
        let words = [attributes.group, attributes.user, attributes.permissions | xa_flags];
        bytes.extend(words.into_iter().flat_map(u16::to_be_bytes));
        bytes.extend([b'X', b'A', file_number, 0, 0, 0, 0, 0]);
    }
    bytes[0] = bytes.len() as u8;
    bytes
}
