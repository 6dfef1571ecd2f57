//! Seeded odd names and odd PNGs: the answer is sound art, or an error that names the file.

mod sheets;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use sheets::png::Png;
use sheets::{CLEAR, Folder, opaque, pixels, rgba};

/// Compiles one file. Each frame must then be readable from VRAM, as the GPU would read it.
fn check(name: &str, bytes: &[u8]) -> Result<(), TestCaseError> {
    let folder = Folder::new().file(name, bytes);
    if let Err(error) = folder.try_compile() {
        prop_assert!(error.to_string().contains(&format!("{name}: ")), "{error}");
        return Ok(());
    }
    let compiled = folder.compile();
    let (_, rest) = compiled.code.split_once("pub static ").unwrap();
    let (identifier, _) = rest.split_once(':').unwrap();
    let is_plain = |it: char| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_';
    prop_assert!(identifier.chars().all(is_plain) && identifier != "_", "{identifier}");
    prop_assert!(!compiled.frames(identifier).is_empty());
    Ok(())
}

#[test]
fn any_name_on_a_sheet_of_any_size_is_answered() {
    let stem = select(&["a", "fonts/a", "9", "é", "_", "北", "a\n", "a\\b", "a`\"", "@", "+"][..]);
    let side = || select(&["1", "2", "3", "6", "16", "48", " 4 ", "0", "-1", "257", ""][..]);
    let frame = proptest::option::of((side(), side()).prop_map(|(w, h)| format!("@{w}x{h}")));
    let option = select(&["", "", "", "+mirror", "+MIRROR ", "+", "@"][..]);
    let length = || select(&[1, 2, 3, 6, 12, 16, 48, 96, 255, 257][..]);
    let sheet = (length(), length(), select(&[1, 15, 16, 17, 256, 257][..]), 1..9_usize);
    let cases = (stem, frame, option, sheet);
    let test = |(stem, frame, option, (width, height, colours, gap)): (_, Option<String>, _, _)| {
        let colour = |at: usize| if at % gap == 1 { CLEAR } else { opaque(at % colours) };
        let picture = pixels(width, height, |x, y| colour(x + 7 * y));
        check(&format!("{stem}{}{option}.png", frame.unwrap_or_default()), &rgba(&picture))
    };
    TestRunner::deterministic().run(&cases, test).unwrap();
}

/// The checksums are right, so that the damage gets past them.
#[test]
fn any_header_palette_and_pixels_are_answered() {
    let header = (1..6_usize, 1..6_usize, 0..7_u8, select(&[1, 2, 4, 8, 8, 16][..]), any::<bool>());
    let byte = || prop_oneof![6 => 0..3_u8, 1 => any::<u8>()];
    let name = select(&["PLTE", "PLTE", "tRNS", "tRNS", "sBIT", "bKGD", "acTL", "fcTL"][..]);
    let data =
        select(&[0, 1, 2, 3, 6, 8, 12, 26, 48, 768][..]).prop_flat_map(move |n| vec(byte(), n));
    let cases = (header, vec((name, data), 0..4), vec(byte(), 0..250));
    let test = |((width, height, colour_type, bits, interlaced), chunks, rows): (_, _, Vec<u8>)| {
        check("a.png", &Png { width, height, colour_type, bits, interlaced, chunks }.around(&rows))
    };
    TestRunner::deterministic().run(&cases, test).unwrap();
}
