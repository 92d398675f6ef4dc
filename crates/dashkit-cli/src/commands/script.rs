//! `dashkit script check` and `dashkit script fmt`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dashkit::Error;
use dashkit_formats::files::write_atomically;
use dashkit_formats::script::{self, Script};
use serde_json::{Value, json};

use crate::context::{Answer, Context};
use crate::output::{self, count};

/// Check or tidy input scripts
#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Check scripts, and the files that they read
    Check {
        /// Scripts in the CelesteTAS format
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a script with its input lines in the strict form
    Fmt {
        /// Scripts in the CelesteTAS format. More than one needs --write or --check
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Rewrite the files instead
        #[arg(long, short)]
        write: bool,
        /// Only name the files that would change, and exit 1 if there are any
        #[arg(long, conflicts_with = "write")]
        check: bool,
    },
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    match arguments {
        Arguments::Check { files } => check(&files, context),
        Arguments::Fmt { files, write: false, check: false } => print_tidy(&files, context),
        Arguments::Fmt { files, write, .. } => tidy_all(&files, write, context),
    }
}

fn check(files: &[PathBuf], context: &Context) -> Result<Answer, Error> {
    let (mut answer, mut results, mut warned) = (Answer::Yes, Vec::new(), HashSet::new());
    for path in files {
        let file = path.display().to_string();
        let script = match Script::open(&context.files, path) {
            Ok(script) => script,
            Err(error) => {
                results.push(json!({ "file": file, "ok": false, "error": described(&error) }));
                output::error(error);
                answer = Answer::BadInput;
                continue;
            }
        };
        let warnings = script.warnings().map(Error::to_string);
        warnings.filter(|warning| warned.insert(warning.clone())).for_each(output::warning);
        if !context.json {
            output::print(format_args!("{file}: ok, {}", count(script.frames(), "frame")))?;
            for Error { file, line, problem, .. } in script.unmodelled() {
                let (file, line) = (file.as_deref().unwrap_or(""), line.unwrap_or(0));
                output::print(format_args!("  `run` would stop at {file}:{line}: {problem}"))?;
            }
        }
        results.push(json!({
            "file": file,
            "ok": true,
            "frames": script.frames(),
            "warnings": Value::from_iter(script.warnings().map(described)),
            "unmodelled": Value::from_iter(script.unmodelled().iter().map(described)),
        }));
    }
    context.report("", json!({ "scripts": results }))?;
    Ok(answer)
}

fn described(Error { file, line, problem, remedy }: &Error) -> Value {
    json!({ "file": file, "line": line, "problem": problem, "remedy": remedy })
}

fn print_tidy(files: &[PathBuf], context: &Context) -> Result<Answer, Error> {
    let [path] = files else {
        let remedy = "add --write to rewrite them, or --check to list those that would change";
        return Err(Error::new("only one script can be printed", remedy));
    };
    let text = tidied(path, context)?;
    context.report(&text, json!({ "text": text }))?;
    Ok(Answer::Yes)
}

fn tidy_all(files: &[PathBuf], write: bool, context: &Context) -> Result<Answer, Error> {
    // Every file is read first, so that one bad file leaves all of them as they were.
    let mut changed = Vec::new();
    for path in files {
        let path = context.files.find(path).unwrap_or(path.clone());
        let text = tidied(&path, context)?;
        if text.as_bytes() != context.files.read(&path, script::MAX_BYTES)? {
            changed.push((path, text));
        }
    }
    if write {
        changed.iter().try_for_each(|(path, text)| write_atomically(path, text))?;
    }
    let names: Vec<String> = changed.iter().map(|(path, _)| path.display().to_string()).collect();
    context.report(names.join("\n"), json!({ "changed": names }))?;
    Ok(if write || changed.is_empty() { Answer::Yes } else { Answer::No })
}

fn tidied(path: &Path, context: &Context) -> Result<String, Error> {
    let text = context.files.read_text(path, script::MAX_BYTES)?;
    let tidy = match text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(index) => {
            let problem = "this line is not UTF-8, and tidying would lose some of its letters";
            Err(Error::new(problem, "save the file as UTF-8").at_line(index + 1))
        }
        None => script::format(&text),
    };
    tidy.map_err(|error| error.in_file(path.display()))
}
