//! Keeps the record and the memory card in step, in the time that frames have to spare.

use super::Record;
use bestiary_console::card::{Card, Icon, Outcome, SaveFile};
use bestiary_console::port::{Port, Socket};

static ICON: Icon = include!(concat!(env!("OUT_DIR"), "/icon.rs"));
static FILE: SaveFile =
    SaveFile::new("BASLUS-99999BESTIARY", "Bestiary: scores and options", &ICON);

/// A slider that is still being moved is not saved yet.
const SETTLING_POLLS: u8 = 45;
const NEWS_FRAMES: u8 = 150;
/// How often a save may find another card, and load that one first.
const MOST_SWAPS: u8 = 2;

pub struct Keeper {
    card: Card,
    /// The record as it was last seen.
    seen: Record,
    /// Polls until a changed record is saved.
    due: Option<u8>,
    swaps: u8,
    is_saving: bool,
    message: &'static str,
    news: u8,
}

impl Keeper {
    /// Begins to load.
    pub fn new(record: &Record) -> Self {
        let mut card = Card::new(Socket::First, &FILE);
        card.load();
        Self {
            card,
            seen: record.clone(),
            due: None,
            swaps: 0,
            is_saving: false,
            message: "Reading the memory card",
            news: 0,
        }
    }

    /// What last happened with the card.
    pub fn message(&self) -> &'static str {
        self.message
    }

    /// The message, for a few seconds after a save has ended. Call it once a frame.
    pub fn news(&mut self) -> Option<&'static str> {
        self.news = self.news.checked_sub(1)?;
        Some(self.message)
    }

    /// Exchanges at most one sector.
    pub fn poll(&mut self, port: &mut impl Port, record: &mut Record) {
        if self.card.is_busy() {
            if let Some(outcome) = self.card.poll(port) {
                self.conclude(outcome, record);
            }
        } else if *record != self.seen {
            if record.to_bytes() != self.seen.to_bytes() {
                (self.due, self.swaps) = (Some(SETTLING_POLLS), 0);
            }
            self.seen = record.clone();
        } else if let Some(polls) = self.due {
            self.due = polls.checked_sub(1);
            if polls == 0 {
                self.card.save(&record.to_bytes());
                (self.is_saving, self.message) = (true, "Saving. Leave the card in");
            }
        }
    }

    fn conclude(&mut self, outcome: Outcome, record: &mut Record) {
        self.message = match outcome {
            Outcome::Loaded => self.take_in(record),
            Outcome::Swapped if self.swaps < MOST_SWAPS => {
                (self.swaps, self.due) = (self.swaps + 1, self.is_saving.then_some(0));
                self.card.load();
                "Another memory card: reading it"
            }
            Outcome::NothingSaved => "Scores will be saved in slot 1",
            Outcome::Saved => "Saved to the memory card",
            Outcome::NoCard => "No card in slot 1: not saved",
            Outcome::Unformatted => "Unformatted card: not saved",
            Outcome::Full => "The card is full: not saved",
            Outcome::Corrupt => "The card is corrupt: not saved",
            Outcome::Damaged => "Damaged save: the next replaces it",
            _ => "The card failed: not saved",
        };
        if core::mem::take(&mut self.is_saving) {
            self.news = NEWS_FRAMES;
        }
    }

    fn take_in(&mut self, record: &mut Record) -> &'static str {
        let Some(saved) = Record::from_bytes(self.card.payload()) else {
            // A driver that has not loaded a save will not replace it.
            (self.card, self.due) = (Card::new(Socket::First, &FILE), None);
            return "A newer game's save: left alone";
        };
        record.merge(&saved);
        self.seen = record.clone();
        self.due = (record.to_bytes() != saved.to_bytes()).then_some(0);
        "Loaded from the memory card"
    }
}
