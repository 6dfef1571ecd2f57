//! The benchmark's own disc. It runs the crowd that `ORDER` names, and reports in the game's probe.
//!
//! There is no HUD, pad or sound here, so each baseline has more of the frame than the game's own
//! crowds do.

#![no_std]
#![no_main]

mod textbook;

use bestiary::stage::FIELD;
use bestiary::{Probe, Timing, art};
use bestiary_brains::flock::{self, Surroundings};
use bestiary_brains::{Angle, Rng, Vec2};
use bestiary_console::gpu::{self, Batch, Cel, Colour, PacketList};
use bestiary_console::hw::{Claim, Console, Instant};

const MOST_BOIDS: usize = 256;
const MOST_SPRITES: usize = 42_000;

type Frames = gpu::Frames<2048, { Batch::<4>::words_for(MOST_SPRITES) }>;
static FRAMES: Claim<Frames> = Claim::new(Frames::new());

// Which crowd, and how many. The benchmark writes them.
bestiary_console::watched!(ORDER, 2);
bestiary_console::watched!(PROBE, Probe::WORDS, Probe::MAGIC);
bestiary_console::entry!(main);

fn main(Console { mut screen, .. }: Console) -> ! {
    screen.upload(art::UPLOADS);
    let frames = FRAMES.take();
    while ORDER.read()[1] == 0 {
        PROBE.write(Probe::default().to_words());
    }
    let [crowd, count] = ORDER.read().map(|word| word as usize);

    let mut rng = Rng::default();
    let mut plain = [(); MOST_BOIDS].map(|()| {
        let position = FIELD.centre() + Vec2::whole(rng.spread(140), rng.spread(76));
        flock::Boid::new(position, Angle::new(rng.roll() as i32).unit())
    });
    let floats = |vector: Vec2| [vector.x.to_num(), vector.y.to_num()];
    let mut textbook = plain.map(|boid| textbook::Boid {
        position: floats(boid.position),
        velocity: floats(boid.velocity),
    });
    let around = Surroundings { field: FIELD, obstacles: &[], predator: None, target: None };
    let (params, boid) = (flock::Params::default(), art::BOID.frame(0));

    loop {
        let start = Instant::now();
        let mut list = frames.begin();
        list.clear(Colour::BLACK);
        match crowd {
            0 => {
                textbook::step(&mut textbook[..count], floats(FIELD.min), floats(FIELD.max));
                for textbook::Boid { position: [x, y], .. } in &textbook[..count] {
                    list.sprite(boid, (*x as i32, *y as i32), Colour::WHITE);
                }
            }
            1 => {
                flock::think_all(&mut plain[..count], &params, &around, &mut rng, |_, _| {});
                for one in &plain[..count] {
                    list.sprite(boid, one.position.round(), Colour::WHITE);
                }
            }
            2 => scatter(&mut list, boid, count, [0x7500_0000, 0, boid.texel], rng.roll()),
            _ => {
                let hunter = art::HUNTERS.frame(0);
                let sprite = [0x6500_0000, 0, hunter.texel, 0x0003_0003];
                scatter(&mut list, hunter, count, sprite, rng.roll());
            }
        }
        let dropped = list.dropped();
        drop(list);

        let (cycles, missed) = (start.elapsed(), screen.frames_missed());
        let timing = Timing { frames: screen.frames_shown(), missed, cycles, ..Timing::default() };
        PROBE
            .write(Probe { timing, enemies: count as u32, dropped, ..Probe::default() }.to_words());
        screen.show(frames);
    }
}

/// Sprites with no mind and no state: each is only given a new place.
fn scatter<const SIZE: usize>(
    list: &mut PacketList,
    cel: &Cel,
    count: usize,
    sprite: [u32; SIZE],
    mut place: u32,
) {
    let mut batch = list.batch::<SIZE>(0, cel.page, count);
    for index in batch.kept..batch.count {
        batch.primitive(index).copy_from_slice(&sprite);
    }
    for packet in batch.words.chunks_exact_mut(Batch::<SIZE>::STRIDE) {
        for index in 0..Batch::<SIZE>::PER_PACKET {
            place = place.wrapping_add(0x0049_60A3);
            packet[2 + index * SIZE] = place & 0x007F_00FF;
        }
    }
}
