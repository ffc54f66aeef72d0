//! Both languages say everything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hopscope::scenario::LossCause;
use hopscope::words::{Language, sources};
use regex_lite::Regex;

/// Each message's id, with the file that it is in and the variables that it uses.
fn catalogue(language: Language) -> BTreeMap<String, (&'static str, BTreeSet<String>)> {
    let (message, variable) =
        (Regex::new(r"(?m)^([a-zA-Z][\w-]*) *=(.*(?:\n+[ }].*)*)").unwrap(), Regex::new(r"\$\w+").unwrap());
    let mut catalogue = BTreeMap::new();
    for (file, text) in sources(language) {
        assert!(fluent_bundle::FluentResource::try_new(text.into()).is_ok(), "{file} has a syntax error");
        for found in message.captures_iter(text) {
            let variables = variable.find_iter(&found[2]).map(|name| name.as_str().to_owned()).collect();
            assert!(
                catalogue.insert(found[1].to_owned(), (file, variables)).is_none(),
                "{} is defined twice",
                &found[1]
            );
        }
    }
    catalogue
}

#[test]
fn korean_has_every_message_with_the_same_variables() {
    let [english, korean] = Language::ALL.map(catalogue);
    let differing: BTreeSet<_> =
        english.keys().chain(korean.keys()).filter(|id| english.get(*id) != korean.get(*id)).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[test]
fn every_id_in_the_code_has_a_message() {
    let english = catalogue(Language::English);
    let used =
        Regex::new(r#"(?:phrase!|Phrase::new|(?:app|language(?:\(\))?)\.text)\(\s*"([a-z]+-[\w-]+)"\s*[,)]"#).unwrap();
    let mut ids: Vec<String> = LossCause::ALL.iter().map(|cause| format!("lost-by-{}", cause.word())).collect();
    for (_, text) in crate::layers::sources(Path::new("src")) {
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        ids.extend(used.captures_iter(&code).map(|found| found[1].to_owned()));
    }
    ids.retain(|id| !english.contains_key(id));
    assert!(ids.is_empty(), "{ids:?}");
}
