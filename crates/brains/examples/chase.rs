//! An imp runs down a player who is half as fast. `cargo run --example chase`

use bestiary_brains::chase::{Chaser, Mood, Params};
use bestiary_brains::{Rect, Vec2, whole};

const FIELD: Rect = Rect::whole(0, 0, 39, 11);
const PARAMS: Params = Params { attack_speed: whole(2), ..Params::DEFAULT };

pub fn main() {
    let mut player = Vec2::whole(14, 9);
    let mut imp = Chaser::new(Vec2::whole(2, 1));
    let mut floor = [['.'; 40]; 12];

    for tick in 1.. {
        player = FIELD.clamp(player + Vec2::whole(1, 0));
        let decision = imp.think(&PARAMS, Mood::Attack, player, FIELD);

        let (offset, step) = (decision.offset.round(), decision.step.round());
        println!("tick {tick:2}: the player is {offset:2?} away, so the imp steps {step:?}");
        let (x, y) = imp.position.round();
        floor[y as usize][x as usize] = 'i';

        if imp.position == player {
            floor[y as usize][x as usize] = '@';
            floor.iter().for_each(|row| println!("{}", String::from_iter(row)));
            println!("Caught at ({x}, {y}) on tick {tick}.");
            break;
        }
    }
}
