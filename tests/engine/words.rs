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

/// Each message's id, with its folder and its source.
fn messages(language: Language) -> BTreeMap<String, (String, String)> {
    let message = Regex::new(r"(?m)^([a-zA-Z][\w-]*) *=(.*(?:\n+[ }].*)*)").unwrap();
    let mut messages = BTreeMap::new();
    for (file, text) in files(language) {
        let folder = file.parent().unwrap().file_name().unwrap().to_str().unwrap();
        messages.extend(
            message.captures_iter(&text).map(|found| (found[1].to_owned(), (folder.to_owned(), found[2].to_owned()))),
        );
    }
    messages
}

fn matches(pattern: &Regex, source: &str) -> BTreeSet<String> {
    pattern.captures_iter(source).map(|found| found[1].to_owned()).collect()
}

fn catalogue(language: Language) -> BTreeMap<String, (String, BTreeSet<String>)> {
    let variable = Regex::new(r"\$([\w-]+)").unwrap();
    messages(language).into_iter().map(|(id, (folder, source))| (id, (folder, matches(&variable, &source)))).collect()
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
fn every_id_in_the_code_has_a_message_in_each_build_that_says_it() {
    let english = catalogue(Language::English);
    let used =
        Regex::new(r#"(?:phrase!|Phrase::new|(?:app|language(?:\(\))?)\.text)\(\s*"([a-z]+-[\w-]+)"\s*[,)]"#).unwrap();
    let mut missing: Vec<String> = LossCause::ALL.iter().map(|cause| format!("lost-by-{}", cause.word())).collect();
    missing.retain(|id| !english.contains_key(id));
    for (file, text) in crate::layers::sources(Path::new("src")) {
        let is_in =
            |parts: &[&str]| parts.iter().any(|part| file.with_extension("").starts_with(Path::new("src").join(part)));
        let folders: &[&str] = match () {
            () if is_in(&["js", "sim/narrate", "sim/run", "scenario/read", "scenario/validate"]) => &["core"],
            () if is_in(&["ui/embed", "ui/stage", "scene/contents", "scene/draw", "scene/graph"]) => &["core", "embed"],
            () => &["core", "embed", "app"],
        };
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let is_carried = |id: &String| english.get(id).is_some_and(|(folder, _)| folders.contains(&folder.as_str()));
        missing.extend(matches(&used, &code).into_iter().filter(|id| !is_carried(id)));
    }
    assert!(missing.is_empty(), "{missing:?}");
}
