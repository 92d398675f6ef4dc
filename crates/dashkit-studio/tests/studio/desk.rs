//! A studio with a folder of its own, and hands to work it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dashkit::{Registry, Vec3};
use dashkit_formats::files::Files;
use dashkit_formats::level::Options;
use dashkit_formats::script::Script;
use dashkit_formats::{moveset, play};
use dashkit_studio::{Launch, Studio};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

/// A corridor whose goal is at its right end.
pub const HALL: (&str, &str) = (
    "hall.toml",
    "grid = '''
##############################
#............................#
#............................#
#............................#
#............................#
#.S.......................G..#
##############################
'''",
);

pub struct Desk {
    pub window: Harness<'static, Studio>,
    folder: TempDir,
}

impl Desk {
    pub fn course(name: &str) -> Self {
        Self::new(&[], Some(name), 60.0)
    }

    /// Writes the files and opens them all.
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::new(files, None, 60.0)
    }

    pub fn new(files: &[(&str, &str)], course: Option<&str>, frame_rate: f32) -> Self {
        let folder = TempDir::new().unwrap();
        let mut paths = Vec::from_iter(course.map(PathBuf::from));
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
            paths.push(folder.path().join(name));
        }
        let launch = Launch { files: paths, ..Launch::default() };
        let studio = Studio::new(Registry::default(), launch).unwrap();
        let builder = Harness::builder().with_size([1360.0, 840.0]).with_step_dt(1.0 / frame_rate);
        let window = builder.build_ui_state(|ui, studio: &mut Studio| studio.show(ui), studio);
        let mut desk = Self { window, folder };
        desk.wait(3);
        desk
    }

    /// Puts the tuning panel away, which makes each frame several times quicker.
    pub fn cleared(mut self) -> Self {
        self.click("Solve");
        self
    }

    pub fn studio(&mut self) -> &mut Studio {
        self.window.state_mut()
    }

    pub fn position(&self) -> Vec3 {
        self.window.state().game().state.position()
    }

    pub fn hash(&self) -> u64 {
        self.window.state().game().hash()
    }

    pub fn wait(&mut self, frames: usize) {
        self.window.run_steps(frames);
    }

    /// Lets frames pass until some text shows.
    pub fn wait_for(&mut self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.shows(text) {
            assert!(Instant::now() < deadline, "`{text}` never showed");
            self.wait(1);
        }
    }

    /// A key goes down or up before the next frame.
    pub fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = Modifiers::NONE;
        let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.window.input_mut().events.push(event);
    }

    pub fn hold(&mut self, keys: &[Key], frames: usize) {
        keys.iter().for_each(|key| self.key(*key, true));
        self.wait(frames);
        keys.iter().for_each(|key| self.key(*key, false));
    }

    pub fn tap(&mut self, key: Key) {
        self.hold(&[key], 0);
        self.wait(1);
    }

    pub fn find<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.window.get_by_label(label)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.find(label).click_accesskit();
        self.wait(3);
    }

    pub fn press_mouse(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.window.event(Event::PointerMoved(pos));
        self.window.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.wait(1);
    }

    /// Replaces the text of a field.
    pub fn write_in(&mut self, label: &str, text: &str) {
        self.find(label).focus();
        self.wait(2);
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.wait(2);
    }

    /// Types a number into the tuning panel.
    pub fn set(&mut self, setting: &str, value: &str) {
        self.write_in(&format!("{setting} value"), value);
        self.tap(Key::Enter);
        self.wait(2);
    }

    /// Answers a question of where to save.
    pub fn save_as(&mut self, button: &str, name: &str) {
        self.click(button);
        self.write_in("File", &self.path(name).to_string_lossy());
        self.click("Save");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Changes a file as another program would, and gives the studio time to notice.
    pub fn edit_outside(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        self.window.input_mut().time = Some(self.window.ctx.time() + 0.3);
        self.wait(3);
    }
}

/// The hash of a script, by the calls that `dashkit run` makes.
pub fn hash_of_run(level: impl AsRef<Path>, moveset: impl AsRef<Path>, script: &str) -> u64 {
    let (files, script) = (Files::disk(), Script::parse("run.tas", script).unwrap());
    let level = play::open_level(&files, level, &Options::default(), &script).unwrap();
    let moveset = moveset::read(&Registry::default(), &files, moveset, &[""; 0]).unwrap();
    let stage = level.stage(&moveset).unwrap();
    play::play(&stage, &mut stage.game(moveset).unwrap(), &script).unwrap().hash
}
