//! Power cuts, swaps, wear and noise: none may lose a save, ours or another game's.

use crate::bus::{Bus, Garbage, seeded};
use crate::card_image::Image;
use crate::simulated_card::{FILE, Game, Make, Wear, after_saves, loads, payload};
use bestiary_console::card::{Card, Outcome};
use bestiary_console::port::Socket;
use proptest::prelude::*;

const OWN_BLOCK: usize = 6;
const OWN: usize = OWN_BLOCK * 64;
const NEW: u8 = 99;

/// Cards with no save of ours yet, and with one, two and three behind them.
fn histories() -> impl Iterator<Item = Image> {
    (0..4).map(|saves| after_saves(&Image::well_used(), 1..=saves))
}

/// A game that has loaded, and has just asked to save.
fn saving(make: Make, image: &Image) -> Game {
    let mut game = Game::new(make, image);
    game.load();
    game.card.save(&payload(NEW));
    game
}

/// The old save or the new one loads, and only our block and its entry differ.
fn assert_nothing_lost(before: &Image, after: &Image) {
    let loaded = loads(after);
    assert!(loaded == loads(before) || loaded == Ok(NEW), "{loaded:?}");
    let changes = after.changes(before);
    assert!(changes.iter().all(|&it| it == OWN_BLOCK || it / 64 == OWN_BLOCK), "{changes:?}");
}

#[test]
fn a_power_cut_after_any_sector_leaves_the_old_save_or_the_new() {
    for make in [Make::Sony, Make::Clone] {
        for (before, writes) in histories().zip([10, 3, 3, 3]) {
            let mut game = saving(make, &before);
            let mut cuts = 0;
            while game.card.is_busy() {
                game.poll();
                if game.bus.first().writes.len() > cuts {
                    cuts += 1;
                    assert_nothing_lost(&before, &game.image());
                    assert_eq!(loads(&after_saves(&game.image(), [7])), Ok(7));
                }
            }
            assert_eq!((cuts, loads(&game.image())), (writes, Ok(NEW)));
        }
    }
}

#[test]
fn a_power_cut_half_way_through_a_sector_of_the_block_does_too() {
    for before in histories() {
        for sector in OWN..OWN + 8 {
            let mut game = saving(Make::Sony, &before);
            game.bus.first().worn = Some((sector, Wear::Tears, 1));
            while game.card.is_busy() && !game.bus.first().writes.contains(&sector) {
                game.poll();
            }
            assert_nothing_lost(&before, &game.image());
        }
    }
}

#[test]
fn a_card_pulled_at_any_moment_is_no_card_and_takes_the_save_once_it_is_back() {
    for before in histories() {
        for polls in 0.. {
            let mut game = saving(Make::Sony, &before);
            if (0..polls).any(|_| game.poll().is_some()) {
                break;
            }
            let pulled = game.bus.sockets[0].take().unwrap().image;
            assert_eq!(game.finish(), Outcome::NoCard);
            game.insert(&pulled);
            assert_eq!(game.save(&payload(7)), Outcome::Saved, "pulled after {polls} polls");
            assert_eq!(loads(&game.image()), Ok(7));
        }
    }
}

#[test]
fn a_card_swapped_in_between_any_two_polls_of_a_save_loses_nothing() {
    let mut stranger = Image::formatted();
    stranger.add_file("BASLUS-00004WIDE", &(1..=8).collect::<Vec<_>>());
    let friend = after_saves(&stranger, [50, 51]);
    for before in histories() {
        for other in [&stranger, &friend] {
            for polls in 0.. {
                let mut game = saving(Make::Sony, &before);
                if (0..polls).any(|_| game.poll().is_some()) {
                    break;
                }
                assert_nothing_lost(&before, &game.image());
                game.insert(other);
                let outcome = game.finish();
                let changes = game.image().changes(other);
                if outcome == Outcome::Saved && other == &stranger {
                    assert!(changes.iter().all(|&it| it == 9 || it / 64 == 9), "{changes:?}");
                    assert_eq!(loads(&game.image()), Ok(NEW));
                } else {
                    assert_eq!((outcome, changes), (Outcome::Swapped, vec![]), "after {polls}");
                }
            }
        }
    }
}

#[test]
fn a_load_across_a_swap_gives_one_cards_newest_save_or_reports_the_swap() {
    let first = after_saves(&Image::well_used(), [1, 2]);
    for second in [Image::formatted(), Image::well_used()] {
        let second = after_saves(&second, [50, 51, 52]);
        for polls in 0..80 {
            let mut game = Game::new(Make::Sony, &first);
            game.card.load();
            assert!((0..polls).all(|_| game.poll().is_none()));
            game.insert(&second);
            match game.finish() {
                Outcome::Loaded => assert!(matches!(game.card.payload()[0], 2 | 52), "{polls}"),
                outcome => assert_eq!(outcome, Outcome::Swapped),
            }
            assert_eq!((game.load(), game.card.payload()[0]), (Outcome::Loaded, 52));
        }
    }
}

#[test]
fn a_save_that_the_game_has_not_seen_is_replaced_only_after_it_is_loaded() {
    let mut game = Game::new(Make::Sony, &Image::well_used());
    game.save(&payload(1));
    game.insert(&after_saves(&Image::well_used(), [50]));
    assert_eq!(game.save(&payload(2)), Outcome::Swapped);
    assert_eq!(game.bus.first().writes, []);
    assert_eq!((game.load(), game.card.payload()), (Outcome::Loaded, &payload(50)[..]));
    assert_eq!(game.save(&payload(2)), Outcome::Saved);
}

#[test]
fn a_save_begun_at_any_moment_of_another_wins() {
    for before in histories() {
        for polls in 0.. {
            let mut game = saving(Make::Clone, &before);
            if (0..polls).any(|_| game.poll().is_some()) {
                break;
            }
            assert_eq!(game.save(&payload(7)), Outcome::Saved, "after {polls} polls");
            assert_eq!(loads(&game.image()), Ok(7));
        }
    }
}

#[test]
fn a_write_that_fails_twice_is_tried_again_and_one_that_always_fails_is_reported() {
    let before = after_saves(&Image::well_used(), [1]);
    let faults = [Wear::Answers(b'N'), Wear::Answers(0xFF), Wear::Tears, Wear::Complains];
    for wear in faults.into_iter().chain([Wear::Unreadable]) {
        let mut game = saving(Make::Sony, &before);
        game.bus.first().worn = Some((OWN + 6, wear, 2));
        assert_eq!((game.finish(), loads(&game.image())), (Outcome::Saved, Ok(NEW)), "{wear:?}");

        let mut game = saving(Make::Sony, &before);
        game.bus.first().worn = Some((OWN + 6, wear, u32::MAX));
        assert_eq!((game.finish(), loads(&game.image())), (Outcome::WriteFailed, Ok(1)));
    }
}

#[test]
fn a_new_file_that_cannot_be_written_never_enters_the_directory() {
    let mut game = saving(Make::Sony, &Image::well_used());
    game.bus.first().worn = Some((OWN + 7, Wear::Tears, u32::MAX));
    assert_eq!(game.finish(), Outcome::WriteFailed);
    assert_eq!(loads(&game.image()), Err(Outcome::NothingSaved));
}

#[test]
fn an_unreadable_sector_spoils_one_copy_or_in_the_directory_the_card() {
    let mut game = Game::new(Make::Sony, &after_saves(&Image::well_used(), [1, 2]));
    game.bus.first().worn = Some((OWN + 7, Wear::Unreadable, 1));
    assert_eq!((game.load(), game.card.payload()), (Outcome::Loaded, &payload(1)[..]));
    game.bus.first().worn = Some((9, Wear::Unreadable, 1));
    assert_eq!(game.load(), Outcome::Corrupt);
}

#[test]
fn a_plug_spoiling_any_one_packet_does_not_stop_a_save() {
    let before = Image::well_used();
    let expected = after_saves(&before, [NEW]);
    for (packet, from_byte) in (0..92).flat_map(|packet| [1, 5, 70].map(|byte| (packet, byte))) {
        let mut game = Game::new(Make::Sony, &before);
        game.bus.drag = Some((packet, from_byte));
        assert_eq!(game.save(&payload(NEW)), Outcome::Saved, "packet {packet}");
        assert_eq!(game.image().changes(&expected), []);
    }
}

#[test]
fn no_directory_makes_a_save_hang_or_touch_a_block_in_use() {
    let state = proptest::sample::select(&[0x51, 0x52, 0x53, 0xA0, 0xA1, 0xA3][..]);
    let next = prop_oneof![Just(0xFFFF), 0..17_u16];
    let entries = proptest::collection::vec((1..16_usize, state, 1..3_u32, next), 0..5);
    let test = |entries: Vec<(usize, u32, u32, u16)>| {
        let mut before = Image::well_used();
        for (block, state, blocks, next) in entries {
            before.set_entry(block, state, blocks * 0x2000, next, "OTHER");
        }
        let mut game = Game::new(Make::Sony, &before);
        let outcome = game.save(&payload(NEW));
        prop_assert!(matches!(outcome, Outcome::Saved | Outcome::Full));
        for sector in game.image().changes(&before) {
            let block = if sector < 64 { sector } else { sector / 64 };
            prop_assert!(outcome == Outcome::Saved && before.sector(block)[0] >= 0xA0);
        }
        Ok(())
    };
    seeded().run(&entries, test).unwrap();
}

#[test]
fn a_device_that_talks_garbage_is_given_up_on_and_sent_no_write() {
    let likely = proptest::sample::select(&[0x5A, 0x5D, 0x5C, 0x00, b'G'][..]);
    let byte = prop_oneof![5 => likely, 1 => any::<u8>()];
    let script =
        proptest::collection::vec((byte, proptest::option::weighted(0.99, 0..4_100_u32)), 1..99);
    let test = |script: Vec<_>| {
        let mut bus = Bus::with(Garbage(script.into_iter().cycle()));
        let mut card = Card::new(Socket::First, &FILE);
        card.save(b"lost");
        let outcome = (0..60).find_map(|_| card.poll(&mut bus));
        prop_assert!(matches!(
            outcome,
            Some(Outcome::NoCard | Outcome::Corrupt | Outcome::Swapped)
        ));
        prop_assert!(bus.packets.iter().all(|(_, bytes)| bytes.get(1) != Some(&b'W')));
        Ok(())
    };
    seeded().run(&script, test).unwrap();
}
