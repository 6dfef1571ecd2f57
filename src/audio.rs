//! What the game wants to be heard. Nothing here changes play.

use heapless::Vec;

/// The sound effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Page,
    Chapter,
    Cursor,
    Confirm,
    Deny,
    XRay,
    Pause,
    Swing,
    Hit,
    Hurt,
    Block,
    Bounce,
    Shoot,
    TowerShot,
    Cannon,
    Frost,
    EnemyShot,
    Throw,
    Explosion,
    Kill,
    Squish,
    Coin,
    Heal,
    PowerUp,
    Build,
    Sell,
    Crumble,
    Yell,
    Warning,
    Wave,
    Capture,
    BossRoar,
    Down,
}

/// The pieces of music. `Victory` and `Defeat` are short, and play once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Music {
    Gallery,
    Siege,
    Boss,
    Victory,
    Defeat,
}

/// One frame's sounds, each with its column on the screen. A sound is listed once however often
/// it is asked for, and those beyond the first few are left out.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<(Sound, i16), 4>);

impl Cues {
    pub(crate) fn add(&mut self, sound: Sound, x: i32) {
        if self.0.iter().all(|&(listed, _)| listed != sound) {
            _ = self.0.push((sound, x as i16));
        }
    }

    /// The sounds in the order that they were asked for.
    pub fn iter(&self) -> impl Iterator<Item = (Sound, i16)> {
        self.0.iter().copied()
    }
}
