//! What a frame's packets cost by DuckStation's rules, whose GPU is slower than Beetle's.
//!
//! The figures are those of its `gpu.cpp` and `dma.cpp`. Nothing is clipped here, so this errs high.

use bestiary::Frames;

/// CPU cycles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// For which the GPU is busy. It works beside the CPU, so it may take the whole frame.
    pub gpu: u32,
    /// For which DMA stops the CPU. Beetle charges nothing for this.
    pub dma: u32,
}

impl Cost {
    pub fn of(frames: &Frames) -> Self {
        let (mut gpu, mut dma) = (Gpu::default(), 0);
        for mut packet in frames.packets() {
            let words = packet.len() as u32;
            dma += if words == 0 { 8 } else { 13 + words + words.div_ceil(16) };
            while !packet.is_empty() {
                packet = &packet[gpu.command(packet)..];
            }
        }
        Self { gpu: gpu.ticks.div_ceil(2), dma }
    }

    pub fn max(self, other: Self) -> Self {
        Self { gpu: self.gpu.max(other.gpu), dma: self.dma.max(other.dma) }
    }
}

#[derive(Default)]
struct Gpu {
    /// Two to a CPU cycle.
    ticks: u32,
    is_8_bit: bool,
    palette: u32,
}

impl Gpu {
    /// Charges for the command at the start of `words`, and returns its length.
    fn command(&mut self, words: &[u32]) -> usize {
        let code = words[0] >> 24;
        let (is_textured, is_blended) = (code & 4 != 0, code & 2 != 0);
        let point = |index: usize| (words[index] as i16 as i32, (words[index] >> 16) as i16 as i32);
        let (ticks, length) = match code {
            0x20..0x40 if !is_textured => {
                let (is_shaded, corners) = (code & 0x10 != 0, if code & 8 == 0 { 3 } else { 4 });
                let corner = |index: usize| point(1 + index * (1 + usize::from(is_shaded)));
                let triangle = |first: usize| {
                    let [a, b, c] = [first, first + 1, first + 2].map(corner);
                    let area = ((b.0 - a.0) * (c.1 - a.1)).abs_diff((b.1 - a.1) * (c.0 - a.0)) / 2;
                    if is_blended { area + area.div_ceil(2) } else { area }
                };
                let setup = [[46, 334], [82, 370]][corners - 3][usize::from(is_shaded)];
                let length = if is_shaded { 2 * corners } else { 1 + corners };
                (setup + (0..corners - 2).map(triangle).sum::<u32>(), length)
            }
            0x40..0x48 => {
                let (from, to) = (point(1), point(2));
                (16 + 1 + from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)), 3)
            }
            0x60..0x80 => {
                let (fixed, length) =
                    ([0, 1, 8, 16][code as usize >> 3 & 3], 2 + usize::from(is_textured));
                let (width, height) = if fixed == 0 { point(length) } else { (fixed, fixed) };
                let (width, height) = (width as u32, height as u32);
                let blending = if is_blended { width.div_ceil(2) } else { 0 };
                let texels = if is_textured { self.texels(words[2], width, height) } else { 0 };
                (16 + (width + blending + texels) * height, length + usize::from(fixed == 0))
            }
            0xE1..=0xE6 => {
                if code == 0xE1 {
                    self.is_8_bit = words[0] >> 7 & 3 == 1;
                }
                (1, 1)
            }
            _ => panic!("no cost is known for GPU command {code:02X}"),
        };
        self.ticks += ticks;
        length
    }

    /// What its texture adds to each row of a sprite. A change of palette is charged at once.
    fn texels(&mut self, texel: u32, width: u32, height: u32) -> u32 {
        if std::mem::replace(&mut self.palette, texel >> 16) != texel >> 16 {
            self.ticks += if self.is_8_bit { 256 } else { 16 };
        }
        match self.is_8_bit {
            true if width > 128 => width / 4 * 8,
            true if width * height > 2048 => width / 4 * 4 * (128 / width),
            _ => width,
        }
    }
}
