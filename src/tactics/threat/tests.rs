extern crate std;

use super::*;
use crate::exhibit::rig::Rig;
use bestiary_brains::threat::Goal;

fn rig(variant: usize) -> Rig<Threat> {
    Rig::new(Params::default(), variant, 1)
}

fn hunts_player(rig: &Rig<Threat>) -> bool {
    rig.exhibit
        .hounds
        .iter()
        .any(|hound| hound.body.is_alive() && hound.mind.goal() == Goal::Fight(PLAYER))
}

#[test]
fn between_twins_a_hound_dithers_only_without_its_margins() {
    let [(steady, steady_bites), (dithering, dithering_bites)] = [1, NO_MARGIN].map(|variant| {
        let mut rig = rig(variant);
        let mut bites = false;
        for _ in 0..600 {
            rig.run(1, Buttons::NONE);
            bites |= rig.exhibit.hounds[0].body.is_acting();
        }
        (rig.exhibit.hounds[0].turns, bites)
    });
    std::println!("in ten seconds it turns {steady} times with margins, and {dithering} without");
    assert!(steady <= 1 && dithering >= 12);
    assert!(steady_bites && !dithering_bites);
}

#[test]
fn darts_draw_a_hound_to_the_player_and_the_pen_takes_them_off_every_list() {
    let mut rig = rig(SKIRMISH);
    rig.run(120, Buttons::NONE);
    rig.run(150, Buttons::CROSS);
    assert!(hunts_player(&rig));

    let mut rig = self::rig(SKIRMISH);
    rig.run(12, Buttons::DOWN | Buttons::LEFT | Buttons::CROSS);
    rig.run(70, Buttons::LEFT | Buttons::CROSS);
    assert!(PEN.area().contains(rig.scene.player.position), "{:?}", rig.scene.player.position);
    rig.run(120, Buttons::CROSS);
    rig.run(30, Buttons::NONE);
    let lists = rig.exhibit.hounds.iter().filter(|hound| hound.body.is_alive());
    assert!(lists.flat_map(|hound| hound.mind.foes()).all(|foe| foe.id != PLAYER));
}

#[test]
fn left_alone_hounds_go_on_razing_towers_taking_lures_and_coming_back() {
    let mut rig = rig(SKIRMISH);
    for minute in 0..5 {
        let lives = |rig: &Rig<Threat>| {
            let towers: u16 =
                rig.exhibit.towers.iter().map(|tower| tower.body.id.generation()).sum();
            (towers, rig.exhibit.hounds.iter().map(|hound| hound.body.id.generation()).sum::<u16>())
        };
        let (before, mut taken) = (lives(&rig), [false; 2]);
        for _ in 0..3600 {
            rig.run(1, Buttons::NONE);
            taken[0] |= rig.exhibit.pickups[0].gone_for == PICKUP_TICKS;
            taken[1] |= rig.exhibit.hounds.iter().any(|hound| hound.frenzy > 0);
        }
        let after = lives(&rig);
        assert!(after.0 > before.0 && after.1 > before.1 && taken == [true; 2], "minute {minute}");
    }
}
