//! The Zombie exhibit at its busiest.

use crate::common::{Machine, exhibits};
use crate::harness::Disc;
use bestiary_console::pad::Buttons;

#[test]
fn no_mind_misses_a_frame_while_the_player_walks_about_changing_walls() {
    let (chapter, exhibit, _) = exhibits().into_iter().find(|entry| entry.2 == "Zombie").unwrap();
    let mut disc = Disc::running();
    disc.press(Buttons::TRIANGLE | Buttons::SELECT);
    disc.visit(chapter, exhibit);
    for variant in ["race", "plain", "memory", "field"] {
        disc.wait(150);
        let mut worst = 0;
        for frame in 0..300 {
            let way = [Buttons::UP, Buttons::LEFT, Buttons::DOWN, Buttons::LEFT][frame / 50 % 4];
            disc.hold(if frame % 12 == 0 { way | Buttons::CROSS } else { way }, 1);
            worst = worst.max(disc.probe().timing.cycles);
        }
        disc.press(Buttons::SQUARE);
        println!("{variant}: at most {worst} cycles a frame");
        assert_eq!(disc.probe().timing.missed, 0, "{variant}");
    }
}
