//! What the card driver writes, and what it makes of the cards that it meets.

use crate::bus::Bus;
use crate::card_image::{BLOCK, Image, SECTOR};
use crate::simulated_card::{FILE, Game, Make, NAME, SimulatedCard, after_saves, loads, payload};
use bestiary_console::card::{Card, Outcome};
use bestiary_console::port::Socket;

/// The first eight sectors of a block, after "first" and then "second" were saved in it.
const VERSION_1: &[u8] = include_bytes!("../samples/save-v1.bin");
/// The first sector of the block that a save takes on [`Image::well_used`].
const OWN: usize = 6 * 64;

/// Changes a copy's bytes, and mends its CRC with the bitwise algorithm.
fn forge(image: &mut Image, sector: usize, at: usize, bytes: &[u8]) {
    let copy = &mut image.0[sector * SECTOR..][..2 * SECTOR];
    copy[at..][..bytes.len()].copy_from_slice(bytes);
    let crc = NAME.as_bytes().iter().chain(&copy[..252]).fold(!0_u32, |crc, &byte| {
        (0..8).fold(crc ^ u32::from(byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320))
    });
    copy[252..].copy_from_slice(&(!crc).to_le_bytes());
}

fn assert_left_alone(image: &Image, outcome: Outcome) {
    assert_eq!(loads(image), Err(outcome));
    let mut game = Game::new(Make::Sony, image);
    assert_eq!(game.save(&payload(1)), outcome);
    assert_eq!(game.bus.first().writes, []);
}

#[test]
fn a_save_loads_after_a_power_cycle_on_either_make_of_card() {
    for make in [Make::Sony, Make::Clone] {
        let mut game = Game::new(make, &Image::formatted());
        assert_eq!(game.load(), Outcome::NothingSaved);
        for value in 1..=4 {
            assert_eq!(game.save(&payload(value)), Outcome::Saved);
            assert_eq!(loads(&game.image()), Ok(value));
        }
        assert_eq!(game.save(&[]), Outcome::Saved);
        assert_eq!((game.load(), game.card.payload()), (Outcome::Loaded, &[][..]));
    }
}

#[test]
fn a_card_in_the_second_socket_works_too() {
    let mut bus = Bus::new(None, Some(SimulatedCard::new(Make::Sony, Image::formatted())));
    let mut card = Card::new(Socket::Second, &FILE);
    card.save(b"two");
    assert_eq!((0..300).find_map(|_| card.poll(&mut bus)), Some(Outcome::Saved));
}

#[test]
fn the_kept_sample_of_version_1_loads_and_is_what_a_save_writes() {
    let mut sample = Image::formatted();
    sample.set_entry(1, 0x51, 0x2000, 0xFFFF, NAME);
    sample.0[BLOCK..][..VERSION_1.len()].copy_from_slice(VERSION_1);
    let mut game = Game::new(Make::Sony, &sample);
    assert_eq!((game.load(), game.card.payload()), (Outcome::Loaded, &b"second"[..]));

    let mut game = Game::new(Make::Sony, &Image::formatted());
    game.save(b"first");
    game.save(b"second");
    assert_eq!(game.image().changes(&sample), []);
}

#[test]
fn the_title_and_icon_are_where_the_card_manager_looks() {
    let image = after_saves(&Image::well_used(), [1]);
    let title = image.sector(OWN);
    assert_eq!(title[..4], *b"SC\x12\x01");
    // "Az 09:" in full-width Shift-JIS.
    assert_eq!(title[4..16], *b"\x82\x60\x82\x9A\x81\x40\x82\x4F\x82\x58\x81\x46");
    assert_eq!((&title[0x62..0x64], &title[0x7E..]), (&[0x00, 0x80][..], &[0x34, 0x12][..]));
    assert_eq!([image.sector(OWN + 1), image.sector(OWN + 2)], [[0x21; 128], [0x43; 128]]);
}

#[test]
fn a_first_save_clears_the_flag_then_fills_its_block_and_enters_it_last() {
    let mut game = Game::new(Make::Sony, &Image::well_used());
    game.save(&payload(1));
    let expected: Vec<usize> = [63].into_iter().chain(OWN..OWN + 8).chain([6]).collect();
    assert_eq!(game.bus.first().writes, expected);
}

#[test]
fn later_saves_take_turns_at_the_two_copies_and_write_nothing_else() {
    let mut game = Game::new(Make::Sony, &Image::well_used());
    game.save(&payload(1));
    game.bus.first().writes.clear();
    game.save(&payload(2));
    game.save(&payload(3));
    assert_eq!(game.bus.first().writes, [OWN + 6, OWN + 7, OWN + 4, OWN + 5]);
}

#[test]
fn every_write_is_followed_by_a_frame_of_rest_and_then_read_back() {
    let mut game = Game::new(Make::Sony, &Image::formatted());
    game.card.save(&payload(1));
    let mut frames = Vec::new();
    while game.card.is_busy() {
        game.poll();
        let sent = game.bus.packets.pop();
        frames.push(sent.map(|(_, bytes)| (bytes[1], u16::from_be_bytes([bytes[4], bytes[5]]))));
    }
    let mut checked = 0;
    for (index, frame) in frames.iter().enumerate() {
        if let Some((b'W', sector)) = frame.filter(|&(_, sector)| sector != 63) {
            assert_eq!(frames[index + 1..][..2], [None, Some((b'R', sector))]);
            checked += 1;
        }
    }
    assert_eq!(checked, 9);
}

#[test]
fn an_idle_driver_leaves_the_wires_alone() {
    let mut game = Game::new(Make::Sony, &Image::formatted());
    assert_eq!((game.poll(), game.bus.packets.len()), (None, 0));
}

#[test]
fn an_empty_socket_is_no_card() {
    let mut game = Game::new(Make::Sony, &Image::formatted());
    game.bus.sockets[0] = None;
    assert_eq!((game.load(), game.save(b"lost")), (Outcome::NoCard, Outcome::NoCard));
}

#[test]
fn an_unformatted_card_is_left_alone() {
    assert_left_alone(&Image::unformatted(), Outcome::Unformatted);
    assert_left_alone(&Image(vec![0; 16 * BLOCK]), Outcome::Unformatted);
}

#[test]
fn no_fault_in_the_directory_stops_a_load_or_a_save_or_costs_a_block_in_doubt() {
    let faults: [fn(&mut Image); 11] = [
        |image| image.sector_mut(0)[127] ^= 1,
        |image| image.sector_mut(9)[40] ^= 1,
        |image| image.sector_mut(35)[127] ^= 1,
        |image| image.set_entry(9, 0x50, 0, 0xFFFF, ""),
        // A chain that loops, leaves the card, joins another, or runs into a free block.
        |image| image.set_entry(5, 0x52, 0, 1, ""),
        |image| image.set_entry(5, 0x52, 0, 15, ""),
        |image| image.set_entry(1, 0x51, 0x4000, 4, "JOINS"),
        |image| image.set_entry(1, 0x51, 0x4000, 5, "RUNS"),
        // A size that the chain does not have.
        |image| image.set_entry(1, 0x51, 0x4000, 0xFFFF, "SHORT"),
        |image| image.set_entry(1, 0x51, 0x8000_2000, 0xFFFF, "HUGE"),
        |image| image.list_bad(3, 1024),
    ];
    for fault in faults {
        let mut ours = after_saves(&Image::well_used(), [1]);
        fault(&mut ours);
        assert_eq!((loads(&ours), loads(&after_saves(&ours, [2]))), (Ok(1), Ok(2)));
        assert!(after_saves(&ours, [2]).changes(&ours).iter().all(|sector| sector / 64 == 6));

        let mut image = Image::well_used();
        fault(&mut image);
        let saved = after_saves(&image, [3]);
        // One of the chains runs into block 6.
        let block = if image.sector(1)[8] == 5 { 7 } else { 6 };
        assert!(saved.changes(&image).iter().all(|&it| it == block || it / 64 == block));
        assert_eq!(loads(&saved), Ok(3));
    }
}

#[test]
fn a_block_is_not_taken_if_its_entry_is_unsound_or_it_may_end_a_broken_file() {
    let mut image = Image::formatted();
    image.add_file("BASLUS-00001BIG", &(1..14).collect::<Vec<_>>());
    image.sector_mut(14)[127] ^= 1;
    image.set_entry(15, 0xA3, 0, 0xFFFF, "");
    let mut game = Game::new(Make::Sony, &image);
    assert_eq!((game.save(b"lost"), &game.bus.first().writes[..]), (Outcome::Full, &[][..]));
}

#[test]
fn a_damaged_file_in_a_block_that_another_file_claims_is_left_alone() {
    let mut image = after_saves(&Image::well_used(), [1]);
    image.0[OWN * SECTOR..][..8 * SECTOR].fill(1);
    image.set_entry(1, 0x51, 0x4000, 5, "CLAIMS");
    assert_left_alone(&image, Outcome::Corrupt);
}

#[test]
fn a_save_to_a_known_card_exchanges_nine_sectors() {
    let mut game = Game::new(Make::Sony, &Image::well_used());
    game.save(&payload(2));
    game.bus.packets.clear();
    // Its entry, both copies, and a copy written and read back.
    assert_eq!((game.save(&payload(3)), game.bus.packets.len()), (Outcome::Saved, 1 + 4 + 2 + 2));
}

/// Polls in frames that have so many cycles to spare, and `meddle`s between them. Returns the
/// outcome and the longest poll.
fn finish_in_slices(game: &mut Game, cycles: u32, meddle: impl Fn(&mut Game)) -> (Outcome, u32) {
    let mut longest = 0;
    for _ in 0..200_000 {
        let (clock, start) = (game.bus.clock.clone(), game.bus.clock.get());
        let time_left = || cycles.saturating_sub((clock.get() - start) as u32);
        let outcome = game.card.poll_within(&mut game.bus, time_left);
        longest = longest.max((clock.get() - start) as u32);
        assert_eq!(game.card.holds_the_bus(), !game.bus.is_released());
        if let Some(outcome) = outcome {
            return (outcome, longest);
        }
        meddle(game);
    }
    panic!("the job never ended");
}

#[test]
fn a_save_in_slices_writes_the_same_card_and_keeps_to_its_time_if_that_is_enough() {
    let expected = after_saves(&Image::well_used(), [1]);
    for (make, cycles) in
        [(Make::Sony, 0), (Make::Sony, 46_000), (Make::Clone, 46_000), (Make::Sony, 150_000)]
    {
        let mut game = Game::new(make, &Image::well_used());
        game.card.save(&payload(1));
        let (outcome, longest) = finish_in_slices(&mut game, cycles, |game| game.bus.work(100_000));
        assert_eq!((outcome, game.image().changes(&expected)), (Outcome::Saved, vec![]));
        assert!(longest <= cycles.max(46_000), "{longest} cycles in place of {cycles}");
    }
}

#[test]
fn a_card_that_drops_a_packet_at_a_pause_is_saved_to_all_the_same() {
    let mut game = Game::new(Make::Sony, &Image::well_used());
    game.card.save(&payload(1));
    let drop_packet = |game: &mut Game| {
        if game.card.holds_the_bus() {
            game.bus.first().deaf_packets = 1;
        }
    };
    assert_eq!(finish_in_slices(&mut game, 60_000, drop_packet).0, Outcome::Saved);
    assert_eq!(loads(&game.image()), Ok(1));
}

#[test]
fn a_full_card_takes_no_new_save_but_still_updates_an_old_one() {
    let mut image = Image::formatted();
    image.add_file("BASLUS-00001BIG", &(1..15).collect::<Vec<_>>());
    assert_eq!(loads(&after_saves(&after_saves(&image, [1]), [2])), Ok(2));

    image.add_file("BASLUS-00002LAST", &[15]);
    let mut game = Game::new(Make::Sony, &image);
    assert_eq!((game.load(), game.save(b"lost")), (Outcome::NothingSaved, Outcome::Full));
    assert_eq!(game.bus.first().writes, []);
}

#[test]
fn a_name_that_only_begins_alike_is_another_games() {
    let mut image = Image::formatted();
    image.add_file(&format!("{NAME}2"), &[1]);
    image.add_file(&NAME[..NAME.len() - 1], &[2]);
    assert_eq!(loads(&image), Err(Outcome::NothingSaved));
    assert_eq!(after_saves(&image, [1]).changes(&image)[..2], [3, 3 * 64]);
}

#[test]
fn a_deleted_save_stays_deleted_when_its_block_is_used_again() {
    let mut image = Image::formatted();
    image.add_file("BASLUS-00001BIG", &(1..15).collect::<Vec<_>>());
    let mut image = after_saves(&image, 1..=4);
    image.set_entry(15, 0xA1, 0x2000, 0xFFFF, NAME);
    assert_eq!(loads(&image), Err(Outcome::NothingSaved));
    assert_eq!(loads(&after_saves(&image, [9])), Ok(9));
}

#[test]
fn a_listed_bad_sector_is_replaced_by_its_stand_in() {
    let mut image = Image::well_used();
    image.list_bad(7, OWN as u32 + 6);
    let saved = after_saves(&image, [1, 2]);
    let changes = saved.changes(&image);
    assert!(changes.contains(&(36 + 7)) && !changes.contains(&(OWN + 6)));
    assert_eq!(loads(&saved), Ok(2));
}

#[test]
fn a_block_whose_entry_is_listed_as_bad_is_passed_over() {
    let mut image = Image::well_used();
    image.list_bad(0, 6);
    assert_eq!(after_saves(&image, [1]).changes(&image)[0], 7);
}

#[test]
fn a_flipped_bit_anywhere_in_the_newer_copy_brings_back_the_older() {
    let saved = after_saves(&Image::well_used(), [1, 2]);
    for byte in 0..2 * SECTOR {
        let mut image = saved.clone();
        image.0[(OWN + 6) * SECTOR + byte] ^= 1 << (byte % 8);
        assert_eq!(loads(&image), Ok(1));
    }
}

#[test]
fn a_file_with_neither_copy_whole_is_damaged_and_a_save_mends_it() {
    let mut image = after_saves(&Image::well_used(), [1, 2]);
    image.0[OWN * SECTOR..][..8 * SECTOR].fill(0);
    assert_eq!(loads(&image), Err(Outcome::Damaged));
    assert_eq!(after_saves(&image, [3]).changes(&after_saves(&Image::well_used(), [3])), []);
}

#[test]
fn the_counter_wraps() {
    let mut image = after_saves(&Image::well_used(), [1, 2]);
    forge(&mut image, OWN + 4, 8, &(u32::MAX - 1).to_le_bytes());
    forge(&mut image, OWN + 6, 8, &u32::MAX.to_le_bytes());
    assert_eq!((loads(&image), loads(&after_saves(&image, [3]))), (Ok(2), Ok(3)));
}

#[test]
fn a_save_of_a_later_layout_or_an_impossible_length_is_left_alone() {
    for (at, value) in [(4, 2), (6, 241)] {
        let mut image = after_saves(&Image::well_used(), [1, 2]);
        forge(&mut image, OWN + 6, at, &[value]);
        assert_left_alone(&image, Outcome::Corrupt);
    }
}
