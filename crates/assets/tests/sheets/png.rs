//! Writes every kind of PNG straight from the specification, sharing nothing with the decoder.

pub const GREY: u8 = 0;
pub const RGB: u8 = 2;
pub const INDEXED: u8 = 3;
pub const GREY_ALPHA: u8 = 4;
pub const RGBA: u8 = 6;

/// Adam7's passes: first column, first row, and the steps between columns and between rows.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub struct Png {
    pub width: usize,
    pub height: usize,
    pub colour_type: u8,
    pub bits: u8,
    pub interlaced: bool,
    /// Chunks between the header and the pixels.
    pub chunks: Vec<(&'static str, Vec<u8>)>,
}

impl Png {
    pub fn new(width: usize, height: usize, colour_type: u8, bits: u8) -> Self {
        Self { width, height, colour_type, bits, interlaced: false, chunks: Vec::new() }
    }

    pub fn encode(&self, samples: impl Fn(usize, usize) -> Vec<u16>) -> Vec<u8> {
        let passes: &[_] = if self.interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
        let mut rows = Vec::new();
        for &[left, top, across, down] in passes.iter().filter(|pass| pass[0] < self.width) {
            for y in (top..self.height).step_by(down) {
                let row = (left..self.width).step_by(across).flat_map(|x| samples(x, y));
                rows.push(0);
                rows.extend(self.pack(&row.collect::<Vec<_>>()));
            }
        }
        self.around(&rows)
    }

    /// The file that holds these filtered rows, whether or not they suit its header.
    pub fn around(&self, rows: &[u8]) -> Vec<u8> {
        let mut header = [self.width as u32, self.height as u32].map(u32::to_be_bytes).concat();
        header.extend([self.bits, self.colour_type, 0, 0, self.interlaced.into()]);
        let mut chunks = vec![("IHDR", header)];
        chunks.extend(self.chunks.clone());
        chunks.push(("IDAT", miniz_oxide::deflate::compress_to_vec_zlib(rows, 1)));
        chunks.push(("IEND", Vec::new()));
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, data) in chunks {
            let body = [name.as_bytes(), &data].concat();
            file.extend((data.len() as u32).to_be_bytes());
            file.extend(&body);
            file.extend(crc32fast::hash(&body).to_be_bytes());
        }
        file
    }

    fn pack(&self, samples: &[u16]) -> Vec<u8> {
        if self.bits == 16 {
            return samples.iter().flat_map(|sample| sample.to_be_bytes()).collect();
        }
        let byte = |samples: &[u16]| -> u8 {
            samples.iter().zip(1..).map(|(&sample, n)| (sample as u8) << (8 - n * self.bits)).sum()
        };
        samples.chunks(8 / usize::from(self.bits)).map(byte).collect()
    }
}
