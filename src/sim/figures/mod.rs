//! Series, journeys and comparisons, all read from the events of a run.
