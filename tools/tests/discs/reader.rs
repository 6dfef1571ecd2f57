//! Reads images by the standards' own definitions, slowly, and with none of the tool's code.

pub const SECTOR: usize = 2352;
pub const DATA: usize = 24;

#[derive(Clone, PartialEq)]
pub struct Image(pub Vec<u8>);

pub struct Record {
    pub name: String,
    pub start: usize,
    pub bytes: usize,
    /// The whole record, and where it is in the image.
    pub raw: Vec<u8>,
    pub at: usize,
}

pub fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

impl Image {
    pub fn sectors(&self) -> usize {
        self.0.len() / SECTOR
    }

    pub fn sector(&self, lba: usize) -> &[u8] {
        &self.0[lba * SECTOR..][..SECTOR]
    }

    pub fn data(&self, start: usize, bytes: usize) -> Vec<u8> {
        (start..).flat_map(|lba| &self.sector(lba)[DATA..][..2048]).take(bytes).copied().collect()
    }

    pub fn submodes(&self) -> Vec<u8> {
        (0..self.sectors()).map(|lba| self.sector(lba)[18]).collect()
    }

    fn record(&self, at: usize) -> Record {
        let raw = self.0[at..][..self.0[at].into()].to_vec();
        let name = String::from_utf8(raw[33..][..raw[32].into()].to_vec()).unwrap();
        Record { name, start: word(&raw, 2), bytes: word(&raw, 10), raw, at }
    }

    pub fn listing(&self, path: &str) -> Vec<Record> {
        let (folder, mut records) = (self.find(path), Vec::new());
        for lba in folder.start..folder.start + folder.bytes / 2048 {
            let (mut at, end) = (lba * SECTOR + DATA, lba * SECTOR + DATA + 2048);
            while at < end && self.0[at] != 0 {
                records.push(self.record(at));
                at += usize::from(self.0[at]);
            }
            assert!(at <= end, "a record crosses the end of sector {lba}");
        }
        records
    }

    /// The names in a folder, after "." and "..".
    pub fn names(&self, path: &str) -> Vec<String> {
        self.listing(path).into_iter().skip(2).map(|record| record.name).collect()
    }

    /// The record at a path such as `DATA/A.DAT`. The root's path is empty.
    pub fn find(&self, path: &str) -> Record {
        if path.is_empty() {
            return self.record(16 * SECTOR + DATA + 156);
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let is_it = |record: &Record| record.name.trim_end_matches(";1") == name;
        self.listing(folder).into_iter().find(is_it).unwrap_or_else(|| panic!("no {path}"))
    }

    pub fn file(&self, path: &str) -> Vec<u8> {
        let record = self.find(path);
        self.data(record.start, record.bytes)
    }
}

/// ECMA-130 14.3: the remainder by (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1), low bit first.
pub fn edc(bytes: &[u8]) -> [u8; 4] {
    let polynomial = [16, 15, 2, 0].iter().fold(0_u64, |sum, power| sum ^ 0x1_0007 << power);
    let mut remainder = 0_u32;
    for bit in bytes.iter().flat_map(|byte| (0..8).map(move |bit| u32::from(byte >> bit & 1))) {
        let feedback = (remainder ^ bit) & 1;
        remainder = remainder >> 1 ^ (feedback * (polynomial as u32).reverse_bits());
    }
    remainder.to_le_bytes()
}

/// ECMA-130 annex A: every P and Q code word has the roots 1 and alpha.
pub fn parity_holds(sector: &[u8], with_address: bool) -> bool {
    let mut bytes = sector[12..].to_vec();
    if !with_address {
        bytes[..4].fill(0);
    }
    let p = (0..43).map(|n| (0..26).map(|m| 43 * m + n).collect::<Vec<_>>());
    let q = (0..26)
        .map(|n| (0..43).map(|m| (44 * m + 43 * n) % 1118).chain([1118 + n, 1144 + n]).collect());
    let times_alpha = |value: u16| if value & 0x80 == 0 { value << 1 } else { value << 1 ^ 0x11D };
    p.chain(q).all(|words| {
        [0, 1].into_iter().all(|plane| {
            let symbols = || words.iter().map(|word| u16::from(bytes[2 * word + plane]));
            symbols().fold(0, |sum, symbol| sum ^ symbol) == 0
                && symbols().fold(0, |sum, symbol| times_alpha(sum) ^ symbol) == 0
        })
    })
}
