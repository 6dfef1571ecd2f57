//! What outlasts the power: best scores and options, on the memory card.

mod keeper;
mod record;

pub use keeper::Keeper;
pub use record::{Best, Record};
