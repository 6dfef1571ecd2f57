//! The plain scan and the scan with memory.

use crate::common;
use crate::maps;

use bestiary_brains::grid::{Cell, Tile};
use bestiary_brains::scan::{self, Action, Params, Scanner};
use bestiary_brains::{Fixed, Rng, Vec2, whole};
use maps::Map;
use maps::trial::{Tally, walk};
use proptest::prelude::*;

const U: [&str; 7] =
    [".........", "..####...", ".....#...", ".....#...", ".....#...", "..####...", "........."];

fn plain(map: &Map, trip: (Cell, Cell)) -> Result<f64, Action> {
    walk(map, trip, |from, to| scan::plain(&Params::default(), map, from, to))
}

fn with_memory(map: &Map, trip: (Cell, Cell)) -> Result<f64, Action> {
    let mut memory = Scanner::new();
    walk(map, trip, |from, to| memory.think(&Params::default(), map, from, to))
}

#[test]
fn it_walks_straight_until_a_wall_is_within_five_body_widths() {
    let mut map = maps::open(20, 3);
    map.set(Cell::new(10, 1), Tile::Wall);
    let (wall, target) = (Vec2::whole(88, 48), Vec2::whole(160, 48));
    let scan = |gap| scan::plain(&Params::default(), &map, wall - Vec2::whole(gap, 0), target);
    let (far, near) = (scan(36), scan(34));
    assert_eq!((far.action, far.probe_end), (Action::Straight, Vec2::whole(87, 48)));
    assert_eq!((near.action, near.probe_end, near.is_blocked), (Action::Sidestep, wall, true));
}

#[test]
fn the_nine_scores_are_squared_distances_and_the_lowest_wins() {
    let map = maps::drawn(&["....", "..#.", "..#.", "...."]);
    let centre = |x, y| map.layout().centre(Cell::new(x, y));
    let decision = scan::plain(&Params::default(), &map, centre(1, 1), centre(3, 2));
    let expected = [13, 8, 0, 10, 5, 0, 9, 4, 0].map(|score| (score > 0).then_some(score));
    assert_eq!((decision.scores, decision.waypoint), (expected, centre(1, 2)));
}

#[test]
fn a_u_traps_the_plain_scan_and_memory_gets_out() {
    let (map, trip) = (maps::drawn(&U), (Cell::new(0, 3), Cell::new(8, 3)));
    assert_eq!(plain(&map, trip), Err(Action::Trapped));
    assert!(with_memory(&map, trip).is_ok());
}

#[test]
fn memory_takes_at_most_64_bytes() {
    println!("{} bytes", size_of::<Scanner>());
    assert!(size_of::<Scanner>() <= 64);
}

#[test]
fn memory_arrives_by_a_median_route_at_most_twice_the_shortest() {
    let rng = &mut Rng::new(1);
    let mut all = Tally::default();
    for kind in ["maze", "rooms", "10% walls", "20% walls"] {
        let (mut with, mut without) = (Tally::default(), Tally::default());
        while with.0.len() < 500 {
            let map = match kind {
                "maze" => maps::maze(rng),
                "rooms" => maps::rooms(rng),
                "10% walls" => maps::scattered(32, 32, 10, rng),
                _ => maps::scattered(32, 32, 20, rng),
            };
            let trip = (maps::open_cell(&map, rng), maps::open_cell(&map, rng));
            let start = map.layout().index(trip.0).unwrap();
            if let Some(shortest) = maps::distances(&map, &[trip.1], None)[start] {
                with.add(with_memory(&map, trip), shortest);
                without.add(plain(&map, trip), shortest);
            }
        }
        println!("{kind:10} memory: {with}; plain: {without}");
        assert_eq!(with.arrival_rate(), 1.0);
        all.0.extend(with.0);
    }
    assert!(all.median() <= 2.0);
}

#[test]
fn a_goal_is_reported_walled_off_exactly_when_it_is() {
    let rng = &mut Rng::new(2);
    let mut walled_off = 0;
    for _ in 0..3000 {
        let map = maps::scattered(16, 16, 20 + rng.below(25), rng);
        let trip = (maps::open_cell(&map, rng), maps::any_cell(&map, rng));
        let way = maps::distances(&map, &[trip.1], None)[map.layout().index(trip.0).unwrap()];
        assert_eq!(with_memory(&map, trip).err(), way.is_none().then_some(Action::WalledOff));
        walled_off += usize::from(way.is_none());
    }
    assert!(walled_off > 500);
}

#[test]
fn a_walled_off_monster_waits_and_sets_out_when_a_wall_goes() {
    let mut map = maps::drawn(&["..#..", "..#..", "..#.."]);
    let (params, mut memory) = (Params::default(), Scanner::new());
    let [mut position, target] = [0, 4].map(|x| map.layout().centre(Cell::new(x, 0)));
    let mut run = |map: &Map| {
        (0..20).for_each(|_| position = memory.think(&params, map, position, target).waypoint);
        memory.think(&params, map, position, target)
    };
    let waiting = run(&map);
    assert_eq!((waiting.action, run(&map)), (Action::WalledOff, waiting));
    map.set(Cell::new(2, 2), Tile::Open);
    assert_eq!(run(&map).probe_start, target);
}

#[test]
fn building_elsewhere_does_not_send_it_back_into_the_trap() {
    let mut map = maps::drawn(&U);
    let (params, mut memory) = (Params::default(), Scanner::new());
    let [mut position, target] = [0, 8].map(|x| map.layout().centre(Cell::new(x, 3)));
    for tile in [Tile::Wall, Tile::Open].repeat(20) {
        map.set(Cell::new(8, 0), tile);
        position = memory.think(&params, &map, position, target).waypoint;
    }
    assert_eq!(position, target);
}

#[test]
fn it_sights_the_nearest_player_that_no_wall_hides() {
    let map = maps::drawn(&["..#.......", ".........."]);
    let at = |x, y| map.layout().centre(Cell::new(x, y));
    let params = Params { sight: whole(40), ..Params::default() };
    let sighted = |players: &[Vec2]| scan::sighted(&params, &map, at(3, 0), players);
    assert_eq!(sighted(&[at(1, 0), at(9, 0)]), None);
    assert_eq!(sighted(&[at(1, 0), at(8, 0), at(7, 0)]), Some(2));
}

#[test]
fn any_input_is_safe_and_a_sidestep_never_enters_a_wall() {
    let map = maps::drawn(&U);
    let part = prop_oneof![any::<i32>(), 0..400_000].prop_map(Fixed::from_bits);
    let point = (part.clone(), part.clone()).prop_map(|(x, y)| Vec2::new(x, y));
    let trips = prop::collection::vec((point.clone(), point), 1..8);
    let outcome =
        common::seeded(1000).run(&(trips, part, any::<u16>()), |(trips, width, widths)| {
            let params = Params { body_width: width, probe_widths: widths, sight: width };
            let mut memory = Scanner::new();
            for (position, target) in trips {
                _ = scan::sighted(&params, &map, position, &[target, position]);
                let decision = memory.think(&params, &map, position, target);
                if matches!(decision.action, Action::Sidestep | Action::Follow) {
                    prop_assert!(map.is_open(map.layout().cell_at(decision.waypoint)));
                }
            }
            Ok(())
        });
    outcome.unwrap();
}
