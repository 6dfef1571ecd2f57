//! The game as `make debug` builds it.

use crate::common::{Machine, SIEGE, exhibits, restless};
use crate::crowds::push;
use crate::harness::Disc;
use bestiary_console::pad::Buttons;
use bestiary_tools::build;
use bestiary_tools::emulator::Options;
use std::path::Path;

#[test]
fn the_debug_disc_fits_and_plays_every_exhibit_and_a_battle_without_tripping_a_check() {
    let mut args = build::Args::default();
    args.debug = true;
    args.out = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("debug"));
    let mut disc = Disc::switched_on(&build::run(args).unwrap().cue, &Options::default());
    disc.run_until_shown(20);
    push(&mut disc, Buttons::TRIANGLE);
    for (chapter, exhibit, name) in exhibits().into_iter().chain([(SIEGE, 0, "Siege")]) {
        if (chapter, exhibit) != (0, 0) {
            // It is slower, so a press must be longer.
            push(&mut disc, if exhibit == 0 { Buttons::R2 } else { Buttons::R1 });
        }
        push(&mut disc, Buttons::CROSS);
        restless(7).take(40).for_each(|buttons| disc.hold(buttons, 1));
        let shown = disc.probe().timing.frames;
        disc.wait(8);
        assert!(disc.probe().timing.frames > shown, "it has crashed in {name}");
        assert_eq!(disc.place(), (chapter, exhibit));
    }
}
