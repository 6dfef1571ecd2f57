//! What the game wants to be heard, and the mixer that plays it. Nothing here changes play.

use bestiary_console::gpu::{Video, WIDTH};
use bestiary_console::sound::{Command, Effect, Mixer, Song};
use heapless::Vec;

/// The sources in `assets/sound`, as `build.rs` compiled them.
mod compiled {
    include!(concat!(env!("OUT_DIR"), "/sound.rs"));
}
pub use compiled::SAMPLES;
use compiled::{effects, songs};

/// An enum with a variant for each of some compiled sounds.
macro_rules! catalogue {
    ($(#[$about:meta])* $name:ident of $kind:ty { $($variant:ident => $data:path,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// What the mixer plays for it.
            #[inline]
            pub fn data(self) -> &'static $kind {
                static DATA: [&$kind; $name::ALL.len()] = [$(&$data),+];
                DATA[self as usize]
            }
        }
    };
}

catalogue! {
    /// The sound effects.
    Sound of Effect {
        Page => effects::PAGE,
        Chapter => effects::CHAPTER,
        Cursor => effects::CURSOR,
        Confirm => effects::CONFIRM,
        Deny => effects::DENY,
        XRay => effects::XRAY,
        Pause => effects::PAUSE,
        Swing => effects::SWING,
        Hit => effects::HIT,
        Hurt => effects::HURT,
        Block => effects::BLOCK,
        Bounce => effects::BOUNCE,
        Shoot => effects::SHOOT,
        TowerShot => effects::TOWER_SHOT,
        Cannon => effects::CANNON,
        Frost => effects::FROST,
        EnemyShot => effects::ENEMY_SHOT,
        Throw => effects::THROW,
        Explosion => effects::EXPLOSION,
        Kill => effects::KILL,
        Squish => effects::SQUISH,
        Coin => effects::COIN,
        Heal => effects::HEAL,
        PowerUp => effects::POWER_UP,
        Build => effects::BUILD,
        Sell => effects::SELL,
        Crumble => effects::CRUMBLE,
        Yell => effects::YELL,
        Warning => effects::WARNING,
        Wave => effects::WAVE,
        Capture => effects::CAPTURE,
        BossRoar => effects::BOSS_ROAR,
        Down => effects::DOWN,
    }
}

catalogue! {
    /// The pieces of music. `Victory` and `Defeat` are short, and play once.
    Music of Song {
        Gallery => songs::GALLERY,
        Siege => songs::SIEGE,
        Boss => songs::BOSS,
        Victory => songs::VICTORY,
        Defeat => songs::DEFEAT,
    }
}

/// One frame's sounds, each with its column on the screen. A sound is listed once however often
/// it is asked for, and only the three loudest are: the mixer has room for no more.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<(Sound, i16), 3>);

impl Cues {
    pub fn add(&mut self, sound: Sound, x: i32) {
        if self.0.iter().any(|&(listed, _)| listed == sound) {
            return;
        }
        if let Err(cue) = self.0.push((sound, x as i16)) {
            // The din of a battle must not crowd out the news.
            let quietest = self.0.iter_mut().min_by_key(|(listed, _)| listed.loudness());
            if let Some(quietest) = quietest.filter(|other| other.0.loudness() < sound.loudness()) {
                *quietest = cue;
            }
        }
    }

    /// The sounds and their columns.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Sound, i16)> {
        self.0.iter().copied()
    }
}

impl Sound {
    fn loudness(self) -> u16 {
        self.data().tone.volume[0]
    }
}

/// How loud things are, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    pub music: u8,
    pub effects: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 100, effects: 100 }
    }
}

/// Turns what the game wants heard into commands for the sound chip.
#[derive(Default)]
pub struct Speaker {
    mixer: Mixer,
    music: Option<Music>,
    volumes: Volumes,
}

impl Speaker {
    /// Plays one frame. `music` starts from its beginning whenever it changes.
    #[inline]
    pub fn play(
        &mut self,
        music: Option<Music>,
        cues: &Cues,
        volumes: Volumes,
        video: Video,
        send: impl FnMut(Command),
    ) {
        if music != self.music {
            self.music = music;
            self.mixer.play(music.map(Music::data));
        }
        if volumes != self.volumes {
            self.volumes = volumes;
            self.mixer.set_volumes(volumes.music, volumes.effects);
        }
        // The screen's edge is not hard over, so that one speaker alone still plays everything.
        let placed = |(sound, x): (Sound, i16)| (sound.data(), (i32::from(x) - WIDTH / 2) >> 1);
        self.mixer.advance(video.frame_cycles(), cues.iter().map(placed), send);
    }
}
