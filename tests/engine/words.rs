//! Both languages say everything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fluent_bundle::{FluentBundle, FluentResource, FluentValue};
use hopscope::scenario::LossCause;
use hopscope::words::{Arg, Language, Phrase};
use regex_lite::Regex;

fn files(language: Language) -> Vec<(PathBuf, String)> {
    crate::layers::sources(&Path::new("www/words").join(language.code()))
}

/// Each message's id, with whether it is in the `core` folder, and its source.
fn messages(language: Language) -> BTreeMap<String, (bool, String)> {
    let message = Regex::new(r"(?m)^([a-zA-Z][\w-]*) *=(.*(?:\n+[ }].*)*)").unwrap();
    let mut messages = BTreeMap::new();
    for (file, text) in files(language) {
        let is_core = file.parent().unwrap().ends_with("core");
        messages
            .extend(message.captures_iter(&text).map(|found| (found[1].to_owned(), (is_core, found[2].to_owned()))));
    }
    messages
}

fn matches(pattern: &Regex, source: &str) -> BTreeSet<String> {
    pattern.captures_iter(source).map(|found| found[1].to_owned()).collect()
}

fn catalogue(language: Language) -> BTreeMap<String, (bool, BTreeSet<String>)> {
    let variable = Regex::new(r"\$([\w-]+)").unwrap();
    messages(language).into_iter().map(|(id, (is_core, source))| (id, (is_core, matches(&variable, &source)))).collect()
}

#[test]
fn compiled_messages_say_what_fluent_would() {
    let (variable, key) = (Regex::new(r"\$([\w-]+)").unwrap(), Regex::new(r"\[([a-zA-Z][\w-]*)\]").unwrap());
    for language in Language::ALL {
        let mut fluent = FluentBundle::new(vec![language.code().parse().unwrap()]);
        fluent.set_use_isolating(false);
        for (_, text) in files(language) {
            fluent.add_resource(FluentResource::try_new(text).unwrap()).unwrap();
        }
        // Particles have a test of their own.
        for (id, (_, source)) in messages(language).into_iter().filter(|(_, (_, source))| !source.contains("JOSA")) {
            let names: Vec<&'static str> = matches(&variable, &source).into_iter().map(|name| &*name.leak()).collect();
            let words = matches(&key, &source).into_iter().map(|word| (Arg::Text(word.clone()), word.into()));
            let values: Vec<(_, FluentValue)> = (0..3).map(|n| (Arg::Number(n), n.into())).chain(words).collect();
            for (first, stride) in (0..values.len()).flat_map(|first| [(first, 0), (first, 1)]) {
                let given =
                    || names.iter().enumerate().map(|(n, name)| (*name, &values[(first + n * stride) % values.len()]));
                let ours =
                    given().fold(Phrase::new(id.clone()), |phrase, (name, value)| phrase.with(name, value.0.clone()));
                let theirs = given().map(|(name, value)| (name, value.1.clone())).collect();
                let pattern = fluent.get_message(&id).unwrap().value().unwrap();
                assert_eq!(ours.say(language), fluent.format_pattern(pattern, Some(&theirs), &mut Vec::new()), "{id}");
            }
        }
    }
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
