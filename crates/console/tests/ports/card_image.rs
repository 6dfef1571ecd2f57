//! The 128 KB of a card, laid out as psx-spx describes.

pub const SECTOR: usize = 128;
pub const BLOCK: usize = 64 * SECTOR;

#[derive(Clone, PartialEq, Eq)]
pub struct Image(pub Vec<u8>);

impl Image {
    pub fn unformatted() -> Self {
        Self(vec![0xFF; 16 * BLOCK])
    }

    pub fn formatted() -> Self {
        let mut image = Self::unformatted();
        image.set_checked(0, b"MC");
        image.set_checked(63, b"MC");
        (1..16).for_each(|block| image.set_entry(block, 0xA0, 0, 0xFFFF, ""));
        (0..20).for_each(|place| image.list_bad(place, u32::MAX));
        image
    }

    /// Other games have blocks 1, 2, 4 and 5, and a deleted save is in 3: the first unused is 6.
    pub fn well_used() -> Self {
        let mut image = Self::formatted();
        image.add_file("BASLUS-00001ONE", &[1]);
        image.add_file("BESLES-00002THREE", &[4, 2, 5]);
        image.add_file("BISLPS-00003GONE", &[3]);
        image.set_entry(3, 0xA1, 0x2000, 0xFFFF, "BISLPS-00003GONE");
        image
    }

    pub fn sector(&self, number: usize) -> &[u8] {
        &self.0[number * SECTOR..][..SECTOR]
    }

    pub fn sector_mut(&mut self, number: usize) -> &mut [u8] {
        &mut self.0[number * SECTOR..][..SECTOR]
    }

    /// The sectors that differ from another image's.
    pub fn changes(&self, other: &Self) -> Vec<usize> {
        (0..1024).filter(|&number| self.sector(number) != other.sector(number)).collect()
    }

    pub fn add_file(&mut self, name: &str, blocks: &[usize]) {
        for (index, &block) in blocks.iter().enumerate() {
            let next = blocks.get(index + 1).map_or(0xFFFF, |&next| next as u16 - 1);
            match (index, next) {
                (0, _) => self.set_entry(block, 0x51, (blocks.len() * BLOCK) as u32, next, name),
                (_, 0xFFFF) => self.set_entry(block, 0x53, 0, next, ""),
                _ => self.set_entry(block, 0x52, 0, next, ""),
            }
            self.0[block * BLOCK..][..BLOCK].fill(block as u8);
        }
    }

    pub fn set_entry(&mut self, block: usize, state: u32, size: u32, next: u16, name: &str) {
        let fields: [&[u8]; 4] =
            [&state.to_le_bytes(), &size.to_le_bytes(), &next.to_le_bytes(), name.as_bytes()];
        self.set_checked(block, &fields.concat());
    }

    pub fn list_bad(&mut self, place: usize, sector: u32) {
        self.set_checked(16 + place, &sector.to_le_bytes());
    }

    fn set_checked(&mut self, number: usize, bytes: &[u8]) {
        let sector = self.sector_mut(number);
        sector.fill(0);
        sector[..bytes.len()].copy_from_slice(bytes);
        sector[127] = xor(bytes);
    }
}

pub fn xor(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}
