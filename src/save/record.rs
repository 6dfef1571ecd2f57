//! The saved record, and its bytes. `docs/saves.md` describes them.

use crate::audio::Volumes;
use crate::options::Options;
use crate::siege::difficulty::Difficulty;

const VERSION: u8 = 1;
const ARENAS: usize = 16;
const HEADER: usize = 8;
const WON: u32 = 1 << 31;

/// The best result in one arena at one difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Best {
    pub score: u32,
    pub is_won: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub options: Options,
    pub difficulty: Difficulty,
    bests: [[u32; 3]; ARENAS],
}

impl Record {
    pub const BYTES: usize = HEADER + ARENAS * 3 * 4;

    pub fn best(&self, arena: usize, difficulty: Difficulty) -> Best {
        let word = self.bests[arena][difficulty as usize];
        Best { score: word & !WON, is_won: word & WON != 0 }
    }

    /// Keeps a result, and returns whether its score is the best yet.
    pub fn note(&mut self, arena: usize, difficulty: Difficulty, score: u32, is_won: bool) -> bool {
        let best = self.best(arena, difficulty);
        let flag = if is_won || best.is_won { WON } else { 0 };
        self.bests[arena][difficulty as usize] = score.min(!WON).max(best.score) | flag;
        score > best.score
    }

    /// Takes in a record from the card: the better of each result, and each setting that has not
    /// been changed here.
    pub fn merge(&mut self, saved: &Self) {
        for arena in 0..ARENAS {
            for difficulty in Difficulty::ALL {
                let best = saved.best(arena, difficulty);
                self.note(arena, difficulty, best.score, best.is_won);
            }
        }
        fn adopt<T: PartialEq + Copy>(ours: &mut T, fresh: T, saved: T) {
            if *ours == fresh {
                *ours = saved;
            }
        }
        let (options, fresh) = (&mut self.options, Options::default());
        adopt(&mut options.volumes.music, fresh.volumes.music, saved.options.volumes.music);
        adopt(&mut options.volumes.effects, fresh.volumes.effects, saved.options.volumes.effects);
        adopt(&mut options.rumbles, fresh.rumbles, saved.options.rumbles);
        adopt(&mut self.difficulty, Difficulty::default(), saved.difficulty);
    }

    /// The video mode is left out, so that a wrong one never outlasts a reset.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let (mut bytes, options) = ([0; Self::BYTES], &self.options);
        bytes[..5].copy_from_slice(&[
            VERSION,
            options.volumes.music,
            options.volumes.effects,
            options.rumbles.into(),
            self.difficulty as u8,
        ]);
        for (place, word) in bytes[HEADER..].chunks_exact_mut(4).zip(self.bests.as_flattened()) {
            place.copy_from_slice(&word.to_le_bytes());
        }
        bytes
    }

    /// `None` for a version that this game does not know.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; Self::BYTES] = bytes.try_into().ok().filter(|_| bytes[0] == VERSION)?;
        let [music, effects] = [bytes[1], bytes[2]].map(|volume| volume.min(100));
        let word = |index: usize| {
            u32::from_le_bytes(core::array::from_fn(|byte| bytes[HEADER + 4 * index + byte]))
        };
        Some(Self {
            options: Options {
                volumes: Volumes { music, effects },
                rumbles: bytes[3] != 0,
                ..Options::default()
            },
            difficulty: Difficulty::ALL.get(usize::from(bytes[4])).copied().unwrap_or_default(),
            bests: core::array::from_fn(|arena| {
                core::array::from_fn(|difficulty| word(3 * arena + difficulty))
            }),
        })
    }
}
