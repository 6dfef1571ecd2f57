//! The frame loop: read the pads, step, draw, flip.

#![no_std]
#![no_main]

use bestiary_console::gpu::{Colour, Frames};
use bestiary_console::hw::Console;
use bestiary_console::pad::{Buttons, Pads};

bestiary_console::entry!(main);

fn main(mut console: Console) -> ! {
    let mut frames = Frames::<256>::new();
    let mut pads = Pads::new();
    let mut x = 0;
    loop {
        let [pad, _] = pads.poll(&mut console.port, Default::default());
        x = (x + if pad.buttons.contains(Buttons::RIGHT) { 4 } else { 1 }) % 320;
        let mut list = frames.begin();
        list.clear(Colour::hex(0x102040));
        list.rectangle((x, 100), (32, 32), Colour::hex(0xFFC040));
        drop(list);
        console.screen.show(&frames);
    }
}
