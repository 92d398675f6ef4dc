//! Asking for a route or a reach map, and what came of it.

use dashkit::Moveset;
use dashkit_solve::{Options, Slack, Solution, Verdict};
use eframe::egui::{Button, Color32, DragValue, Grid, ProgressBar, RichText, ScrollArea, Ui};

use crate::project::{Project, Subject};
use crate::search::{Map, Search};
use crate::theme;
use crate::view::{Tool, Viewport};

pub fn show(ui: &mut Ui, project: &mut Project, search: &mut Search, viewport: &mut Viewport) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        route(ui, project, search, viewport);
        ui.separator();
        reach(ui, project.moveset(), search);
        ui.separator();
        Grid::new("search").show(ui, |ui| {
            ui.label("Search for");
            ui.add(DragValue::new(&mut search.seconds).range(1.0..=3600.0).suffix(" s"))
                .accessible_name("Seconds");
            ui.end_row();
            ui.label("Forgive")
                .on_hover_text("The route still works when any one input is this early or late");
            ui.add(
                DragValue::new(&mut search.forgiving)
                    .range(0..=Options::MOST_FORGIVING)
                    .speed(0.05)
                    .suffix(" frames"),
            )
            .accessible_name("Frames");
        });
        ui.label(
            RichText::new("To search without an ability, switch it off under Tune.").weak().small(),
        );
    });
}

fn route(ui: &mut Ui, project: &mut Project, search: &mut Search, viewport: &mut Viewport) {
    ui.label(RichText::new("Route").size(15.0).color(theme::BRIGHT));
    ui.label(
        RichText::new("Click the goal in the view, or double-click anywhere to go there.")
            .weak()
            .small(),
    );
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(project.level().has_goal(), Button::new("Find a route")).clicked() {
            project.attempt(Subject::Request, |project| search.solve(project));
        }
        for (tool, name) in [(Tool::Goal, "Place the goal"), (Tool::Spawn, "Place the start")] {
            if ui.add(Button::new(name).selected(viewport.tool == Some(tool))).clicked() {
                viewport.tool = Some(tool).filter(|tool| viewport.tool != Some(*tool));
            }
        }
        let options = &project.setup().options;
        if (options.goal.is_some() || options.spawn.is_some())
            && ui.button("Use the level's own").clicked()
        {
            project.attempt(Subject::Request, |project| {
                project.choose_options(|options| (options.goal, options.spawn) = (None, None))
            });
        }
    });
    if let Some(job) = &search.solving {
        ui.horizontal(|ui| {
            if ui.button("Stop").clicked() {
                job.stop();
            }
            ui.add(ProgressBar::new(job.progress()).desired_height(8.0))
                .accessible_name("Progress");
        });
    }
    let Some(solution) = &search.solution else { return };
    let (colour, lines) = outcome(solution, project.moveset(), search.solving.is_some());
    for (place, line) in lines.iter().enumerate() {
        ui.colored_label(if place == 0 { colour } else { theme::TEXT }, line);
    }
    let name =
        if solution.route.is_some() { "Play the route" } else { "Play the nearest approach" };
    if search.path().is_some() && ui.button(name).clicked() {
        project.attempt(Subject::Request, |project| search.play(project));
    }
}

fn outcome(solution: &Solution, moveset: &Moveset, is_searching: bool) -> (Color32, Vec<String>) {
    let mut lines = vec![match (&solution.route, solution.verdict) {
        (Some(route), _) => {
            let (frames, more) = (route.clock_frames, if is_searching { " so far" } else { "" });
            format!(
                "Fastest route{more}: {:.2} s, {frames} frames on the clock",
                frames as f32 * moveset.real_step()
            )
        }
        _ if is_searching => "No route yet".into(),
        (_, Verdict::WalledOff) => "There is no route: the goal is walled off".into(),
        (_, Verdict::Exhausted(_)) => {
            "No route, unless one needs finer moves than were tried".into()
        }
        _ => "No route was found in the time. One may still exist.".into(),
    }];
    lines.extend(solution.slack.map(|Slack { frames, tightest }| match (frames, tightest) {
        (0, Some(frame)) => format!("It is frame-perfect, first on frame {frame}."),
        _ => format!("Any one input can be {frames} frames early or late."),
    }));
    let unit = theme::length_unit(moveset);
    lines.extend(
        solution
            .nearest
            .as_ref()
            .map(|near| format!("The nearest approach ends {:.1} {unit} short.", near.distance)),
    );
    lines.push(format!("{:.1} million ticks played", solution.ticks as f64 / 1e6));
    (if solution.route.is_some() { theme::GREEN } else { theme::YELLOW }, lines)
}

fn reach(ui: &mut Ui, moveset: &Moveset, search: &mut Search) {
    ui.label(RichText::new("Reach").size(15.0).color(theme::BRIGHT));
    ui.checkbox(&mut search.shows_map, "Map where the character can get to");
    if !search.shows_map {
        return;
    }
    ui.horizontal(|ui| {
        ui.radio_value(&mut search.maps_means, true, "With what");
        ui.radio_value(&mut search.maps_means, false, "How soon");
    });
    if let Some(job) = &search.mapping {
        ui.add(ProgressBar::new(job.progress()).desired_height(8.0)).accessible_name("Progress");
    }
    let Some(map) = search.reach_map() else { return };
    ui.vertical(|ui| {
        for (colour, meaning) in legend(map, moveset, search.maps_means) {
            ui.colored_label(colour, format!("■ {meaning}"));
        }
    });
    ui.weak(format!(
        "{} places reached. A blank one was not found, and may be possible.",
        map.places.len()
    ));
    for set in map.requirements.iter().flat_map(|requirements| &requirements.smallest) {
        let names: Vec<String> =
            set.abilities.iter().map(|id| theme::words(moveset.name_of(*id))).collect();
        let names = if names.is_empty() { "running alone".into() } else { names.join(" + ") };
        ui.label(format!("The goal can be reached with {names}."));
    }
}

fn legend(map: &Map, moveset: &Moveset, maps_means: bool) -> Vec<(Color32, String)> {
    if !maps_means {
        let seconds = map.latest as f32 * moveset.real_step();
        return [0.0, 0.5, 1.0]
            .map(|share| (theme::soonness(share), format!("{:.1} s", share * seconds)))
            .into();
    }
    let only = map.keys.iter().map(|id| {
        (
            theme::ability(moveset, Some(*id)),
            format!("only with {}", theme::words(moveset.name_of(*id))),
        )
    });
    let named = |colour, meaning: &str| [(colour, meaning.to_owned())];
    (named(theme::BLUE, "running and jumping").into_iter())
        .chain(named(theme::GREEN, "any one of several abilities"))
        .chain(only)
        .chain(named(theme::BRIGHT, "abilities together"))
        .collect()
}
