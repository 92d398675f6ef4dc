//! Command lines, such as `Read,1A,Start` or `console load 1`.

use std::str::FromStr;

use dashkit::Error;
use dashkit::error::suggest;

use super::analog::AnalogMode;
use super::{MAX_REPEAT, quoted};

/// Commands that leave the run as it is: results, checks, exports and editor aids.
#[rustfmt::skip]
const WITHOUT_EFFECT: [&str; 40] = [
    "Add", "Assert", "Author", "ChapterTime", "CompleteInfo", "EndAutoInput", "EndExportGameInfo",
    "EndExportLibTAS", "EndExportRoomInfo", "EndStunPause", "EnforceLegal", "EnforceMainGame",
    "ExitGame", "ExportGameInfo", "ExportLibTAS", "ExportRoomInfo", "FileTime", "FinishExport",
    "FinishExportGameInfo", "FinishExportLibTAS", "FinishExportRoomInfo", "Marker",
    "MidwayChapterTime", "MidwayFileTime", "MidwayRealTime", "RealTime", "RecordCount",
    "RequireDependency", "RestoreSettings", "Safe", "SeedRandom", "Skip", "SkipAutoInput",
    "SkipInput", "StartExport", "StartExportGameInfo", "StartRecording", "StopRecording",
    "StunPauseMode", "Unsafe",
];
/// Commands that change the run in ways that we do not model.
#[rustfmt::skip]
const UNMODELLED: [&str; 10] = [
    "AutoInput", "EvalLua", "Gun", "Invoke", "Mouse", "Press", "SaveAndQuitReenter",
    "SelectCampaign", "StartAutoInput", "StunPause",
];
const MODELLED: [&str; 8] =
    ["AnalogMode", "Camera", "console", "EndRepeat", "Play", "Read", "Repeat", "Set"];

/// What a command line asks for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Read {
        file: String,
        start: Option<String>,
        end: Option<String>,
    },
    Play {
        label: String,
        wait: u32,
    },
    Repeat(u32),
    EndRepeat,
    AnalogMode(AnalogMode),
    /// Yaw and pitch.
    Camera([f32; 2]),
    Load(Start),
    Set(Setting),
    WithoutEffect,
    /// Its name.
    Unmodelled(String),
    /// An input line with an action that we do not model.
    UnmodelledInput {
        name: String,
        frames: u32,
    },
}

/// Where `console load` starts the run, in the level's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Start {
    /// At the level's own spawn.
    Level,
    /// In a room, at one of its spawns, counted from 0.
    Room { name: String, spawn: Option<usize> },
    /// At a place, already moving.
    At { position: [f64; 2], speed: [f32; 2] },
}

/// What a `Set` command changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// Whether the dash is the `superdash` preset's.
    Superdashing(bool),
    /// The menu's speed factor.
    GameSpeed(f32),
    /// The speed factor of scripted slow motion.
    SlowMotion(f32),
    /// The character's velocity, in the level's coordinates.
    Speed([f32; 2]),
}

/// Reads a trimmed line as a command, if it has a command's name.
pub(super) fn parse(line: &str) -> Result<Option<Command>, Error> {
    let (name, arguments) = split(line);
    let is = |known: &&str| known.eq_ignore_ascii_case(name);
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let misuse = |usage: &str| {
        Error::new(format!("cannot read the command {}", quoted(line)), format!("write {usage}"))
    };
    let label = |at: usize| arguments.get(at).filter(|a| !a.is_empty()).map(|a| a.to_string());
    Ok(Some(match name.to_ascii_lowercase().as_str() {
        "read" => match label(0) {
            Some(file) => Command::Read { file, start: label(1), end: label(2) },
            None => return Err(misuse("`Read,file`, `Read,file,start` or `Read,file,start,end`")),
        },
        "play" => {
            let wait = arguments.get(1).map_or(Some(0), |wait| wait.parse().ok());
            let play = label(0).zip(wait).map(|(label, wait)| Command::Play { label, wait });
            play.ok_or_else(|| misuse("`Play,label` or `Play,label,frames`"))?
        }
        "repeat" => match numbers(&arguments).as_deref() {
            Some(&[count @ 1..=MAX_REPEAT]) => Command::Repeat(count),
            _ => {
                return Err(misuse(&format!(
                    "`Repeat,count`, with a count from 1 to {MAX_REPEAT}"
                )));
            }
        },
        "endrepeat" => Command::EndRepeat,
        "analogmode" | "analoguemode" => {
            let mode = arguments.first().and_then(|name| AnalogMode::named(name));
            Command::AnalogMode(
                mode.ok_or_else(|| misuse("`AnalogMode,` and Ignore, Circle, Square or Precise"))?,
            )
        }
        "camera" => match finite(&arguments).as_deref() {
            Some(&[yaw]) => Command::Camera([yaw, 0.0]),
            Some(&[yaw, pitch]) => Command::Camera([yaw, pitch]),
            _ => return Err(misuse("`Camera,yaw` or `Camera,yaw,pitch`, in degrees")),
        },
        "console" => console(&arguments).ok_or_else(|| {
            misuse("`console load MAP`, then nothing, `ROOM [SPAWN]` or `X Y [SPEED_X SPEED_Y]`")
        })?,
        "set" => set(&arguments).map_err(misuse)?,
        _ if WITHOUT_EFFECT.iter().any(is) => Command::WithoutEffect,
        _ => match UNMODELLED.into_iter().find(is) {
            Some(name) => Command::Unmodelled(name.into()),
            None => return Ok(None),
        },
    }))
}

/// The warning for a line that is no command, nor anything else.
pub(super) fn stray(line: &str) -> Error {
    let name = split(line).0;
    let commands = MODELLED.into_iter().chain(UNMODELLED).chain(WITHOUT_EFFECT);
    let remedy = Some(suggest(name, commands.filter(|known| known.len().abs_diff(name.len()) < 4)))
        .filter(|remedy| remedy.ends_with('?'))
        .unwrap_or_else(|| "start an input with its frame count, and a comment with `#`".into());
    Error::new(format!("{} is not an input, a command or a comment", quoted(line)), remedy)
}

/// The name and the arguments. The separator after the name serves for the whole line.
fn split(line: &str) -> (&str, Vec<String>) {
    let name_end = line.find(|c: char| c == ',' || c == ':' || c.is_whitespace());
    let (name, rest) = line.split_at(name_end.unwrap_or(line.len()));
    let rest = rest.trim_start();
    let by_comma = rest.starts_with(',');
    let (mut arguments, mut argument) = (Vec::new(), String::new());
    let (mut in_quotes, mut depth) = (false, 0_usize);
    let mut chars = rest.strip_prefix(',').unwrap_or(rest).chars().peekable();
    while let Some(c) = chars.next() {
        let separates = if by_comma { c == ',' } else { c.is_whitespace() };
        match c {
            // Before a letter or a digit it is kept, since there it divides a Windows path.
            '\\' => {
                argument.push(chars.next_if(|c| !c.is_alphanumeric() && *c != '.').unwrap_or(c))
            }
            '"' if depth == 0 => in_quotes = !in_quotes,
            _ if in_quotes => argument.push(c),
            _ if separates && depth == 0 => {
                if by_comma || !argument.is_empty() {
                    arguments.push(argument.trim().to_string());
                }
                argument.clear();
            }
            _ => {
                depth += usize::from(matches!(c, '[' | '{'));
                depth = depth.saturating_sub(usize::from(matches!(c, ']' | '}')));
                argument.push(c);
            }
        }
        // No command that we read takes more, and a line may be very long.
        if arguments.len() > 8 {
            break;
        }
    }
    arguments.push(argument.trim().to_string());
    while arguments.pop_if(|last| last.is_empty()).is_some() {}
    (name, arguments)
}

fn numbers<T: FromStr>(arguments: &[&str]) -> Option<Vec<T>> {
    arguments.iter().map(|argument| argument.parse().ok()).collect()
}

fn finite(arguments: &[&str]) -> Option<Vec<f32>> {
    numbers(arguments).filter(|all: &Vec<f32>| all.iter().all(|n| n.is_finite()))
}

fn console(arguments: &[&str]) -> Option<Command> {
    let (action, rest) = arguments.split_first()?;
    if !["load", "hard", "rmx2"].iter().any(|load| load.eq_ignore_ascii_case(action)) {
        return Some(Command::Unmodelled(format!("console {action}")));
    }
    let (_map, place) = rest.split_first()?;
    let start = match (place, finite(place).as_deref()) {
        ([], _) => Start::Level,
        ([x, y, ..], Some([_, _, speed @ ..])) if speed.len() <= 2 => Start::At {
            position: [x.parse().ok()?, y.parse().ok()?],
            speed: [0, 1].map(|axis| speed.get(axis).copied().unwrap_or(0.0)),
        },
        ([room], _) => Start::Room { name: room.to_string(), spawn: None },
        ([room, spawn], _) => {
            Start::Room { name: room.to_string(), spawn: Some(spawn.parse().ok()?) }
        }
        _ => return None,
    };
    Some(Command::Load(start))
}

/// Reads the arguments of `Set`. The error is the right form.
fn set(arguments: &[&str]) -> Result<Command, &'static str> {
    let [target, values @ ..] = arguments else { return Err("`Set,name,value`") };
    let value = values.first().ok_or("`Set,name,value`")?.to_ascii_lowercase();
    let name = target.to_ascii_lowercase();
    let name = name.trim_start_matches("savedata.").trim_start_matches("assists.");
    let setting = match (name, value.as_str(), finite(values).as_deref()) {
        ("superdashing", "true" | "false", _) => Setting::Superdashing(value == "true"),
        ("superdashing", ..) => return Err("`Set,Superdashing,true` or `Set,Superdashing,false`"),
        ("gamespeed", _, Some(&[tenths @ 5.0..=16.0])) => Setting::GameSpeed(tenths / 10.0),
        ("gamespeed", ..) => return Err("`Set,GameSpeed,` and tenths, from 5 (50%) to 16 (160%)"),
        ("engine.timerate", _, Some(&[rate])) if rate > 0.0 => Setting::SlowMotion(rate),
        ("engine.timerate", ..) => return Err("`Set,Engine.TimeRate,` and a factor above 0"),
        ("player.speed", _, Some(&[x, y])) => Setting::Speed([x, y]),
        ("player.speed", ..) => return Err("`Set,Player.Speed,x,y`"),
        _ if leaves_movement_alone(name, &value) => return Ok(Command::WithoutEffect),
        _ => return Ok(Command::Unmodelled(format!("Set,{target}"))),
    };
    Ok(Command::Set(setting))
}

/// Whether a setting is for display or menus, or is being given the value that we model.
fn leaves_movement_alone(name: &str, value: &str) -> bool {
    match name {
        "disableflashes" | "screenshake" | "speedrunclock" | "rumble" | "variantsunlocked"
        | "cheatmode" | "musicvolume" | "sfxvolume" => true,
        "grabmode" => value == "hold",
        "crouchdashmode" => value == "press",
        "dashmode" => value == "normal",
        "invincible" | "infinitestamina" | "dashassist" | "threesixtydashing" | "nograbbing"
        | "lowfriction" | "hiccups" | "mirrormode" => value == "false",
        _ => name.starts_with("everest.") || name.starts_with("celestetas."),
    }
}
