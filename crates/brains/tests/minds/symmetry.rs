//! No mind prefers a direction: a mirrored start gives a mirrored result.

use bestiary_brains::flock::{self, Boid, Obstacle, Surroundings};
use bestiary_brains::flow::ArrayFlow;
use bestiary_brains::grid::{ArrayGrid, Layout};
use bestiary_brains::swarm::{self, ArrayCrowd, Hunter};
use bestiary_brains::{Fixed, Rect, Rng, Vec2, gunner, whole};

/// Each axis reversed, both, and the two exchanged.
const MIRRORS: [fn(Vec2) -> Vec2; 4] = [
    |it| Vec2::new(-it.x, it.y),
    |it| Vec2::new(it.x, -it.y),
    |it| -it,
    |it| Vec2::new(it.y, it.x),
];

fn vector(rng: &mut Rng, reach: i32) -> Vec2 {
    let mut side = || Fixed::from_bits(rng.spread(4096) * reach + rng.spread(50));
    Vec2::new(side(), side())
}

#[test]
fn a_vectors_arithmetic_is_mirrored_to_the_bit() {
    let mut rng = Rng::new(1);
    for reach in (0..3000).map(|round| 1 << (round % 15)) {
        let (one, other) = (vector(&mut rng, reach), vector(&mut rng, 3));
        let results =
            |one: Vec2| [one * other.x, one / 7, one.with_length(other.y), one.limited(other.x)];
        for mirror in MIRRORS {
            assert_eq!(results(mirror(one)), results(one).map(mirror));
            assert_eq!(
                (mirror(one).dot(mirror(other)), mirror(one).length()),
                (one.dot(other), one.length())
            );
        }
    }
}

#[test]
fn a_mirrored_flock_flies_the_mirrored_way() {
    let fly = |mirror: fn(Vec2) -> Vec2, seed| {
        let mut rng = Rng::new(seed);
        let mut place = |reach| mirror(vector(&mut rng, reach));
        let mut boids = [(); 12].map(|()| Boid::new(place(30), place(1)));
        let rock = [Obstacle { centre: place(100), radius: whole(15) }];
        // A boid turns right from a rock dead ahead, which only a half turn preserves.
        let obstacles = if seed == 3 { &rock[..] } else { &[] };
        let (predator, target) = (Some(place(100)), Some(place(100)));
        let around =
            Surroundings { field: Rect::whole(-150, -150, 150, 150), obstacles, predator, target };
        for _ in 0..600 {
            flock::think_all(&mut boids, &flock::Params::DEFAULT, &around, &mut rng, |_, _| ());
        }
        boids.map(|boid| boid.position)
    };
    for (seed, mirror) in (1..).zip(MIRRORS) {
        assert_eq!(fly(mirror, seed), fly(|it| it, seed).map(mirror));
    }
}

#[test]
fn flocks_from_random_starts_end_in_each_quarter_of_the_compass() {
    let (around, mut rng) =
        (Surroundings::new(Rect::whole(-20_000, -20_000, 20_000, 20_000)), Rng::new(3));
    let mut quarters = [0; 4];
    for _ in 0..60 {
        let mut boids = [(); 12].map(|()| Boid::new(vector(&mut rng, 20), vector(&mut rng, 1)));
        for _ in 0..6000 {
            flock::think_all(&mut boids, &flock::Params::DEFAULT, &around, &mut rng, |_, _| ());
        }
        let Vec2 { x, y } = boids[0].velocity;
        quarters[usize::from(x < 0) + 2 * usize::from(y < 0)] += 1;
    }
    // Fifteen each, give or take three standard deviations.
    assert!(quarters.iter().all(|count| (5..=25).contains(count)), "{quarters:?}");
}

#[test]
fn a_gunner_aims_at_the_mirrored_point() {
    let mut rng = Rng::new(2);
    for _ in 0..1000 {
        let (target, velocity) = (vector(&mut rng, 200), vector(&mut rng, 6));
        let aim = |mirror: fn(Vec2) -> Vec2| {
            let it = gunner::aim(
                &gunner::Params::DEFAULT,
                Vec2::ZERO,
                mirror(target),
                mirror(velocity),
                |_| true,
            );
            [it.point, it.velocity]
        };
        MIRRORS.into_iter().for_each(|mirror| assert_eq!(aim(mirror), aim(|it| it).map(mirror)));
    }
}

#[test]
fn a_hunter_with_no_wishes_coasts_as_far_each_way() {
    let grid = ArrayGrid::<400>::new(Layout::new(20, 20).placed(Vec2::whole(-80, -80), 8));
    let params = swarm::Params { whim: Fixed::ZERO, ..swarm::Params::DEFAULT };
    let coast = |mirror: fn(Vec2) -> Vec2| {
        let mut hunter = Hunter::new(Vec2::ZERO);
        hunter.velocity = mirror(Vec2::whole(2, 1));
        for _ in 0..500 {
            hunter.think(
                &params,
                &grid,
                &ArrayFlow::<1>::new(),
                &ArrayCrowd::<1>::new(),
                &mut Rng::new(1),
            );
        }
        hunter.position
    };
    MIRRORS.into_iter().for_each(|mirror| assert_eq!(coast(mirror), mirror(coast(|it| it))));
}
