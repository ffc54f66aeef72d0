//! The commands and their flags. The doc comments are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::scenario::Ms;
use crate::words::Language;

/// A RabbitMQ simulator that accounts for every message and says why.
#[derive(Parser)]
#[command(
    name = "hopscope",
    version,
    after_help = "Exit status: 0 fine, 1 findings or a failed expectation, 2 bad input or usage."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The language of messages: en or ko
    #[arg(long, global = true, default_value = "en", value_parser = language)]
    pub lang: Language,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find where a scenario or a broker's definitions lose, repeat or loop messages
    Check {
        #[command(flatten)]
        source: Source,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Turn a broker's definitions into a scenario
    Import {
        #[command(flatten)]
        source: Source,
        /// Print JSON, not YAML
        #[arg(long)]
        json: bool,
    },
    /// Print a link that opens a scenario in the playground
    Link {
        #[command(flatten)]
        source: Source,
        /// The moment to open at, such as 5s
        #[arg(long, value_name = "DURATION")]
        at: Option<Ms>,
        /// The playground's address
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
        base: String,
    },
    /// Play a recording's commands to the model and print what it answers
    Replay {
        /// A conformance case, or - for stdin
        file: PathBuf,
    },
    /// Print the JSON Schema of scenarios
    Schema,
}

#[derive(Args)]
pub struct Source {
    /// A scenario or definitions file, - for stdin, a built-in example's name, or a link
    pub file: PathBuf,
    /// Which vhost to take from definitions that have several
    #[arg(long, value_name = "NAME")]
    pub vhost: Option<String>,
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("expected en or ko")
}
