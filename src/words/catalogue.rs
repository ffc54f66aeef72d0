//! The Fluent bundles, built on first use.

use std::cell::LazyCell;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use super::{Arg, Language, duration, grouped, particle};

type Files = &'static [(&'static str, &'static str)];

macro_rules! listed {
    ($list:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $list, ".rs"))
    };
}

/// The embed and the headless engine carry only the `core` folders.
const WHOLE: bool = cfg!(any(feature = "app", not(target_arch = "wasm32")));

/// The name and text of each file of a language.
pub fn sources(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    const ENGLISH: [Files; 2] = [listed!("words_en_core"), if WHOLE { listed!("words_en_app") } else { &[] }];
    const KOREAN: [Files; 2] = [listed!("words_ko_core"), if WHOLE { listed!("words_ko_app") } else { &[] }];
    let folders = match language {
        Language::English => ENGLISH,
        Language::Korean => KOREAN,
    };
    folders.into_iter().flatten().copied()
}

thread_local! {
    static BUNDLES: [LazyCell<FluentBundle<FluentResource>>; 2] = [
        LazyCell::new(|| bundle(Language::English)),
        LazyCell::new(|| bundle(Language::Korean)),
    ];
}

fn bundle(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(language.code().parse().into_iter().collect());
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(number) if number.value >= 1000.0 => Some(grouped(number.value as u64)),
        _ => None,
    }));
    // `{ JOSA($queue, "이") }` is the name followed by 이 or 가, whichever fits it.
    let _ = bundle.add_function("JOSA", |positional, _| match positional {
        [FluentValue::String(word), FluentValue::String(form)] => particle::attach(word, form).into(),
        [FluentValue::Number(number), FluentValue::String(form)] => {
            particle::attach(&grouped(number.value as u64), form).into()
        }
        _ => FluentValue::Error,
    });
    for (_, text) in sources(language) {
        // A test holds every file free of syntax errors and duplicate ids.
        let resource = FluentResource::try_new(text.to_owned()).unwrap_or_else(|(partial, _)| partial);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

/// An unknown id comes back as itself.
pub(super) fn format(language: Language, id: &str, args: &[(&'static str, Arg)]) -> String {
    let mut values = FluentArgs::new();
    for (name, arg) in args {
        match arg {
            Arg::Text(text) => values.set(*name, text.as_str()),
            Arg::Number(number) => values.set(*name, *number),
            Arg::Duration(ms) => values.set(*name, duration(*ms, language)),
            Arg::Phrase(phrase) => values.set(*name, phrase.say(language)),
        }
    }
    BUNDLES.with(|bundles| {
        let bundle = &bundles[language as usize];
        match bundle.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned(),
            None => id.to_owned(),
        }
    })
}
