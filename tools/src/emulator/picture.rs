//! A frame of video.

use std::fmt;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;

/// A picture in 8-bit red, green and blue.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        at: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| at(x, y)));
        }
        Self { width, height, pixels }
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every pixel, row by row from the top left.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// One pixel. Panics if it is outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width..][..self.width][x]
    }

    /// A copy of this size, with hard-edged pixels.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| {
            self.pixel(x * self.width / width, y * self.height / height)
        })
    }

    /// Writes it as a PNG file, creating the folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let write = || -> Result<()> {
            let mut draft = files::draft_beside(path)?;
            let (width, height) = (self.width as u32, self.height as u32);
            let mut encoder = png::Encoder::new(BufWriter::new(&mut draft), width, height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Best);
            // Pixel art repeats exactly, and packs best as it is.
            encoder.set_filter(png::FilterType::NoFilter);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()?;
            files::persist(draft, path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Reads a PNG file of any colour type, ignoring transparency.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&files::read(path)?).with_context(|| format!("cannot read {}", path.display()))
    }

    fn decode(png: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(png);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size()];
        let info = reader.next_frame(&mut bytes)?;
        let channels = info.color_type.samples();
        Ok(Self::from_fn(info.width as usize, info.height as usize, |x, y| {
            match bytes[y * info.line_size + x * channels..][..channels] {
                [red, green, blue, ..] => [red, green, blue],
                ref grey => [grey[0]; 3],
            }
        }))
    }
}

/// Short, so that a failed comparison does not print every pixel.
impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture({}x{})", self.width, self.height)
    }
}
