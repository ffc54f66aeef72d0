//! The command line. Results go to stdout; errors, notes and progress go to stderr.

mod arguments;
mod catalogue;
mod check;
mod compare;
mod console;
mod convert;
mod drive;
mod input;
mod refusals;
mod render;
mod run;
mod serve;
mod sweep;
mod table;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use console::{Console, Failure};

/// How a command that could do its work ended.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Fine,
    /// Findings, or a failed expectation.
    Faulted,
}

impl Verdict {
    fn faulted_if(faulted: bool) -> Self {
        if faulted { Self::Faulted } else { Self::Fine }
    }
}

type Outcome = Result<Verdict, Failure>;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let console = Console { language: arguments.lang };
    match perform(arguments.command, console) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Faulted) => ExitCode::from(1),
        Err(failure) => {
            console.complain(&failure);
            ExitCode::from(2)
        }
    }
}

fn perform(command: Command, console: Console) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(console, &arguments),
        Command::Compare(arguments) => compare::compare(console, &arguments),
        Command::Check { source, json } => check::check(console, &source, json),
        Command::Import { source, samples, json } => convert::import(console, &source, samples, json),
        Command::Export { source, to } => convert::export(console, &source, to),
        Command::Render(arguments) => render::render(console, &arguments),
        Command::Serve { port, open } => serve::serve(port, open),
        Command::Examples { name, json } => catalogue::examples(console, name.as_deref(), json),
        Command::Lessons { file: Some(file), json } => catalogue::review(console, &file, json),
        Command::Lessons { file: None, json } => catalogue::lessons(console, json),
        Command::Link { source, at, base } => convert::link(console, &source, at, &base),
        Command::Replay { file } => convert::replay(console, &file),
        Command::Schema => convert::schema(console),
    }
}
