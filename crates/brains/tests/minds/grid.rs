//! The wall map and its rays.

use crate::common;
use crate::maps;

use bestiary_brains::grid::{ArrayGrid, Cell, Direction, Layout, Tile};
use bestiary_brains::{Fixed, Rng, Vec2};
use proptest::prelude::*;

#[test]
fn everything_outside_is_wall() {
    let mut map = maps::open(3, 2);
    for cell in [(-1, 0), (3, 0), (0, 2), (i32::MIN, i32::MAX)].map(|(x, y)| Cell::new(x, y)) {
        map.set(cell, Tile::Open);
        assert_eq!(map.tile(cell), Tile::Wall);
    }
}

#[test]
fn rows_that_do_not_fit_the_storage_are_left_out() {
    let grid = ArrayGrid::<10>::new(Layout::new(4, 4));
    assert_eq!((grid.layout().columns(), grid.layout().rows()), (4, 2));
    assert!(!grid.can_step(Cell::new(0, 1), Direction::Down));
}

#[test]
fn a_cell_owns_its_top_and_left_edges() {
    let layout = *maps::open(38, 21).layout();
    let hair = Vec2::new(Fixed::DELTA, Fixed::DELTA);
    assert_eq!(layout.field().max, Vec2::whole(312, 204));
    for cell in layout.cells() {
        assert_eq!(layout.cell_at(layout.corner(cell)), cell);
        assert_eq!(layout.cell_at(layout.corner(cell) - hair), cell.step(Direction::UpLeft));
        assert_eq!(layout.centre(cell) - layout.corner(cell), Vec2::whole(4, 4));
    }
}

#[test]
fn no_step_cuts_a_corner_however_the_walls_are_edited() {
    let (mut map, rng) = (maps::open(7, 5), &mut Rng::new(1));
    for _ in 0..2000 {
        let tile = [Tile::Open, Tile::Open, Tile::Wall, Tile::Breakable][rng.below(4) as usize];
        let (cell, revision) = (maps::any_cell(&map, rng), map.revision());
        let changes = map.tile(cell) != tile;
        map.set(cell, tile);
        assert_eq!((map.tile(cell), map.revision() != revision), (tile, changes));
        assert!(map.cells_of(tile).eq(map.layout().cells().filter(|&c| map.tile(c) == tile)));
        for (cell, way) in map.layout().cells().flat_map(|c| Direction::ALL.map(|way| (c, way))) {
            let allowed = maps::step_length(&map, cell, cell.step(way), None).is_some();
            assert_eq!(map.can_step(cell, way), allowed);
        }
    }
}

/// How far along the segment it first touches the cell, by clipping in floats.
fn entry(from: Vec2, to: Vec2, corner: Vec2) -> Option<f64> {
    let span = |from: Fixed, to: Fixed, edge: Fixed| {
        let (from, to, edge) = (from.to_num::<f64>(), to.to_num::<f64>(), edge.to_num::<f64>());
        let (a, b) = ((edge - from) / (to - from), (edge + 8.0 - from) / (to - from));
        (a.min(b), a.max(b))
    };
    let (x, y) = (span(from.x, to.x, corner.x), span(from.y, to.y, corner.y));
    let (enters, leaves) = (x.0.max(y.0).max(0.0), x.1.min(y.1).min(1.0));
    (enters <= leaves).then_some(enters)
}

#[test]
fn a_ray_stops_where_the_segment_first_touches_a_wall() {
    let rng = &mut Rng::new(2);
    let map = maps::scattered(38, 21, 5, rng);
    let layout = map.layout();
    let walls: Vec<_> = layout.cells().filter(|&cell| !map.is_open(cell)).collect();
    for round in 0..20_000 {
        // Rays between middles pass through exact corners; the others start anywhere.
        let [from, to] = [(); 2].map(|()| {
            let mut jog = || Fixed::from_bits(rng.spread(16_000) * (round % 2));
            Vec2::new(jog(), jog()) + layout.centre(maps::any_cell(&map, rng))
        });
        let entries = walls.iter().filter_map(|&wall| entry(from, to, layout.corner(wall)));
        let (first, hit) = (entries.min_by(f64::total_cmp), map.ray(from, to));
        assert_eq!(hit.is_some(), first.is_some(), "{from:?} to {to:?}");
        assert_eq!([map.sees(from, to), map.sees(to, from)], [hit.is_none(); 2]);
        if let (Some(share), Some(hit)) = (first, hit) {
            assert!(!map.is_open(hit.cell));
            for (from, to, at) in [(from.x, to.x, hit.position.x), (from.y, to.y, hit.position.y)] {
                let expected = from.to_num::<f64>() + share * (to - from).to_num::<f64>();
                assert!((at.to_num::<f64>() - expected).abs() < 0.05);
            }
        }
    }
}

#[test]
fn a_ray_to_anywhere_outside_stops_at_the_edge() {
    let point = any::<[i32; 2]>().prop_map(|[x, y]| [x, y].map(Fixed::from_bits));
    let point = point.prop_map(|[x, y]| Vec2::new(x, y));
    let outcome = common::seeded(2000).run(&(&point, &point, any::<u8>()), |(origin, to, size)| {
        let grid = ArrayGrid::<64>::new(Layout::new(8, 8).placed(origin, size));
        let inside = grid.is_open(grid.layout().cell_at(to));
        prop_assert_eq!(grid.ray(origin, to).is_none(), inside);
        prop_assert_eq!(grid.ray(to, origin).is_none(), inside);
        Ok(())
    });
    outcome.unwrap();
}
