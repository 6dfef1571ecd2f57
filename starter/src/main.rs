//! Walk with the D-pad, and an imp gives chase. `bestiary-tools run` plays it.

#![no_std]
#![no_main]

use bestiary_brains::chase::{Chaser, Mood, Params};
use bestiary_brains::{Rect, Vec2};
use bestiary_console::gpu::{Colour, Frames};
use bestiary_console::hw::Console;
use bestiary_console::pad::{Buttons, Pads, Rumble};

/// A sprite for each PNG in `assets/art`, made by `build.rs`.
mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

/// Where a sprite's top left corner can be.
const FIELD: Rect = Rect::whole(16, 12, 288, 212);

bestiary_console::entry!(main);

fn main(mut console: Console) -> ! {
    console.screen.upload(art::UPLOADS);
    let mut frames = Frames::<1024>::new();
    let mut pads = Pads::new();
    let mut hero = FIELD.centre();
    let mut imp = Chaser::new(FIELD.min);

    loop {
        let [pad, _] = pads.poll(&mut console.port, [Rumble::default(); 2]);
        let held = |button| i32::from(pad.buttons.contains(button));
        let across = held(Buttons::RIGHT) - held(Buttons::LEFT);
        let down = held(Buttons::DOWN) - held(Buttons::UP);
        hero = FIELD.clamp(hero + Vec2::whole(across, down) * 2);

        imp.think(&Params::DEFAULT, Mood::Attack, hero, FIELD);

        let mut list = frames.begin();
        list.clear(Colour::hex(0x284850));
        list.sprite(art::CAST.frame(0), hero.round(), Colour::WHITE);
        list.sprite(art::CAST.frame(1), imp.position.round(), Colour::WHITE);
        drop(list);
        console.screen.show(&frames);
    }
}
