//! A report as a picture, in plain GPU commands: no textures, no DMA and no packet list.

use super::font::{GLYPH_WIDTH, glyph};
use super::{Part, Report};
use crate::gpu::{HEIGHT, WIDTH};
use core::fmt::{self, Arguments, Write};

const LEFT: usize = 22;
const ADVANCE: usize = GLYPH_WIDTH + 1;
const COLUMNS: usize = 46;
const LABEL_COLUMNS: usize = 13;
const LINE_HEIGHT: usize = 11;
const MESSAGE_LINES: usize = 5;
const FIELD_LINES: usize = 2;

const GAME_Y: usize = 18;
const HEADING_Y: usize = 32;
const BANNER_HEIGHT: usize = 56;
const BODY_Y: usize = 66;
const FOOTER_Y: usize = 213;

const BANNER: [u32; 2] = [0x300810, 0x781828];
const PAGE: [u32; 2] = [0x101020, 0x080810];
const RULE: u32 = 0x383858;
const GOLD: u32 = 0xF0C060;
const WHITE: u32 = 0xE8E8E8;
const GREY: u32 = 0xA0A8C0;

/// Draws the whole screen at VRAM's top left, giving `send` one command at a time.
pub fn draw(report: &Report, send: &mut dyn FnMut(&[u32])) {
    let (width, height) = (WIDTH as usize, HEIGHT as usize);
    let mut pen = Pen(send);
    // Dithering and drawing to the display on; then the drawing area's corners.
    (pen.0)(&[0xE100_0600, 0xE300_0000, 0xE400_0000 | ((height - 1) << 10 | (width - 1)) as u32]);
    pen.gradient(0, BANNER_HEIGHT, BANNER);
    pen.gradient(BANNER_HEIGHT, height, PAGE);
    pen.rectangle((0, BANNER_HEIGHT), (width, 1), GOLD);
    pen.rectangle((LEFT, FOOTER_Y - 7), (COLUMNS * ADVANCE, 1), RULE);
    pen.text((LEFT, FOOTER_Y), b"Sorry! Please report this screen, then reset.", 1, GREY);

    let mut y = BODY_Y;
    report.parts(&mut |part, arguments| {
        let mut text = Text::of(arguments);
        match part {
            Part::Game => {
                text.bytes.make_ascii_uppercase();
                pen.paragraph((0, GAME_Y), &text, 1, GOLD);
            }
            Part::Heading => pen.text((LEFT, HEADING_Y), text.as_bytes(), 2, WHITE),
            Part::Message => y = pen.paragraph((0, y), &text, MESSAGE_LINES, WHITE) + LINE_HEIGHT,
            Part::Field(label) => {
                pen.text((LEFT, y), label.as_bytes(), 1, GREY);
                // A path's end says more than its start.
                text.keep_last(FIELD_LINES * (COLUMNS - LABEL_COLUMNS));
                y = pen.paragraph((LABEL_COLUMNS, y), &text, FIELD_LINES, GOLD) + 2;
            }
        }
    });
}

/// The start of some text, a byte a character.
struct Text {
    bytes: [u8; 320],
    length: usize,
}

impl Text {
    fn of(arguments: Arguments) -> Self {
        let mut text = Self { bytes: [0; 320], length: 0 };
        // The error only says that it is full.
        let _ = text.write_fmt(arguments);
        text
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    fn keep_last(&mut self, count: usize) {
        if self.length > count {
            self.bytes.copy_within(self.length - count..self.length, 0);
            self.bytes[..3].fill(b'.');
            self.length = count;
        }
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = (character as u32).min(127) as u8;
            self.length += 1;
        }
        Ok(())
    }
}

/// The first line and the rest, parted at a line end, else between words, else anywhere.
pub(super) fn first_line(text: &[u8], columns: usize) -> (&[u8], &[u8]) {
    let reach = &text[..text.len().min(columns + 1)];
    let line_end = reach.iter().position(|&byte| byte == b'\n');
    let space = reach.iter().rposition(|&byte| byte == b' ').filter(|_| text.len() > columns);
    match line_end.or(space) {
        Some(at) => (&text[..at], &text[at + 1..]),
        None => text.split_at(text.len().min(columns)),
    }
}

struct Pen<'a>(&'a mut dyn FnMut(&[u32]));

impl Pen<'_> {
    /// Wraps text from a column to the right margin, and returns the y below it.
    fn paragraph(&mut self, start: (usize, usize), text: &Text, lines: usize, rgb: u32) -> usize {
        let (column, mut y) = start;
        let mut rest = text.as_bytes();
        for lines_left in (0..lines).rev() {
            let (mut line, after) = first_line(rest, COLUMNS - column);
            if lines_left == 0 && !after.is_empty() {
                line = first_line(rest, COLUMNS - column - 3).0;
                self.text((LEFT + (column + line.len()) * ADVANCE, y), b"...", 1, rgb);
            }
            self.text((LEFT + column * ADVANCE, y), line, 1, rgb);
            (rest, y) = (after, y + LINE_HEIGHT);
            if rest.is_empty() {
                break;
            }
        }
        y
    }

    fn text(&mut self, (left, top): (usize, usize), text: &[u8], scale: usize, rgb: u32) {
        for (column, &byte) in text.iter().enumerate() {
            for (y, row) in glyph(byte).iter().enumerate() {
                for x in (0..GLYPH_WIDTH).filter(|x| row >> x & 1 == 1) {
                    let corner = (left + (column * ADVANCE + x) * scale, top + y * scale);
                    self.rectangle(corner, (scale, scale), rgb);
                }
            }
        }
    }

    fn rectangle(&mut self, corner: (usize, usize), size: (usize, usize), rgb: u32) {
        (self.0)(&[0x6000_0000 | colour(rgb), point(corner), point(size)]);
    }

    fn gradient(&mut self, top: usize, bottom: usize, shades: [u32; 2]) {
        let ([upper, lower], right) = (shades.map(colour), WIDTH as usize);
        let [a, b, c, d] = [(0, top), (right, top), (0, bottom), (right, bottom)].map(point);
        (self.0)(&[0x3800_0000 | upper, a, upper, b, lower, c, lower, d]);
    }
}

fn colour(rgb: u32) -> u32 {
    rgb.swap_bytes() >> 8
}

fn point((x, y): (usize, usize)) -> u32 {
    (y << 16 | x) as u32
}
