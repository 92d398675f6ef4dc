//! The view of the level: its camera, its picture, and what the mouse does in it.

mod cast;
mod deep;
mod flat;
mod hud;
mod inspect;
mod lens;
mod marks;
mod pen;
mod renderer;
mod rig;

use std::sync::Arc;

use cast::Figure;
use dashkit::settings::View;
use dashkit::{Vec2, Vec3, World};
use eframe::egui::{self, CursorIcon, Mesh, PointerButton, Pos2, Response, Sense, Stroke, Ui};
pub use inspect::Layers;
use lens::Lens;
use pen::Pen;
use renderer::Renderer;
use rig::{Rig, view_of};

use crate::controls::Pointing;
use crate::project::Project;
use crate::search::Search;
use crate::theme;

/// Degrees that the camera turns for a point of drag, and in a second of a full stick.
const DRAG_TURN: f32 = 0.25;
const STICK_TURN: f32 = 170.0;

/// What the next click in the view places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Goal,
    Spawn,
}

/// What a click in the view asks for.
pub enum Click {
    /// A route to the goal as it is.
    Goal,
    /// A route to this point.
    Point(Vec3),
    /// To start with the feet here.
    Spawn(Vec3),
}

enum Scenery {
    Flat(flat::Scenery),
    Deep(deep::Scenery),
}

#[derive(Default)]
pub struct Viewport {
    pub rig: Rig,
    pub layers: Layers,
    pub tool: Option<Tool>,
    pub uses_pad: bool,
    /// With the world that it was made from, and the name of its level.
    scenery: Option<(Scenery, Arc<World>, String)>,
    renderer: Renderer,
    aim: Option<Vec2>,
}

impl Viewport {
    pub fn pointing(&self, project: &Project) -> Pointing {
        Pointing { camera: self.rig.camera(view_of(project)), aim: self.aim }
    }

    /// Turns the camera by a pad's stick.
    pub fn look(&mut self, stick: Vec2, seconds: f32) {
        self.rig.turn(stick * Vec2::new(1.0, 0.6) * STICK_TURN * seconds);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        search: &Search,
        seconds: f32,
    ) -> Option<Click> {
        // It takes no focus, so that the keyboard stays the game's.
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let rect = response.rect;
        if rect.size().min_elem() < 8.0 {
            return None;
        }
        let status = hud::status(project);
        let headline = status.as_ref().map_or("Playing", |(headline, ..)| headline);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Canvas, true, format!("Level: {headline}"))
        });

        self.prepare(project);
        let (lens, is_moving) = self.rig.follow(project, rect, seconds);
        if is_moving {
            ui.ctx().request_repaint();
        }
        let figure = Figure::of(&project.player);
        let pen = Pen { painter: &painter, lens: &lens, figure: figure.body.bounds(figure.feet) };
        match &self.scenery {
            Some((Scenery::Flat(scenery), ..)) => scenery.draw(&pen, project),
            Some((Scenery::Deep(scenery), ..)) => {
                painter.add(sky(rect));
                self.renderer.paint(
                    &painter,
                    rect,
                    scenery.picture(&lens, project, &figure, self.rig.cutaway),
                );
            }
            None => {}
        }
        draw_search(&pen, project, search);
        let goals: Vec<_> = marks::goal_areas(project)
            .into_iter()
            .map(|area| marks::goal(&pen, area, &figure))
            .collect();
        marks::ghost(&pen, project, &figure);
        if self.layers.trail {
            marks::trail(&pen, project, &figure);
        }
        if lens.is_planar {
            flat::draw_figure(&pen, &figure);
        }
        marks::abilities(&pen, project, &figure);
        marks::stamina(&pen, project, &figure);
        marks::locator(&pen, &figure);
        inspect::draw(&pen, project, &figure, &self.layers);

        hud::gauges(&painter, rect, project, self.layers.timers);
        if self.layers.controls {
            hud::controls(&painter, rect, project, self.uses_pad);
        }
        let failure = self.renderer.failure().filter(|_| !lens.is_planar);
        match (self.tool, failure, status) {
            (_, Some(why), _) => {
                hud::banner(&painter, rect, "3D cannot be drawn", theme::RED, &why)
            }
            (Some(Tool::Goal), ..) => {
                hud::banner(&painter, rect, "Click a goal", theme::GREEN, "Esc cancels")
            }
            (Some(Tool::Spawn), ..) => {
                hud::banner(&painter, rect, "Click a start", theme::ORANGE, "Esc cancels")
            }
            (.., Some((headline, colour, hint))) => {
                hud::banner(&painter, rect, &headline, colour, &hint)
            }
            _ => {}
        }

        self.steer(ui, &response, &lens, project);
        let pointer = response.hover_pos()?;
        if self.tool.is_none() && goals.iter().any(|goal| goal.contains(pointer)) {
            let response = response.on_hover_cursor(CursorIcon::PointingHand);
            return response
                .on_hover_text_at_pointer("Click for the solver's route")
                .clicked()
                .then_some(Click::Goal);
        }
        self.place(&response, &pen, project, pointer)
    }

    fn prepare(&mut self, project: &Project) {
        let (stage, name) = (project.stage(), project.level().name());
        if self.scenery.as_ref().is_some_and(|(_, world, _)| Arc::ptr_eq(world, &stage.world)) {
            return;
        }
        if self.scenery.as_ref().is_none_or(|(.., known)| known != name) {
            self.rig = Rig::default();
        }
        let scenery = match stage.layout.planar {
            true => Scenery::Flat(flat::Scenery::new(stage)),
            false => Scenery::Deep(deep::Scenery::new(stage)),
        };
        self.scenery = Some((scenery, stage.world.clone(), name.into()));
    }

    /// Dragging pans or turns, the wheel zooms and the right button aims.
    fn steer(&mut self, ui: &Ui, response: &Response, lens: &Lens, project: &Project) {
        let view = view_of(project);
        let aims = view != View::Behind
            && response.is_pointer_button_down_on()
            && ui.input(|i| i.pointer.secondary_down());
        let pointer = response.interact_pointer_pos().filter(|_| aims);
        self.aim = pointer.and_then(|pointer| {
            let (feet, under) = (project.player.position(), lens.under(pointer));
            if lens.is_planar {
                return (under - feet - Vec3::Y * project.moveset().body().height * 0.5)
                    .truncate()
                    .try_normalize();
            }
            let (ray, camera) = (under - lens.eye, self.rig.camera(view));
            let way = lens.eye + ray * ((feet.y - lens.eye.y) / ray.y.min(-1e-3)) - feet;
            Vec2::new(way.dot(camera.right()), way.dot(camera.forward())).try_normalize()
        });
        if response.dragged() && !aims {
            let by = Vec2::new(response.drag_delta().x, -response.drag_delta().y);
            match view {
                View::Side => self.rig.drag(by / lens.scale(Vec3::ZERO)),
                _ => self.rig.turn(by * DRAG_TURN),
            }
        }
        if response.hovered() {
            self.rig.zoom(
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp()),
            );
        }
    }

    fn place(
        &mut self,
        response: &Response,
        pen: &Pen,
        project: &Project,
        pointer: Pos2,
    ) -> Option<Click> {
        let double = response.double_clicked_by(PointerButton::Primary);
        let tool = self.tool.or(double.then_some(Tool::Goal))?;
        response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        let (game, lens) = (project.player.now(), pen.lens);
        let (body, under) = (game.moveset.body(), lens.under(pointer));
        let middle = if lens.is_planar {
            under
        } else {
            let bounds = project.stage().bounds;
            let ray =
                (under - lens.eye) * (lens.eye.distance(bounds.center()) + bounds.size().length());
            let hit = dashkit::with_mover(&game.moveset, &*game.world, &game.scene, |m| {
                m.ray(&body, lens.eye, ray)
            })?;
            hit.point + hit.normal * body.radius * 1.1 + Vec3::Y * (body.height * 0.5 - body.radius)
        };
        let (feet, clear) = (middle - Vec3::Y * body.height * 0.5, egui::Color32::TRANSPARENT);
        match tool {
            Tool::Goal => {
                pen.circle(middle, body.height * 0.5, clear, Stroke::new(2.0, theme::GREEN))
            }
            Tool::Spawn => pen.body(&body, feet, clear, Stroke::new(2.0, theme::ORANGE)),
        }
        response.clicked().then(|| {
            self.tool = None;
            if tool == Tool::Goal { Click::Point(middle) } else { Click::Spawn(feet) }
        })
    }
}

fn sky(rect: egui::Rect) -> Mesh {
    let mut mesh = Mesh::default();
    for (y, colour) in
        [(rect.top(), theme::AIR), (rect.center().y, theme::HORIZON), (rect.bottom(), theme::AIR)]
    {
        mesh.colored_vertex(egui::pos2(rect.left(), y), colour);
        mesh.colored_vertex(egui::pos2(rect.right(), y), colour);
    }
    (0..4).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
    mesh
}

/// The reach map, and the best route or the nearest approach so far.
fn draw_search(pen: &Pen, project: &Project, search: &Search) {
    let rise =
        Vec3::Y * project.moveset().body().height * if pen.lens.is_planar { 0.5 } else { 0.03 };
    if let Some(map) = search.reach_map() {
        let mut mesh = Mesh::default();
        let (across, along) = (
            Vec3::X * map.cell * 0.46,
            if pen.lens.is_planar { Vec3::Y } else { Vec3::Z } * map.cell * 0.46,
        );
        for place in &map.places {
            let corners = [across + along, across - along, -across - along, along - across];
            let corners = corners.map(|corner| place.position + rise + corner);
            if let [Some(a), Some(b), Some(c), Some(d)] =
                corners.map(|corner| pen.lens.point(corner))
                && egui::Rect::from_points(&[a, b, c, d]).intersects(pen.lens.rect)
            {
                let colour = match search.maps_means {
                    true => theme::means(project.moveset(), &place.means),
                    false => theme::soonness(place.clock_frames as f32 / map.latest.max(1) as f32),
                };
                let (first, colour) = (
                    mesh.vertices.len() as u32,
                    colour.gamma_multiply(if pen.lens.is_planar { 0.22 } else { 0.4 }),
                );
                [a, b, c, d].into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first, first + 2, first + 3);
            }
        }
        pen.painter.add(mesh);
    }
    if let Some((path, reaches_goal)) = search.path() {
        let stroke = Stroke::new(1.5, if reaches_goal { theme::GREEN } else { theme::RED });
        pen.path(path.iter().map(|feet| (*feet + rise, stroke)));
    }
}
