//! What the minds have decided, over a battle. The monster nearest the player shows its workings.

use crate::exhibit::prelude::*;
use crate::siege::battle::Battle;
use crate::siege::monster::{BRAWL, Intent, Monster};
use crate::siege::species::Kind;
use crate::siege::world::{World, nearest};
use crate::stage::walls::{LAYOUT, corner_of};
use bestiary_brains::grid::Cell;

pub const LEGEND: &[Key] = &[
    Key(Mark::Trail, BLUE, "way"),
    Key(Mark::Line, RED, "target"),
    Key(Mark::Dashes, GREEN, "yell"),
    Key(Mark::Diamond, GOLD, "loot"),
    Key(Mark::Cross, YELLOW, "lead"),
    Key(Mark::Bar, ORANGE, "threat"),
];
/// A maze can be longer than there is time to draw.
const LONGEST_WAY: usize = 80;

pub fn draw(battle: &Battle, canvas: &mut Canvas) {
    let (world, horde) = (&battle.world, &battle.horde);
    for &gate in world.arena().gates {
        let next = |&cell: &Cell| world.ground.way.direction(cell).map(|way| cell.step(way));
        for cell in core::iter::successors(Some(gate), next).take(LONGEST_WAY).step_by(2) {
            let (x, y) = corner_of(cell);
            canvas.rectangle((x + 3, y + 3), (2, 2), BLUE);
        }
    }
    for monster in horde.walkers() {
        match monster.intent {
            Intent::Fight(foe) => {
                _ = world
                    .locate(foe)
                    .inspect(|foe| canvas.stroke(monster.position, foe.position, RED.dimmed(190)))
            }
            Intent::Fetch(_) => canvas.mark(Mark::Diamond, monster.waypoint, GOLD),
            Intent::Grope => canvas.stroke(monster.position, monster.waypoint, BLUE),
            Intent::March | Intent::Errand(_) => {}
        }
    }
    for yell in world.board.yells() {
        if let Some(helper) =
            yell.helper.and_then(|id| horde.monsters[usize::from(id.slot())].as_ref())
        {
            canvas.dashes(helper.position, yell.position, GREEN);
            canvas.label(yell.situation.cry, yell.position - Vec2::whole(0, 14), GREEN);
        }
    }
    for tower in world
        .works
        .towers
        .iter()
        .flatten()
        .filter(|tower| tower.idle < 20 && tower.aim != tower.position)
    {
        canvas.mark(Mark::Cross, tower.aim, YELLOW);
    }
    if let Some(monster) =
        nearest(battle.focus(), 400, horde.walkers().map(|monster| (monster.position, monster)))
    {
        draw_workings(monster, world, canvas);
    }
}

fn draw_workings(monster: &Monster, world: &World, canvas: &mut Canvas) {
    let (at, (x, y)) = (monster.position, monster.position.round());
    canvas.spotlight(at - Vec2::whole(0, 3), 0);
    let intent = match monster.intent {
        Intent::March if world.ground.obstacle_ahead(LAYOUT.cell_at(at)).is_some() => "DIG",
        Intent::March => "MARCH",
        Intent::Grope => "GROPE",
        Intent::Fight(_) => "FIGHT",
        Intent::Fetch(_) => "FETCH",
        Intent::Errand(_) => "ANSWER",
    };
    canvas.label(intent, at + Vec2::whole(0, 14), WHITE);
    for (row, foe) in (0..).zip(monster.threat.foes()) {
        let colour = if monster.threat.target() == Some(foe.id) { ORANGE } else { GREY };
        canvas.gauge((x + 14, y - 12 + 4 * row), (20, 2), (foe.threat.to_bits() >> 10, 48), colour);
    }
    match (monster.kind, monster.intent) {
        (Kind::Ogre, _) => [BRAWL.near, BRAWL.far]
            .into_iter()
            .for_each(|radius| canvas.ring(at, radius, GREY.dimmed(150))),
        (Kind::Archer, Intent::Fight(_)) => canvas.mark(Mark::Cross, monster.waypoint, YELLOW),
        _ => {}
    }
}
