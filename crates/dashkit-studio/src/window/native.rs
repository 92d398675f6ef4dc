//! The command line, and a desktop window.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use dashkit::Registry;
use dashkit_formats::level::Options;
use eframe::egui::{IconData, ViewportBuilder};

use crate::launch::Launch;
use crate::studio::Studio;
use crate::theme;

/// Play, tune, rewind and solve dashkit movement in one window
#[derive(Parser)]
#[command(name = "dashkit-studio", version)]
struct Arguments {
    /// A built-in course or a level file, a moveset file and a .tas script, in any order
    files: Vec<PathBuf>,
    /// A preset or a moveset file [default: the level's preset]
    #[arg(short, long, value_name = "NAME_OR_FILE")]
    moveset: Option<PathBuf>,
    /// Start in this room
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    room: Option<String>,
    /// Start with the feet here
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_delimiter = ',')]
    spawn: Option<Vec<f64>>,
    /// Finish on coming within half the body's height of this point
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_delimiter = ',')]
    goal: Option<Vec<f64>>,
}

pub fn run(registry: Registry) -> ExitCode {
    let Arguments { files, moveset, room, spawn, goal } = Arguments::parse();
    let launch =
        Launch { files, moveset, options: Options { room, spawn, goal, ..Options::default() } };
    let mut studio = match Studio::new(registry, launch) {
        Ok(studio) => studio,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    let viewport = ViewportBuilder::default()
        .with_inner_size([1360.0, 840.0])
        .with_min_inner_size([1000.0, 560.0]);
    let viewport = viewport.with_icon(icon());
    let options = eframe::NativeOptions {
        viewport,
        depth_buffer: 24,
        multisampling: 4,
        ..Default::default()
    };
    match eframe::run_ui_native("dashkit studio", options, move |ui, _| studio.show(ui)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: cannot open a window: {error}\n  help: the studio needs a display and OpenGL"
            );
            ExitCode::FAILURE
        }
    }
}

/// Two chevrons, as of a dash to the right.
fn icon() -> IconData {
    const SIZE: i32 = 64;
    let pixel = |index: i32| {
        let (x, rise) = (index % SIZE, (index / SIZE - SIZE / 2).abs());
        match x + rise {
            24..=33 if rise < 18 => theme::BLUE,
            44..=55 if rise < 18 => theme::ORANGE,
            _ => theme::PAGE,
        }
        .to_array()
    };
    IconData {
        rgba: (0..SIZE * SIZE).flat_map(pixel).collect(),
        width: SIZE as u32,
        height: SIZE as u32,
    }
}
