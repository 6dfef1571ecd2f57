//! A PNG as any editor saves it gives the same sprite, and a bad one a clear error.

mod sheets;

use sheets::png::{GREY, GREY_ALPHA, INDEXED, Png, RGB, RGBA};
use sheets::{CLEAR, Folder, Pixels, noise, opaque, pixels, rgba};

/// Odd, so that rows end part-way through a byte and every interlace pass is ragged.
const WIDTH: usize = 13;
const HEIGHT: usize = 11;

fn is_white(x: usize, y: usize) -> bool {
    (x * x + 3 * y) % 5 < 2
}

#[track_caller]
fn assert_gives(mut png: Png, samples: impl Fn(usize, usize) -> Vec<u16>, expected: &Pixels) {
    for interlaced in [false, true] {
        png.interlaced = interlaced;
        let frames = Folder::new().file("a.png", &png.encode(&samples)).compile().frames("A");
        let kind = (png.colour_type, png.bits, interlaced);
        assert_eq!(frames, std::slice::from_ref(expected), "type, bits, interlaced: {kind:?}");
    }
}

/// White on black in each colour type and depth that the PNG specification allows.
fn every_kind() -> impl Iterator<Item = (Png, Vec<u16>, Vec<u16>)> {
    let depths: [(u8, &[u8]); 5] = [
        (GREY, &[1, 2, 4, 8, 16]),
        (INDEXED, &[1, 2, 4, 8]),
        (RGB, &[8, 16]),
        (GREY_ALPHA, &[8, 16]),
        (RGBA, &[8, 16]),
    ];
    let kinds =
        depths.into_iter().flat_map(|(kind, all)| all.iter().map(move |&bits| (kind, bits)));
    kinds.map(|(kind, bits)| {
        let full = u16::MAX >> (16 - bits);
        let mut png = Png::new(WIDTH, HEIGHT, kind, bits);
        let (black, white) = match kind {
            GREY => (vec![0], vec![full]),
            INDEXED => (vec![0], vec![1]),
            RGB => (vec![0; 3], vec![full; 3]),
            GREY_ALPHA => (vec![0, full], vec![full; 2]),
            _ => (vec![0, 0, 0, full], vec![full; 4]),
        };
        if kind == INDEXED {
            png.chunks.push(("PLTE", vec![0, 0, 0, 255, 255, 255]));
        }
        (png, black, white)
    })
}

#[test]
fn every_kind_of_png_gives_the_same_sprite_and_black_stays_opaque() {
    let expected = pixels(WIDTH, HEIGHT, |x, y| if is_white(x, y) { 0xffff } else { 0x8000 });
    for (png, black, white) in every_kind() {
        assert_gives(png, |x, y| if is_white(x, y) { &white } else { &black }.clone(), &expected);
    }
}

#[test]
fn every_kind_of_transparency_gives_the_same_sprite() {
    let expected = pixels(WIDTH, HEIGHT, |x, y| if is_white(x, y) { 0xffff } else { CLEAR });
    for (mut png, mut clear, white) in every_kind() {
        match png.colour_type {
            INDEXED => png.chunks.push(("tRNS", vec![0])),
            GREY | RGB => png.chunks.push(("tRNS", vec![0; 2 * clear.len()])),
            _ => clear.fill(0),
        }
        assert_gives(png, |x, y| if is_white(x, y) { &white } else { &clear }.clone(), &expected);
    }
}

#[test]
fn a_channel_keeps_its_top_five_bits_with_red_lowest() {
    let expected = vec![vec![opaque((1 << 10) | (16 << 5) | 31)]];
    assert_gives(Png::new(1, 1, RGB, 8), |_, _| vec![0xf8, 0x87, 0x0f], &expected);
    assert_gives(Png::new(1, 1, RGB, 16), |_, _| vec![0xf800, 0x87ff, 0x0fff], &expected);
    let mut indexed = Png::new(1, 1, INDEXED, 8);
    indexed.chunks.push(("PLTE", vec![0xff, 0x80, 0x08]));
    assert_gives(indexed, |_, _| vec![0], &expected);
}

#[test]
fn alpha_under_half_is_transparent_whatever_its_colour() {
    let expected = vec![vec![CLEAR, opaque(31)]];
    assert_gives(Png::new(2, 1, RGBA, 8), |x, _| vec![255, 0, 0, 127 + x as u16], &expected);
    assert_gives(Png::new(2, 1, RGBA, 16), |x, _| vec![65535, 0, 0, 32767 + x as u16], &expected);
}

#[test]
fn an_editors_notes_and_gamma_change_nothing() {
    let mut png = Png::new(1, 1, GREY, 8);
    png.chunks.push(("gAMA", 100_000u32.to_be_bytes().to_vec()));
    png.chunks.push(("tEXt", b"a note with no keyword".to_vec()));
    png.chunks.push(("prVt", vec![1, 2, 3]));
    assert_gives(png, |_, _| vec![64], &vec![vec![opaque(8 * 0x421)]]);
}

#[test]
fn a_file_that_is_no_png_is_named() {
    for bytes in [&b""[..], b"GIF89a and so on", b"\xff\xd8\xff\xe0 a JPEG"] {
        Folder::new().file("hero.png", bytes).fails_with(&["hero.png", "not a readable PNG"]);
    }
}

#[test]
fn a_damaged_png_gives_an_error_or_the_true_picture() {
    let picture = noise(4, 4, 9, 0);
    let whole = rgba(&picture);
    let mut folder = Folder::new();
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x10;
        for damaged in [&whole[..place], &flipped] {
            folder = folder.file("a.png", damaged);
            match folder.try_compile() {
                Ok(()) => assert_eq!(folder.compile().frames("A")[0], picture, "byte {place}"),
                Err(error) => assert!(error.to_string().contains("a.png: "), "{error}"),
            }
        }
    }
}

#[test]
fn a_header_that_its_pixels_do_not_match_is_an_error() {
    let short = Png::new(8, 8, GREY, 8).around(&[0; 20]);
    let no_palette = Png::new(1, 1, INDEXED, 8).around(&[0, 0]);
    let no_size = Png::new(0, 0, GREY, 8).around(&[]);
    let mut ragged = Png::new(1, 1, INDEXED, 8);
    ragged.chunks.push(("PLTE", vec![1; 4]));
    let mut long = Png::new(1, 1, INDEXED, 8);
    long.chunks.push(("PLTE", vec![1; 3 * 300]));
    for bytes in [short, no_palette, no_size, ragged.around(&[0, 0]), long.around(&[0, 0])] {
        Folder::new().file("a.png", &bytes).fails_with(&["a.png", "not a readable PNG"]);
    }
}

#[test]
fn an_absurd_size_is_refused_from_the_header() {
    let bytes = Png::new(2_000_000_000, 1_000_000, RGBA, 16).around(&[]);
    Folder::new().file("a.png", &bytes).fails_with(&["a.png", "2000000000x1000000", "4096"]);
}
