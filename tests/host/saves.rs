//! The game's record, on simulated memory cards.

// The console crate's simulated card, of which these tests need a part.
#[allow(dead_code)]
#[path = "../../crates/console/tests/ports/bus.rs"]
pub mod bus;
#[allow(dead_code)]
#[path = "../../crates/console/tests/ports/card_image.rs"]
pub mod card_image;
#[allow(dead_code)]
#[path = "../../crates/console/tests/ports/simulated_card.rs"]
mod simulated_card;

use crate::common::{Machine, SIEGE};
use crate::packets::Checked;
use bestiary::Probe;
use bestiary::save::{Best, Record};
use bestiary::siege::Phase;
use bestiary::siege::difficulty::Difficulty;
use bestiary_console::card::{Card, Icon, Outcome, SaveFile};
use bestiary_console::gpu::Video;
use bestiary_console::pad::Buttons;
use bestiary_console::port::Socket;
use bus::Bus;
use card_image::Image;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use simulated_card::{Make, SimulatedCard};

const SAMPLE: &[u8] = include_bytes!("../samples/record-v1.bin");

struct Console {
    game: Checked,
    bus: Bus<SimulatedCard>,
}

impl Console {
    /// In the first briefing, with the card read.
    fn with(card: Option<&Image>) -> Self {
        let mut console = Self { game: Checked::new(Video::Ntsc), bus: Bus::new(None, None) };
        console.insert(card);
        console.visit(SIEGE, 0);
        console.wait(100);
        console
    }

    fn insert(&mut self, card: Option<&Image>) {
        self.bus.sockets[0] = card.map(|image| SimulatedCard::new(Make::Sony, image.clone()));
    }

    /// Shoots a few monsters, loses, and leaves time to save. Returns the score.
    fn lose(&mut self) -> u32 {
        self.press(Buttons::CROSS);
        self.hold(Buttons::UP, 18);
        self.hold(Buttons::LEFT, 20);
        self.hold(Buttons::CROSS, 1400);
        while self.game.host.game.phase() == Phase::Fighting {
            self.wait(1);
        }
        self.wait(400);
        let score = self.game.host.game.battle().world.score;
        assert!(score > 0);
        score
    }

    fn record(&self) -> &Record {
        self.game.host.game.record()
    }

    fn card(&mut self) -> Image {
        self.bus.first().image.clone()
    }
}

impl Machine for Console {
    fn frame_with(&mut self, buttons: [Buttons; 2]) {
        self.game.frame_with(buttons);
        self.game.host.game.use_card(&mut self.bus);
        self.bus.packets.clear();
        self.bus.cycles = 0;
    }

    fn probe(&self) -> Probe {
        self.game.probe()
    }
}

/// A card on which some version of the game has saved these bytes.
fn card_with(payload: [u8; Record::BYTES]) -> Image {
    static ICON: Icon = include!(concat!(env!("OUT_DIR"), "/icon.rs"));
    static FILE: SaveFile = SaveFile::new("BASLUS-99999BESTIARY", "", &ICON);
    let (mut card, mut bus) = (
        Card::new(Socket::First, &FILE),
        Bus::with(SimulatedCard::new(Make::Sony, Image::well_used())),
    );
    card.save(&payload);
    assert_eq!((0..200).find_map(|_| card.poll(&mut bus)), Some(Outcome::Saved));
    bus.first().image.clone()
}

#[test]
fn a_record_of_version_1_opens_whole() {
    let console = Console::with(Some(&card_with(SAMPLE.try_into().unwrap())));
    let (record, options) = (console.record(), console.record().options);
    assert_eq!(
        (options.volumes.music, options.volumes.effects, options.rumbles, record.difficulty),
        (30, 60, false, Difficulty::Hard)
    );
    assert_eq!(record.best(0, Difficulty::Easy), Best { score: 4321, is_won: true });
    assert_eq!(record.best(6, Difficulty::Hard), Best { score: 98_765, is_won: false });
    assert_eq!(record.to_bytes(), SAMPLE);
    assert!(console.game.shows("4321"));
}

#[test]
fn any_record_with_a_true_checksum_is_shown_and_keeps_its_scores() {
    let byte = prop_oneof![0..4_u8, Just(0xFF), any::<u8>()];
    let test = |mut bytes: [u8; Record::BYTES]| {
        bytes[0] = 1;
        let mut console = Console::with(Some(&card_with(bytes)));
        console.pause();
        let record = console.record().to_bytes();
        prop_assert!(record[1].max(record[2]) <= 100 && record[8..] == bytes[8..]);
        Ok(())
    };
    // Each case plays for two seconds.
    let config =
        ProptestConfig { cases: ProptestConfig::default().cases / 16, ..Default::default() };
    let mut runner = TestRunner::new_with_rng(config, bus::seeded().new_rng());
    runner.run(&proptest::array::uniform(byte), test).unwrap();
}

#[test]
fn a_score_and_an_option_are_there_after_a_power_cycle() {
    let mut console = Console::with(Some(&Image::well_used()));
    let score = console.lose();
    assert!(console.game.shows("Saved to the memory card"));
    console.pause();
    [Buttons::UP, Buttons::UP, Buttons::RIGHT].into_iter().for_each(|button| console.press(button));
    console.wait(150);

    let again = Console::with(Some(&console.card()));
    assert_eq!(
        (again.record().best(0, Difficulty::Normal).score, again.record().options.rumbles),
        (score, false)
    );
}

#[test]
fn a_card_that_cannot_be_used_is_named_and_left_alone_and_the_game_plays_on() {
    let (mut full, mut corrupt, mut newer) =
        (Image::formatted(), Image::well_used(), [0; Record::BYTES]);
    full.add_file("BASLUS-00001OTHER", &(1..16).collect::<Vec<_>>());
    corrupt.sector_mut(1)[20] ^= 1;
    newer[0] = 2;
    let cases = [
        (None, "No card"),
        (Some(Image::unformatted()), "Unformatted"),
        (Some(full), "is full"),
        (Some(corrupt), "is corrupt"),
        (Some(card_with(newer)), "newer game"),
    ];
    for (card, message) in cases {
        let mut console = Console::with(card.as_ref());
        let score = console.lose();
        assert!(console.game.shows(message), "{message}");
        assert_eq!(console.record().best(0, Difficulty::Normal).score, score);
        assert!(card.is_none_or(|card| console.card().changes(&card).is_empty()), "{message}");
    }
}

#[test]
fn a_swapped_cards_own_scores_are_kept_beside_the_new_one() {
    let mut console = Console::with(Some(&Image::formatted()));
    console.insert(Some(&card_with(SAMPLE.try_into().unwrap())));
    let score = console.lose();
    let again = Console::with(Some(&console.card()));
    assert_eq!(
        [Difficulty::Easy, Difficulty::Normal]
            .map(|difficulty| again.record().best(0, difficulty).score),
        [4321, score]
    );
}
