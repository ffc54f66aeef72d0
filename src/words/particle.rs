//! Korean particles, whose form depends on the last sound of the word before them.

#[derive(PartialEq)]
enum Ending {
    Vowel,
    Rieul,
    Consonant,
}

/// Each particle after a consonant, then after a vowel.
const PAIRS: [(&str, &str); 8] = [
    ("이", "가"),
    ("은", "는"),
    ("을", "를"),
    ("과", "와"),
    ("으로", "로"),
    ("이나", "나"),
    ("이라는", "라는"),
    ("이므로", "므로"),
];

/// `word` followed by the fitting form of `particle`, which may be given in either form.
pub(super) fn attach(word: &str, particle: &str) -> String {
    let Some(&(closed, open)) = PAIRS.iter().find(|pair| pair.0 == particle || pair.1 == particle) else {
        return format!("{word}{particle}");
    };
    let form = match ending(word) {
        Ending::Vowel => open,
        Ending::Rieul if open == "로" => open,
        _ => closed,
    };
    format!("{word}{form}")
}

fn ending(word: &str) -> Ending {
    let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    match word.chars().next_back() {
        Some(syllable @ '가'..='힣') => match (syllable as u32 - '가' as u32) % 28 {
            0 => Ending::Vowel,
            8 => Ending::Rieul,
            _ => Ending::Consonant,
        },
        Some('1' | '7' | '8') => Ending::Rieul,
        Some('0' | '3' | '6') => Ending::Consonant,
        Some(letter) if letter.is_ascii_alphabetic() => {
            let last = word.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            latin_ending(&last.to_ascii_lowercase())
        }
        _ => Ending::Vowel,
    }
}

/// How a Korean speaker ends an English word: most final consonants gain a vowel (`dead`, 데드).
fn latin_ending(word: &str) -> Ending {
    let is_vowel = |c: &u8| b"aeiouy".contains(c);
    let spelled_out = !word.as_bytes().iter().any(is_vowel);
    match word.as_bytes() {
        [.., b'l'] | [.., b'l', b'e'] => Ending::Rieul,
        [.., b'r'] if spelled_out => Ending::Rieul,
        [.., b'm' | b'n'] => Ending::Consonant,
        _ if spelled_out => Ending::Vowel,
        [.., b'n', b'g'] | [.., b'c', b'k'] | [.., b'm' | b'n', b'e'] => Ending::Consonant,
        [.., before, vowel, b'b' | b'c' | b'k' | b'p' | b't'] if is_vowel(vowel) && !is_vowel(before) => {
            Ending::Consonant
        }
        _ => Ending::Vowel,
    }
}

#[test]
fn particles_follow_the_spoken_ending() {
    for (word, particle, expected) in [
        ("주문", "가", "주문이"),
        ("결제", "이", "결제가"),
        ("메일", "으로", "메일로"),
        ("pay.dead", "으로", "pay.dead로"),
        ("billing", "를", "billing을"),
        ("topic", "는", "topic은"),
        ("order.kr", "가", "order.kr이"),
        ("worker", "이", "worker가"),
        ("#3", "가", "#3이"),
        ("“q2”", "을", "“q2”를"),
    ] {
        assert_eq!(attach(word, particle), expected);
    }
}
