//! Where art goes in VRAM, and what happens when there is too much of it.

mod sheets;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use sheets::{CLEAR, Folder, Pixels, noise, opaque, pixels};
use std::collections::BTreeSet;

/// Distinct opaque colours in rows of 20, and then transparency if asked for.
fn swatch(colours: usize, transparent: bool) -> Pixels {
    let rest = if transparent { CLEAR } else { opaque(0) };
    pixels(20, 20, |x, y| if y * 20 + x < colours { opaque(y * 20 + x) } else { rest })
}

#[test]
fn up_to_sixteen_colours_with_transparency_are_four_bit_and_up_to_256_eight_bit() {
    let edges = [(15, true, 4), (16, false, 4), (16, true, 8), (255, true, 8), (256, false, 8)];
    for (colours, transparent, bits) in edges {
        let picture = swatch(colours, transparent);
        let compiled = Folder::new().with("a.png", &picture).compile();
        assert_eq!(compiled.cels("A")[0].bits(), bits, "{colours} colours");
        assert_eq!(compiled.frames("A"), [picture]);
    }
}

#[test]
fn colours_are_counted_after_reduction_to_fifteen_bits() {
    let ramp = sheets::png::Png::new(128, 1, sheets::png::GREY, 8).encode(|x, _| vec![x as u16]);
    assert_eq!(Folder::new().file("a.png", &ramp).compile().cels("A")[0].bits(), 4);
}

#[test]
fn too_many_colours_names_the_file_and_the_excess_and_keeps_the_old_output() {
    let folder = Folder::new().with("a.png", &swatch(3, true));
    folder.compile();
    let folder = folder.with("rainbow.png", &swatch(256, true));
    folder.fails_with(&["rainbow.png", "257 colours", "1 too many"]);
    folder.with("rainbow.png", &swatch(300, false)).fails_with(&["44 too many"]);
}

#[test]
fn no_room_names_the_file_and_the_excess() {
    // 22 pages hold one such frame each, and a frame is 200 x 200 / 2 bytes.
    let folder = Folder::new().with("a@200x200.png", &noise(200, 20 * 200, 16, 1));
    let folder = folder.with("b@200x200.png", &noise(400, 200, 16, 2));
    assert_eq!(folder.compile().frames("B").len(), 2);
    let folder = folder.with("c@200x200.png", &noise(600, 200, 16, 3));
    folder.fails_with(&["c@200x200.png", "no room in VRAM", " 60000 bytes"]);
}

#[test]
fn small_sprites_take_the_gaps_when_large_ones_need_every_page() {
    let folder = Folder::new().with("large@200x200.png", &noise(400, 11 * 200, 16, 1));
    let small = noise(16 * 8, 16 * 32, 16, 2);
    let frames = folder.with("small@16x16.png", &small).compile().frames("SMALL");
    assert_eq!(frames[255], pixels(16, 16, |x, y| small[496 + y][112 + x]));
}

#[test]
fn a_font_that_overflows_one_page_is_an_error() {
    let folder = Folder::new().with("fonts/a.png", &noise(16 * 32, 6 * 32, 2, 0));
    folder.fails_with(&["a.png", "one 256x256 texture page"]);
}

#[test]
fn fonts_and_small_sprites_share_a_page_whatever_else_there_is() {
    let compiled = Folder::new()
        .with("a_backdrop@160x168.png", &noise(320, 168, 16, 0))
        .with("b@16x16+mirror.png", &noise(256, 64, 16, 1))
        .with("c@7x5.png", &noise(70, 50, 16, 2))
        .with("fonts/d.png", &noise(96, 60, 2, 3))
        .compile();
    let cels = ["B", "C", "D"].into_iter().flat_map(|name| compiled.cels(name));
    assert_eq!(cels.map(|cel| cel.page).collect::<BTreeSet<_>>().len(), 1);
}

#[test]
fn only_texels_and_palettes_are_uploaded_and_a_recoloured_copy_costs_a_palette() {
    let picture = noise(48, 16, 16, 0);
    let recoloured = pixels(48, 16, |x, y| picture[y][x] + 100);
    let folder = Folder::new().with("a@16x16.png", &picture);
    assert_eq!(folder.compile().uploaded_bytes, 48 * 16 / 2 + 32);
    let compiled = folder.with("b@16x16.png", &recoloured).compile();
    assert_eq!(compiled.uploaded_bytes, 48 * 16 / 2 + 2 * 32);
    assert_eq!(compiled.frames("B")[0], pixels(16, 16, |x, y| recoloured[y][x]));
}

#[test]
fn the_output_depends_on_neither_the_folders_path_nor_the_order_of_its_files() {
    let code = |order: [usize; 4]| {
        let add = |folder: Folder, n| folder.with(&format!("p{n}.png"), &noise(9, 9, 20, n));
        order.into_iter().fold(Folder::new(), add).compile().code
    };
    assert_eq!(code([0, 1, 2, 3]), code([2, 0, 3, 1]));
}

#[test]
fn any_mix_of_sizes_and_depths_reads_back_from_vram_unchanged() {
    let side = || prop_oneof![4 => 1..24usize, 1 => 24..=256usize];
    let sheets = prop::collection::vec((side(), side(), 1..4usize, 1..40usize), 1..24);
    let config = Config { cases: 24, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&sheets, |sheets| {
        let mut folder = Folder::new();
        let mut expected = Vec::new();
        for (n, &(width, height, frames, colours)) in sheets.iter().enumerate() {
            let picture = noise(width, height * frames, colours, n);
            folder = folder.with(&format!("p{n}@{width}x{height}.png"), &picture);
            expected.push(picture);
        }
        let compiled = folder.compile();
        for (n, picture) in expected.iter().enumerate() {
            prop_assert!(compiled.frames(&format!("P{n}")).concat() == *picture, "picture {n}");
        }
        Ok(())
    });
    outcome.unwrap();
}
