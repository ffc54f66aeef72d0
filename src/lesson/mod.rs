//! Lesson files and their goals.
