//! Date stamps. They come from the project alone, never from a clock or a source file.

use super::xml::{Document, Element};

/// Japan's time zone, in quarter hours east of Greenwich: mkpsxiso's default for the volume.
pub const JAPAN: i8 = 36;

#[derive(Clone, Copy)]
pub struct Date {
    year: u16,
    /// Month, day, hour, minute, second and hundredths.
    rest: [u8; 6],
    /// Quarter hours east of Greenwich.
    pub zone: i8,
}

impl Date {
    /// For a project with no `creation_date`: the day the console went on sale.
    pub const DEFAULT: Self = Self { year: 1994, rest: [12, 3, 0, 0, 0, 0], zone: JAPAN };
    pub const UNSPECIFIED: Self = Self { year: 0, rest: [0; 6], zone: 0 };

    /// Reads the attribute `name`, taking `zone` if it states none. As in mkpsxiso, anything that
    /// starts with 14 digits is a date, and anything else is none.
    pub fn read(document: &Document, element: &Element, name: &str, zone: i8) -> Option<Self> {
        let text = element.text(name)?;
        let parsed = Self::parse(text, zone);
        if !matches!(parsed, Some((_, true))) {
            let form = "YYYYMMDDhhmmss, then optionally hundredths and a zone in quarter hours";
            let outcome = if parsed.is_some() { "its digits are used" } else { "it is ignored" };
            document.warn(element.line, format!("{name}=\"{text}\" is not {form}; {outcome}"));
        }
        parsed.map(|(date, _)| date)
    }

    /// The date, and whether it is well formed.
    fn parse(text: &str, default_zone: i8) -> Option<(Self, bool)> {
        let count = text.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, zone) = text.split_at([16, 14].into_iter().find(|&length| length <= count)?);
        let pair = |at| digits.get(at..at + 2).and_then(|pair| pair.parse().ok()).unwrap_or(0);
        let rest = [4, 6, 8, 10, 12, 14].map(pair);
        let in_range = rest.iter().zip([12, 31, 23, 59, 60, 99]).all(|(&part, max)| part <= max);
        let zone = if zone.is_empty() { Some(default_zone) } else { zone.parse().ok() };
        let date =
            Self { year: digits[..4].parse().ok()?, rest, zone: zone.unwrap_or(default_zone) };
        Some((date, in_range && zone.is_some() && count == digits.len()))
    }

    /// The date as Sony's mastering tool stamped the root folder: its years wrap after 1999.
    pub fn wrapped(self) -> Self {
        Self { year: 1900 + self.year % 100, ..self }
    }

    /// The form in a folder's records.
    pub fn short(self) -> [u8; 7] {
        let [month, day, hour, minute, second, _] = self.rest;
        let year = self.year.saturating_sub(1900).min(255) as u8;
        [year, month, day, hour, minute, second, self.zone as u8]
    }

    /// The form in the volume descriptor: 16 digits and the zone.
    pub fn long(self) -> Vec<u8> {
        let rest = self.rest.map(|part| format!("{part:02}")).concat();
        let mut stamp = format!("{:04}{rest}", self.year).into_bytes();
        stamp.push(self.zone as u8);
        stamp
    }
}
