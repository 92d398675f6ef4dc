//! A whole dashkit tick against Rapier's `move_shape`: 200 capsules walk for 300 ticks.

use std::path::PathBuf;

use crate::Outcome;
use crate::grounds::Ground;
use crate::timing::best_of;
use crate::walkers::{MOVES, Ours, Rapier};

pub const HEADER: &str = "\
| Ground | dashkit tick | Rapier move | Ratio | Mean distance, dashkit | Mean distance, Rapier |
|---|---|---|---|---|---|";

fn compare(name: &str, ground: &Ground) -> Outcome {
    let (ours, rapier) = (Ours::new(ground)?, Rapier::new(ground)?);
    let (mut our_distance, mut their_distance) = (0.0, 0.0);
    let times =
        best_of(3, [&mut || our_distance = ours.walk(), &mut || their_distance = rapier.walk()]);
    let [ours, theirs] = times.map(|seconds| seconds * 1e9 / MOVES);
    let ratio = theirs / ours;
    println!(
        "| {name} | {ours:.0} ns | {theirs:.0} ns | {ratio:.1}x | {our_distance:.1} m | {their_distance:.1} m |"
    );
    Ok(())
}

pub fn run() -> Outcome {
    println!("{HEADER}");
    compare("Flat terrain", &Ground::flat())?;
    compare("Hills", &Ground::hills(256))?;
    compare("One large box", &Ground::one_box())?;
    compare("128 x 128 flush boxes", &Ground::flush_boxes())
}

/// The same where steps and the general convex test do the work.
pub fn run_on_harder_ground() -> Outcome {
    println!("{HEADER}");
    compare("A step every metre", &Ground::terraces())?;
    compare("Convex hulls", &Ground::cobbles())?;
    compare("Hills, box body", &Ground::hills(256).for_boxes())
}

/// The same on each `.obj` file in the folders under `$DASHKIT_CORPUS/levels`.
pub fn run_on_real_levels() -> Outcome {
    let Some(corpus) = std::env::var_os("DASHKIT_CORPUS") else {
        println!("Skipped: set DASHKIT_CORPUS to a folder that holds levels/*/*.obj.");
        return Ok(());
    };
    let folders = PathBuf::from(corpus).join("levels").read_dir()?;
    let files =
        folders.flatten().filter_map(|folder| folder.path().read_dir().ok()).flatten().flatten();
    let mut files: Vec<PathBuf> = files.map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|end| end == "obj"));
    files.sort();
    println!("{HEADER}");
    files.iter().try_for_each(|file| {
        let (ground, name) =
            (Ground::from_obj(file)?, file.file_name().unwrap_or_default().display());
        compare(&format!("{name} ({} triangles)", ground.triangles()), &ground)
    })
}
