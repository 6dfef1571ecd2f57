//! Each arena's battle, fought to its end by two bots with the sound on.

use crate::common::bot::Bot;
use crate::common::{Host, Machine, SIEGE, last_arena};
use crate::harness::Core;
use crate::measure::{Run, in_each_core};
use bestiary::siege::Phase;
use bestiary::siege::arena::ARENAS;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use bestiary_tools::Region;

pub fn print() {
    let row =
        |arena: usize, region, note| (format!("{}{note}", ARENAS[arena].name), (arena, region));
    let ntsc = (0..=last_arena()).map(|arena| row(arena, Region::Us, ""));
    let rows: Vec<_> = ntsc.chain([row(last_arena(), Region::Eu, ", PAL")]).collect();
    in_each_core("Each battle's worst frame, with X-ray and meter", "Arena", &rows, measure);
}

fn measure(core: &Core, &(arena, region): &(usize, Region)) -> String {
    let video = if region == Region::Eu { Video::Pal } else { Video::Ntsc };
    let (mut disc, mut host, mut bots) = (core.running(region), Host::new(video), Bot::pair());
    for machine in [&mut disc as &mut dyn Machine, &mut host] {
        machine.visit(SIEGE, arena);
        machine.press(Buttons::CROSS | Buttons::TRIANGLE | Buttons::SELECT);
    }
    // The bots watch the host, which plays the same game.
    let input = std::iter::from_fn(|| {
        let buttons = Bot::buttons(&mut bots, host.game.battle());
        host.think(buttons);
        (host.game.phase() == Phase::Fighting).then_some(buttons)
    });
    Run::of_two(&mut disc, input).worst(region)
}
