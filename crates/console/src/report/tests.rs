extern crate std;

use super::*;
use std::string::ToString;
use std::vec::Vec;

fn report(cause: Cause) -> Report {
    let addresses = &[0x8001_2340];
    Report { game: "game 1.2.3", cause, stack: Stack::Sound, stack_pointer: 0x801F_F000, addresses }
}

/// The corners of every dot of text that a report draws.
fn dots(report: &Report) -> Vec<(u32, u32)> {
    let mut dots = Vec::new();
    page::draw(report, &mut |command| {
        assert!(command.len() <= 16, "the GPU's queue holds 16 words");
        if let [_, corner, 0x0001_0001 | 0x0002_0002] = *command {
            dots.push((corner & 0xFFFF, corner >> 16));
        }
    });
    dots
}

#[test]
fn a_bus_error_is_named_and_shows_no_stale_accessed_address() {
    // psx-spx: code 7, in bits 2 to 6 of CAUSE.
    let cause = Cause::Exception { cause: 0x8000_041C, accessed: 0xDEAD, link: 0x8001_0008 };
    let expected = "game 1.2.3 has crashed: Bus error\n\
        The CPU read or wrote an address where there is no memory.\n\
        Address: 80012340\nReturns to: 80010008\nStack: 801FF000\n";
    assert_eq!(report(cause).to_string(), expected);
}

#[test]
fn a_misaligned_access_shows_its_address_if_the_cpu_gave_one() {
    let text = |accessed| report(Cause::Exception { cause: 5 << 2, accessed, link: 0 }).to_string();
    assert!(text(0x8001_0002).contains("Accessed: 80010002\n"));
    assert!(text(0).contains("Misaligned store") && !text(0).contains("Accessed"));
}

#[test]
fn the_stacks_state_heads_the_report_and_the_cause_still_shows() {
    let panic = report(Cause::Panic { message: &"odd", source: None });
    let text = Report { stack: Stack::Overflowed, ..panic }.to_string();
    assert!(text.starts_with("game 1.2.3 has crashed: Stack overflow\nodd\n"));
}

#[test]
fn all_text_stays_in_the_safe_area_and_off_the_footers_rule() {
    let long = "Wide_words, né, and\tmore ".repeat(99);
    let unbroken = "g".repeat(999);
    let source = Some(Location::caller());
    let panics = [&long, &unbroken].map(|message| Cause::Panic { message, source });
    let exceptions =
        (0..32).map(|code| Cause::Exception { cause: code << 2, accessed: 0, link: 0 });
    for cause in exceptions.chain(panics).chain([Cause::Overflow]) {
        for stack in [Stack::Sound, Stack::Wild] {
            let report = Report { game: &long, addresses: &[!0; 7], stack, ..report(cause) };
            let is_safe =
                |&(x, y): &(u32, u32)| (16..303).contains(&x) && matches!(y, 16..204 | 208..224);
            let dots = dots(&report);
            assert!(dots.len() > 1_000 && dots.iter().all(is_safe));
        }
    }
}

#[test]
fn lines_part_at_line_ends_then_between_words_then_anywhere() {
    let part = |text: &'static str| {
        let (line, rest) = page::first_line(text.as_bytes(), 7);
        [line, rest].map(|bytes| core::str::from_utf8(bytes).unwrap())
    };
    assert_eq!(part("a b\nc d e f"), ["a b", "c d e f"]);
    assert_eq!(part("one two three"), ["one two", "three"]);
    assert_eq!(part("one two"), ["one two", ""]);
    assert_eq!(part("unbroken"), ["unbroke", "n"]);
}

#[test]
fn no_two_glyphs_look_alike() {
    let glyphs: std::collections::BTreeSet<_> = (32..128).map(font::glyph).collect();
    assert_eq!(glyphs.len(), 96);
}

#[test]
fn calls_are_followed_through_frames_and_stop_at_one_too_large_to_read() {
    const JAL: u32 = 0x0C00_0000;
    #[rustfmt::skip]
    let memory = [
        // 0: `subu sp, sp, at` opens a large frame.
        0x27BD_FFF8, 0xAFBF_0004, 0x03A1_E823, JAL, 0,
        // 20: a frame of 8, with an early return before its `jalr`.
        0x27BD_FFF8, 0xAFBF_0004, 0x03C0_E825, 0x03E0_0008, 0x27BD_0008, 0x0320_F809, 0,
        // 48: a frame of 16.
        0x27BD_FFF0, 0xAFBF_000C, JAL, 0,
        // 64: the stack, with stale return addresses among the live ones.
        20, 64, 0, 48, 64, 20, 64, 64,
    ];
    let read = |address: u32| memory.get(address as usize / 4).copied();
    assert_eq!(unwind::calls(64, 64, read).collect::<Vec<_>>(), [56, 40, 12]);
    assert_eq!(unwind::calls(60, 64, read).count(), 0, "no call returns there");
    assert_eq!(unwind::calls(64, u32::MAX, read).collect::<Vec<_>>(), [56]);
}
