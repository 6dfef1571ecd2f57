//! The sound chip's registers.

use super::io::Io;

const MAIN_VOLUME: [Io<u16>; 2] = pair(0x1D80);
const REVERB_VOLUME: [Io<u16>; 2] = pair(0x1D84);
const KEY_OFF: [Io<u16>; 2] = pair(0x1D8C);
const PITCH_MODULATION: [Io<u16>; 2] = pair(0x1D90);
const NOISE: [Io<u16>; 2] = pair(0x1D94);
const REVERB: [Io<u16>; 2] = pair(0x1D98);
const REVERB_BASE: Io<u16> = Io::at(0x1DA2);

const fn pair(offset: usize) -> [Io<u16>; 2] {
    [Io::at(offset), Io::at(offset + 2)]
}

/// Stops every sound. The boot chime can otherwise drone on from the reverb buffer.
pub(super) fn silence() {
    let settings = [
        (MAIN_VOLUME, 0),
        (REVERB_VOLUME, 0),
        (KEY_OFF, 0xFFFF),
        (PITCH_MODULATION, 0),
        (NOISE, 0),
        (REVERB, 0),
    ];
    for (halves, value) in settings {
        halves.iter().for_each(|half| half.write(value));
    }
    REVERB_BASE.write(0xFFFE);
}
