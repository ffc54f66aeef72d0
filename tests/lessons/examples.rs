use hopscope::lesson::examples;
use hopscope::words::Language;

#[test]
fn every_example_loads_and_has_its_words() {
    for example in examples() {
        for language in Language::ALL {
            let scenario = example.scenario(language).unwrap_or_else(|error| panic!("{}: {error}", example.name));
            assert!(!scenario.title.starts_with("example-"), "{} has no title", example.name);
            assert!(!scenario.description.starts_with("example-"), "{} has no description", example.name);
            assert!(scenario.positions.is_empty(), "{} is to be laid out", example.name);
        }
    }
}
