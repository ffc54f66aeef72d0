//! Runs a scenario on a virtual clock.
