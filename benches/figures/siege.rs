//! The last wave of the last arena, fought by two bots with the sound on.

use crate::common::bot::Bot;
use crate::common::{Host, Machine, SIEGE, last_arena};
use crate::duckstation::Cost;
use crate::harness::Disc;
use crate::measure::{Run, busy, each, grouped, share, table};
use bestiary::siege::Phase;
use bestiary::siege::species::Kind;
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use bestiary_tools::Region;

pub fn print() {
    let runs = vec![
        ("NTSC", Region::Us, Video::Ntsc, Buttons::NONE),
        ("NTSC, X-ray and meter", Region::Us, Video::Ntsc, Buttons::TRIANGLE | Buttons::SELECT),
        ("PAL", Region::Eu, Video::Pal, Buttons::NONE),
    ];
    let heads = [
        "Video",
        "Most on foot",
        "Mites then",
        "Mean",
        "Worst",
        "think",
        "build",
        "Missed",
        "DuckStation GPU",
    ];
    table(
        "The Siege's last wave, as a share of that video mode's frame",
        &heads,
        &each(runs, measure),
    );
}

fn measure((name, region, video, views): (&str, Region, Video, Buttons)) -> Vec<String> {
    let (mut disc, mut host, mut bots) = (Disc::running_in(region), Host::new(video), Bot::pair());
    for machine in [&mut disc as &mut dyn Machine, &mut host] {
        machine.visit(SIEGE, last_arena());
        machine.press(Buttons::CROSS | views);
    }
    // The bots watch the host, which plays the same game.
    let (mut most, mut duckstation) = ((0, 0), Cost::default());
    let (mut earlier, mut last) = (Vec::new(), Vec::new());
    while host.game.phase() == Phase::Fighting {
        let battle = host.game.battle();
        let buttons = Bot::buttons(&mut bots, battle);
        if battle.waves.is_lull() || battle.waves.index + 1 < battle.world.arena().waves.len() {
            earlier.push(buttons);
        } else {
            last.push(buttons);
            most = most.max((battle.horde.walker_count(), battle.horde.count_of(Kind::Mite)));
            duckstation = duckstation.max(Cost::of(&host.frames));
        }
        host.frame_with(buttons);
    }
    earlier.into_iter().for_each(|buttons| disc.frame_with(buttons));
    let run = Run::of_two(&mut disc, last.into_iter());

    let of_frame = |cycles: u32| {
        format!("{:.1}%", 100.0 * f64::from(cycles) / f64::from(video.frame_cycles()))
    };
    let worst = run.worst();
    vec![
        name.into(),
        most.0.to_string(),
        most.1.to_string(),
        of_frame(run.mean(busy)),
        of_frame(busy(worst)),
        grouped(worst.think),
        grouped(worst.build),
        grouped(run.missed),
        share(duckstation.gpu),
    ]
}
