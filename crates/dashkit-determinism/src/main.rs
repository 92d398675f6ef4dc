//! Plays the runs and compares their hashes with the committed ones, or with `--update` rewrites
//! them. The exit status is the number of runs that differ, which is all that wasm32 can report.

use std::path::Path;
use std::process::ExitCode;

use dashkit_determinism::{HOW_TO_UPDATE, runs};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let update = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--update") => true,
        Some(_) => return Err("the only option is --update".into()),
    };
    let (mut lines, mut different) = (String::new(), 0);
    for run in runs() {
        let hash = run.play()?;
        lines += &format!("{} {hash:016x}\n", run.heading);
        different += u8::from(hash != run.hash);
        println!(
            "{:<9} {hash:016x} {}",
            run.preset,
            if hash == run.hash { "same" } else { "differs" }
        );
    }
    if update {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("runs/hashes.txt");
        dashkit_formats::files::write_atomically(&path, lines)?;
        println!("Wrote {}", path.display());
        return Ok(ExitCode::SUCCESS);
    }
    if different > 0 {
        eprintln!("{HOW_TO_UPDATE}");
    }
    Ok(different.into())
}
