//! Inputs that no game would give on purpose.

use bestiary_brains::Fixed;
use proptest::prelude::*;

/// A number of any magnitude, often the very least or greatest.
pub fn number() -> impl Strategy<Value = Fixed> {
    let bits = prop_oneof![4 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    (bits, -8..32_i32).prop_map(|(bits, shift)| Fixed::from_bits(bits >> shift.max(0)))
}
