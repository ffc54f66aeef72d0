//! What a misspelt word was meant to be.

use super::limits;
use crate::phrase;
use crate::words::Phrase;

/// The choice that is fewest edits from `word`, with their number. Case and `_` for `-` cost nothing.
pub(super) fn closest<'a>(word: &str, choices: &mut dyn Iterator<Item = &'a str>) -> Option<(usize, &'a str)> {
    if word.len() > limits::NAME_BYTES {
        return None;
    }
    let plain = |text: &str| text.to_ascii_lowercase().replace('_', "-");
    let word = plain(word);
    let short = choices.filter(|choice| choice.len() <= limits::NAME_BYTES);
    short.map(|choice| (strsim::osa_distance(&word, &plain(choice)), choice)).min_by_key(|(edits, _)| *edits)
}

/// The choice that `word` was probably meant to be.
pub fn nearest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let (edits, choice) = closest(word, &mut choices.iter().copied())?;
    if edits <= (word.chars().count() / 3).max(1) {
        return Some(choice);
    }
    let overlaps =
        |choice: &&str| choice.len().min(word.len()) >= 3 && (choice.contains(word) || word.contains(choice));
    closest(word, &mut choices.iter().copied().filter(overlaps)).map(|(_, choice)| choice)
}

/// `complaint`, followed by the nearest of the choices or else by a list of them.
pub fn unknown_choice(complaint: Phrase, word: &str, choices: &[&str]) -> Phrase {
    const MOST_LISTED: usize = 30;
    let suggesting = |complaint, choice: &str| phrase!("load-did-you-mean", complaint = complaint, choice = choice);
    if let Some(choice) = nearest(word, choices) {
        return suggesting(complaint, choice);
    }
    // Half alike, as `retries` and `retry` are, is worth a guess but not worth hiding the others.
    let complaint = match closest(word, &mut choices.iter().copied()) {
        Some((edits, choice)) if 2 * edits <= word.chars().count().max(choice.chars().count()) => {
            suggesting(complaint, choice)
        }
        _ => complaint,
    };
    match choices.len() {
        1..=MOST_LISTED => phrase!("load-choices", complaint = complaint, choices = choices.join(", ")),
        _ => complaint,
    }
}
