//! Findings about a scenario.
