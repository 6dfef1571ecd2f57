//! What the property tests share.

use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

/// A runner that tries the same cases on every run.
pub fn seeded(cases: u32) -> TestRunner {
    let config =
        proptest::test_runner::Config { cases, failure_persistence: None, ..Default::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
