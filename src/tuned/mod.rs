//! The crowds' tuned loops. Each is held to its plain mind in `bestiary-brains` by a test.
//!
//! Assembly is for the console alone, and has a portable twin that gives the same bits.

pub mod flock;
pub mod swarm;
