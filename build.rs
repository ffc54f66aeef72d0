//! Lists the data files under `www`, so that adding an example, a lesson or a catalogue of words
//! touches no Rust.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LISTS: [(&str, &str); 6] = [
    ("examples", "www/examples"),
    ("lessons", "www/lessons"),
    ("words_en_core", "www/words/en/core"),
    ("words_en_app", "www/words/en/app"),
    ("words_ko_core", "www/words/ko/core"),
    ("words_ko_app", "www/words/ko/app"),
];

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    for (list, folder) in LISTS {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(out.join(format!("{list}.rs")), listing(&root.join(folder))?)?;
    }
    Ok(())
}

/// A slice expression of `(file name, contents)`, sorted by name.
fn listing(folder: &Path) -> io::Result<String> {
    let mut paths = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder)? {
            paths.push(entry?.path());
        }
    }
    paths.retain(|path| path.is_file());
    paths.sort();
    let mut code = String::from("&[");
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        let _ = write!(code, "({name:?}, include_str!({path:?})),");
    }
    Ok(code + "]")
}
