//! The whole window: one frame of input, play and drawing.

use dashkit::{Error, Game, Registry};
use eframe::egui::{
    self, Align2, CentralPanel, Context, Frame, Key, Modifiers, Panel, Rect, RichText, Ui, vec2,
};

use crate::controls::{Controls, Reading};
use crate::launch::Launch;
use crate::panels::dialogs::Dialogs;
use crate::panels::inputs::Inputs;
use crate::panels::plots::Plots;
use crate::panels::timeline::{self, Command};
use crate::panels::tuning::Tuning;
use crate::panels::{menu, solver};
use crate::project::{Document, Project, Subject};
use crate::search::Search;
use crate::theme;
use crate::view::{Click, Viewport};

/// Seconds between looks at the open files.
const WATCH_INTERVAL: f64 = 0.25;
/// Seconds between frames while nothing moves. A gamepad does not wake the window by itself.
const IDLE_FRAME: f32 = 0.05;
const NOTICE_SECONDS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Tune,
    Inputs,
    Solve,
}

/// The studio as a widget that fills a [`Ui`]. [`run`](crate::run) gives it a window.
pub struct Studio {
    project: Project,
    search: Search,
    controls: Controls,
    viewport: Viewport,
    tab: Tab,
    tuning: Tuning,
    inputs: Inputs,
    plots: Plots,
    dialogs: Dialogs,
    /// When the last frame was, if there has been one.
    clock: Option<f64>,
    next_watch: f64,
    /// With the time at which it goes.
    notice: Option<(String, f64)>,
}

impl Studio {
    /// Opens what `launch` names. Movesets may use any ability of `registry`.
    ///
    /// # Errors
    /// A file cannot be read or is not sound, or the moveset cannot play the level.
    pub fn new(registry: Registry, launch: Launch) -> Result<Self, Error> {
        let mut project = Project::new(registry)?;
        project.open(launch)?;

        Ok(Self {
            project,
            search: Search::default(),
            controls: Controls::default(),
            viewport: Viewport::default(),
            tab: Tab::Tune,
            tuning: Tuning::default(),
            inputs: Inputs::default(),
            plots: Plots::default(),
            dialogs: Dialogs::default(),
            clock: None,
            next_watch: 0.0,
            notice: None,
        })
    }

    /// The game at the playhead.
    pub fn game(&self) -> &Game {
        self.project.player.now()
    }

    /// How many frames of the run come before the playhead.
    pub fn frame(&self) -> usize {
        self.project.player.frame()
    }

    /// Pauses on a frame of the run, or on its last.
    pub fn seek(&mut self, frame: usize) {
        self.project.player.seek(frame);
    }

    /// Changes a setting as the tuning panel does, and plays the run again with it. `key` is a
    /// whole path, such as `abilities.dash.speed`.
    ///
    /// # Errors
    /// There is no such setting, or the value does not suit it.
    pub fn tune(&mut self, key: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        self.project.end_gesture();
        self.project.tune(&Vec::from_iter(key.split('.').map(String::from)), &value.into())
    }

    /// The run as a script.
    pub fn script(&self) -> String {
        self.project.player.tape().text()
    }

    /// Whether quitting now would lose tuning or a run.
    pub fn has_unsaved_work(&self) -> bool {
        !self.project.unsaved().is_empty() || self.inputs.has_stray_edit()
    }

    /// Reads this frame's input, plays the ticks that are due, and draws.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let now = ctx.input(|input| input.time);
        let Some(seconds) = self.clock.replace(now).map(|last| (now - last).max(0.0)) else {
            theme::install(&ctx);
            return ctx.request_repaint();
        };
        self.follow_files(&ctx, now);
        let reading = self.play(&ctx, seconds);
        self.search.advance(&mut self.project);

        let project = &mut self.project;
        let padded = Frame::side_top_panel(ui.style()).inner_margin(8);
        Panel::top("menu")
            .frame(padded)
            .show(ui, |ui| menu::show(ui, project, &mut self.viewport, &mut self.dialogs));
        Panel::right("side").frame(padded).default_size(360.0).size_range(320.0..=640.0).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    for (tab, name) in
                        [(Tab::Tune, "Tune"), (Tab::Inputs, "Inputs"), (Tab::Solve, "Solve")]
                    {
                        ui.selectable_value(&mut self.tab, tab, RichText::new(name).size(16.0));
                    }
                });
                ui.separator();
                match self.tab {
                    Tab::Tune => self.tuning.show(ui, project, &mut self.dialogs),
                    Tab::Inputs => self.inputs.show(ui, project),
                    Tab::Solve => solver::show(ui, project, &mut self.search, &mut self.viewport),
                }
            },
        );
        Panel::bottom("timeline")
            .frame(padded)
            .resizable(true)
            .default_size(150.0)
            .size_range(125.0..=400.0)
            .show(ui, |ui| {
                timeline::show(ui, project, &mut self.dialogs, reading.held());
                self.plots.show(ui, project);
            });
        let view = CentralPanel::no_frame()
            .show(ui, |ui| self.viewport.show(ui, project, &self.search, seconds as f32));
        if let Some(click) = view.inner {
            self.click(click);
        }
        self.messages(&ctx, view.response.rect, now);
        self.dialogs.show(&ctx, &mut self.project, self.inputs.has_stray_edit());

        let is_steered = reading.is_active() || reading.rewinds || self.controls.uses_pad;
        if self.project.player.is_running() || is_steered || self.search.needs_frames() {
            ctx.request_repaint();
        } else {
            ctx.request_repaint_after_secs(IDLE_FRAME);
        }
    }

    fn follow_files(&mut self, ctx: &Context, now: f64) {
        match self.project.store.dropped(ctx) {
            Ok(paths) if paths.is_empty() => {}
            Ok(paths) => self.project.open_files(paths),
            Err(error) => self.project.attempt(Subject::Request, |_| Err(error)),
        }
        if now >= self.next_watch {
            self.next_watch = now + WATCH_INTERVAL;
            self.project.follow_files();
        }
    }

    fn play(&mut self, ctx: &Context, seconds: f64) -> Reading {
        let is_asking = self.dialogs.is_open(&self.project);
        let listens = !is_asking && !ctx.egui_wants_keyboard_input();
        let pointing = self.viewport.pointing(&self.project);
        let reading = self.controls.read(ctx, listens, self.project.moveset(), pointing);
        self.viewport.uses_pad = self.controls.uses_pad;
        self.viewport.look(reading.look, seconds as f32);
        if is_asking {
            return reading;
        }
        self.shortcuts(ctx, listens, &reading);
        if let Err(error) = self.project.advance(seconds, &reading) {
            self.project.errors.insert(Subject::Request, error);
        }
        reading
    }

    fn shortcuts(&mut self, ctx: &Context, listens: bool, reading: &Reading) {
        let project = &mut self.project;
        let chord = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
        if chord(Modifiers::COMMAND, Key::O) {
            self.dialogs.ask_to_open();
        }
        if chord(Modifiers::COMMAND, Key::S) {
            let is_tuned = project.draft().is_unsaved() && self.tab != Tab::Inputs;
            self.dialogs.save(
                project,
                if is_tuned { Document::Moveset(project.setup().draft) } else { Document::Run },
            );
        }
        if reading.restarts {
            timeline::obey(project, Command::Restart);
        }
        if !listens {
            return;
        }
        let redoes = chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || chord(Modifiers::COMMAND, Key::Y);
        if redoes || chord(Modifiers::COMMAND, Key::Z) {
            project.attempt(Subject::Request, |project| project.undo(redoes));
        }
        for event in ctx.input(|input| input.events.clone()) {
            let egui::Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event
            else {
                continue;
            };
            match physical_key.unwrap_or(key) {
                _ if modifiers.command || modifiers.alt => {}
                Key::Comma => timeline::obey(project, Command::Back),
                Key::Period => timeline::obey(project, Command::Forward(reading.held())),
                _ if repeat => {}
                Key::R => timeline::obey(project, Command::Restart),
                Key::P => timeline::obey(project, Command::PlayOrPause),
                Key::Enter => timeline::obey(project, Command::TakeOver),
                Key::M => self.viewport.rig.toggle_overview(),
                Key::Escape => self.viewport.tool = None,
                _ => {}
            }
        }
    }

    fn click(&mut self, click: Click) {
        self.project.attempt(Subject::Request, |project| {
            match click {
                Click::Spawn(feet) => return project.move_spawn(feet),
                Click::Point(point) => project.move_goal(Some(point))?,
                Click::Goal => {}
            }
            self.tab = Tab::Solve;
            self.search.solve(project)
        });
    }

    /// Errors, which stay until they are mended or dismissed, and news, which passes.
    fn messages(&mut self, ctx: &Context, view: Rect, now: f64) {
        if let Some(notice) = self.project.notice.take() {
            self.notice = Some((notice, now + NOTICE_SECONDS));
        }
        self.notice.take_if(|(_, until)| now > *until);
        let is_dropping = ctx.input(|input| !input.raw.hovered_files.is_empty());
        let news = if is_dropping {
            Some("Drop to open")
        } else {
            self.notice.as_ref().map(|(text, _)| text.as_str())
        };
        if news.is_none() && self.project.errors.is_empty() {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("messages")).pivot(Align2::CENTER_TOP);
        area.fixed_pos(view.center_top() + vec2(0.0, 76.0)).show(ctx, |ui| {
            ui.set_width((view.width() - 40.0).clamp(100.0, 520.0));
            let card =
                |colour| Frame::popup(&ctx.global_style()).stroke((1.0, colour)).inner_margin(10);
            self.project.errors.retain(|subject, Error { problem, remedy, file, line }| {
                let card = card(theme::RED).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    let place = file.iter().cloned().chain(line.map(|line| line.to_string()));
                    let place: String = place.map(|part| part + ":").collect();
                    ui.label(RichText::new(format!("{place} {problem}").trim()).color(theme::RED));
                    ui.label(&*remedy);
                    if *subject != Subject::Request {
                        ui.weak("The last good version is still in use.");
                    }
                    ui.button("Dismiss").clicked()
                });
                !card.inner
            });
            if let Some(news) = news {
                ui.vertical_centered(|ui| card(theme::GREEN).show(ui, |ui| ui.label(news)));
            }
        });
    }
}
