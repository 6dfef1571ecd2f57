//! Random numbers that are the same on every machine.

/// The generator of the PlayStation's C library: fast, small, and good enough for enemies.
///
/// ```
/// let mut rng = bestiary_brains::Rng::new(1);
/// assert_eq!([rng.roll(), rng.roll(), rng.roll()], [16838, 5758, 10113]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rng {
    state: u32,
}

impl Rng {
    /// A generator that starts from `seed`.
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The seed from which a new generator would go on exactly as this one does.
    pub const fn state(&self) -> u32 {
        self.state
    }

    /// The next number, 0 to 32,767.
    #[inline]
    pub fn roll(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (self.state >> 16) & 0x7FFF
    }

    /// `roll() % limit`, or 0 if `limit` is 0.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        self.roll().checked_rem(limit).unwrap_or(0)
    }

    /// A whole number from `-reach` to `reach`. `reach` counts as at most 16,383.
    #[inline]
    pub fn spread(&mut self, reach: u16) -> i32 {
        let reach = reach.min(0x3FFF);
        self.below(2 * u32::from(reach) + 1) as i32 - i32::from(reach)
    }
}

impl Default for Rng {
    /// Seed 1, as in C.
    fn default() -> Self {
        Self::new(1)
    }
}
