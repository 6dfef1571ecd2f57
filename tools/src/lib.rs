//! Builds, masters, checks and plays PlayStation 1 discs.
