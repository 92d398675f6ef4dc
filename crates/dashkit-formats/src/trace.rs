//! Traces: a run as CSV, with the state after each frame.

use std::io::{self, Write};

use dashkit::event::Death;
use dashkit::{Event, Input, Moveset};

use crate::level::Units;
use crate::play::Frame;
use crate::script::Actions;

/// Bytes of rows that are written at once.
const BUFFER: usize = 1 << 16;
const HEADER: &str = "frame,inputs,x,y,z,vx,vy,vz,mode,grounded,dashes,events,crouched,frozen,camera_yaw,camera_pitch\n";

/// Writes a trace as the frames come, through a buffer of its own. End with [`Trace::finish`].
#[derive(Debug)]
pub struct Trace<W> {
    out: W,
    units: Units,
    unwritten: String,
    /// The last input, with the text of its keys and of its camera.
    input: Option<(Input, String, String)>,
}

impl<W: Write> Trace<W> {
    /// A trace whose positions and velocities are in the level's coordinates.
    pub fn new(out: W, units: Units) -> Self {
        Self { out, units, unwritten: HEADER.into(), input: None }
    }

    /// Writes a row.
    pub fn record(&mut self, frame: &Frame) -> io::Result<()> {
        let (moveset, state, row) = (&frame.game.moveset, &frame.game.state, &mut self.unwritten);
        self.input.take_if(|(last, ..)| last != frame.input);
        let (_, keys, camera) = self.input.get_or_insert_with(|| {
            let camera = format!("{},{}\n", frame.input.camera.yaw(), frame.input.camera.pitch());
            (*frame.input, Actions::from(*frame.input).without_commas(), camera)
        });
        let (mut whole, mut real) = (itoa::Buffer::new(), zmij::Buffer::new());
        row.extend([whole.format(frame.number), ",", keys, ","]);
        for engine in [state.exact_position(), state.velocity.as_dvec3().to_array()] {
            for number in self.units.to_level(engine) {
                let text = real.format(number);
                row.extend([text.strip_suffix(".0").unwrap_or(text), ","]);
            }
        }
        let flag = |on: bool| if on { "1," } else { "0," };
        text_cell(row, |cell| cell.push_str(moveset.mode(state)));
        row.extend([flag(state.is_grounded()), whole.format(moveset.dashes(state)), ","]);
        text_cell(row, |cell| {
            for (index, event) in frame.events.iter().enumerate() {
                let (name, detail) = name_of(event, moveset);
                let (space, colon) =
                    (if index > 0 { " " } else { "" }, if detail.is_empty() { "" } else { ":" });
                cell.extend([space, name, colon, detail]);
            }
        });
        row.extend([flag(state.is_crouched()), flag(state.was_frozen()), camera]);
        if row.len() >= BUFFER {
            self.out.write_all(row.as_bytes())?;
            row.clear();
        }
        Ok(())
    }

    /// Writes the last rows.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(self.unwritten.as_bytes())?;
        self.out.flush()
    }
}

/// Adds a cell that may hold a user's names, so that CSV readers and spreadsheets see only text.
fn text_cell(row: &mut String, write: impl FnOnce(&mut String)) {
    let start = row.len();
    write(row);
    if row[start..].starts_with(['=', '+', '-', '@', '\t', '\r']) {
        row.insert(start, '\'');
    }
    if row[start..].contains([',', '"', '\n', '\r']) {
        let text = row.split_off(start).replace('"', "\"\"");
        row.extend(["\"", &text, "\""]);
    }
    row.push(',');
}

/// An event's name, and the word that tells it from others of that name.
fn name_of<'a>(event: &Event, moveset: &'a Moveset) -> (&'static str, &'a str) {
    match *event {
        Event::Jumped { kind } => ("jumped", kind),
        Event::Landed { .. } => ("landed", ""),
        Event::LeftGround => ("left_ground", ""),
        Event::Bumped { .. } => ("bumped", ""),
        Event::Shifted { .. } => ("shifted", ""),
        Event::Crouched => ("crouched", ""),
        Event::Stood => ("stood", ""),
        Event::Started { ability } => ("started", moveset.name_of(ability)),
        Event::Ended { ability, .. } => ("ended", moveset.name_of(ability)),
        Event::Cue { name, .. } => ("cue", name),
        Event::Aiming { ability, .. } => ("aiming", moveset.name_of(ability)),
        Event::Recharged { ability } => ("recharged", moveset.name_of(ability)),
        Event::Sprung { .. } => ("sprung", ""),
        Event::Took { .. } => ("took_refill", ""),
        Event::Broke { .. } => ("broke", ""),
        Event::PickedUp { .. } => ("picked_up", ""),
        Event::Released { .. } => ("released", ""),
        Event::Bashed { .. } => ("bashed", ""),
        Event::Pushed { .. } => ("pushed", ""),
        Event::Entered { .. } => ("entered", ""),
        Event::Exited { .. } => ("exited", ""),
        Event::ChangedRoom { .. } => ("changed_room", ""),
        Event::ReachedGoal => ("goal", ""),
        Event::Died { cause: Death::Hazard } => ("died", "hazard"),
        Event::Died { cause: Death::Fell } => ("died", "fell"),
        Event::Died { cause: Death::Crushed } => ("died", "crushed"),
        Event::Died { cause: Death::LostCrystal } => ("died", "lost_crystal"),
    }
}
