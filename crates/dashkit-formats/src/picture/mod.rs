//! Pictures of a level and of a run through it, as SVG or PNG.
//!
//! ```
//! use dashkit::Moveset;
//! use dashkit_formats::level::Level;
//! use dashkit_formats::picture::{Picture, Track};
//! use dashkit_formats::{play, script::Script};
//!
//! let level = Level::from_toml("tile = 8\nspawn = [12, 16]\ngrid = '''\n......\n......\n######'''")?;
//! let moveset = Moveset::preset("precision")?;
//! let stage = level.stage(&moveset)?;
//! let mut game = stage.game(moveset)?;
//! let mut track = Track::new(&game);
//! play::watch(&stage, &mut game, &Script::inline("10RJ")?, |frame| track.record(frame))?;
//! assert!(Picture::new(&stage).title("A jump").track(&track).svg().contains("A jump"));
//! # Ok::<(), dashkit::Error>(())
//! ```

mod axes;
mod canvas;
mod flat;
mod legend;
mod objects;
mod panel;
#[cfg(feature = "png")]
mod png;
mod raster;
mod relief;
mod svg;
mod theme;
mod track;
mod trail;
mod view;

use std::path::Path;

use canvas::{Canvas, Lines, Mark, Rect, Style, Text};
use dashkit::math::{Aabb, max};
use dashkit::scene::Object;
use dashkit::{Collider, Error, Vec2, Vec3};
use legend::{Group, Legend, Swatch};
use panel::Panel;
use raster::{Raster, finest_that_fits};
use theme::{Surface, Symbol};
pub use track::Track;

use crate::files::write_atomically;
use crate::level::Stage;

/// The room around the views, in picture pixels. The numbers of the vertical axis are on the left.
const LEFT: f32 = 64.0;
const MARGIN: f32 = 28.0;
const LEAST_WIDTH: f32 = 640.0;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Svg,
    #[cfg(feature = "png")]
    Png,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            #[cfg(feature = "png")]
            Some("png") => Ok(Self::Png),
            _ => {
                let known = if cfg!(feature = "png") { ".svg or .png" } else { ".svg" };
                let remedy = format!("end its name with {known}");
                Err(Error::new("cannot write this kind of picture", remedy).in_file(path.display()))
            }
        }
    }
}

/// A picture of a level. A 3D level is shown from above and from the side.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    stage: &'a Stage,
    title: String,
    subtitle: String,
    track: Option<&'a Track>,
    other_tracks: Vec<(String, &'a Track)>,
    regions: Vec<(String, Vec<Aabb>)>,
    is_ordered: bool,
}

impl<'a> Picture<'a> {
    /// The level alone.
    pub fn new(stage: &'a Stage) -> Self {
        let (title, subtitle, other_tracks, regions) = Default::default();
        Self { stage, title, subtitle, track: None, other_tracks, regions, is_ordered: false }
    }

    /// Gives it a heading.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Gives it a line under the heading.
    #[must_use]
    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Shows a run, coloured by mode and with its events. A large level is cropped to the run.
    #[must_use]
    pub fn track(self, track: &'a Track) -> Self {
        Self { track: Some(track), ..self }
    }

    /// Shows another run faintly, for comparison.
    #[must_use]
    pub fn other_track(mut self, name: impl Into<String>, track: &'a Track) -> Self {
        self.other_tracks.push((name.into(), track));
        self
    }

    /// Tints some boxes, in engine coordinates, with a colour of their own. Where regions overlap
    /// the first one shows.
    #[must_use]
    pub fn region(
        mut self,
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Aabb>,
    ) -> Self {
        self.regions.push((name.into(), cells.into_iter().collect()));
        self
    }

    /// Colours the regions along one scale, for regions that have an order, such as times.
    #[must_use]
    pub fn ordered(self) -> Self {
        Self { is_ordered: true, ..self }
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        let (canvas, size) = self.draw();
        svg::render(&canvas, size)
    }

    /// The picture as PNG, at twice the SVG's size.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let (canvas, size) = self.draw();
        png::render(&canvas, size).ok_or_else(|| Error::new("cannot draw this as PNG", "use SVG"))
    }

    /// Writes the picture in the format that the file's name asks for.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        match Format::of(path.as_ref())? {
            Format::Svg => write_atomically(path, self.svg()),
            #[cfg(feature = "png")]
            Format::Png => write_atomically(path, self.png()?),
        }
    }

    fn draw(&self) -> (Canvas, Vec2) {
        let (mut canvas, mut legend, planar) =
            (Canvas::default(), Legend::default(), self.stage.layout.planar);
        let mut subtitle = self.subtitle.clone();
        if self.track.is_some_and(|track| track.has_unmarked_moments) {
            subtitle += " (only the first events are marked)";
        }
        let headings = [(&self.title, 20.0, theme::BRIGHT), (&subtitle, 13.0, theme::TEXT)];
        let headings = headings.into_iter().filter(|(text, ..)| !text.is_empty());
        let headings: Vec<_> =
            headings.map(|(text, size, colour)| Text::new(text, size, colour)).collect();
        let top = MARGIN + 26.0 * headings.len() as f32 + if planar { 0.0 } else { 22.0 };
        let views = view::arrange(self.region_shown(), planar, Vec2::new(LEFT, top));
        let end =
            views.iter().fold(Vec2::new(LEAST_WIDTH, 0.0), |end, view| end.max(view.area.max));
        for (row, heading) in (0_u8..).zip(headings) {
            let at = Vec2::new(LEFT, MARGIN + 2.0 + 26.0 * f32::from(row));
            canvas.text(heading.fitted(end.x - LEFT).placed(at, 0.0));
        }
        let statics =
            self.stage.world.colliders().map(|(_, collider)| (collider, Surface::of(collider)));
        let others = self.stage.layout.objects.iter().filter_map(|object| match object {
            Object::Solid(solid) => Some((&solid.collider, Surface::of_solid(solid))),
            _ => None,
        });
        let solids: Vec<_> = statics.chain(others).collect();
        for view in views {
            let mut panel = Panel::new(view, &mut legend);
            panel.canvas.shape(Lines::of_rect(view.area), Style::fill(theme::AIR));
            let (grid, style) = axes::draw(&mut canvas, &view, &self.stage.units);
            panel.canvas.shape(grid, style);
            self.draw_panel(&mut panel, &solids);
            canvas.0.push(Mark::Clipped(view.area, panel.finish()));
        }
        let legend_top = end.y + 32.0;
        let height =
            legend_top + legend.draw(&mut canvas, Vec2::new(LEFT, legend_top), end.x - LEFT);
        let size = Vec2::new(end.x + MARGIN, height + 14.0);
        let page = Lines::of_rect(Rect::new(Vec2::ZERO, size));
        canvas.0.insert(0, Mark::Shape(page, Style::fill(theme::PAGE)));
        (canvas, size)
    }

    fn draw_panel(&self, panel: &mut Panel, solids: &[(&Collider, Surface)]) {
        let view = panel.view;
        objects::draw_rooms(panel, &self.stage.layout.rooms);
        if self.stage.layout.planar {
            self.draw_regions(panel);
            if !flat::draw(panel, solids) {
                relief::draw(panel, solids, None);
            }
        } else {
            // Roofs and near walls would hide the run.
            let nearest = |run: Aabb| max(run.min.dot(view.toward()), run.max.dot(view.toward()));
            relief::draw(panel, solids, self.run_bounds().map(|run| nearest(run) + 0.01));
            self.draw_regions(panel);
        }
        objects::draw(panel, self.stage);
        if let (Some(spawn), None) = (self.stage.spawn, self.track) {
            panel.symbol(Symbol::Dot, view.project(spawn), 6.0, theme::BRIGHT, "spawn");
        }
        panel.group = Group::Run;
        self.other_tracks.iter().for_each(|(name, track)| trail::draw_faint(panel, track, name));
        self.track.into_iter().for_each(|track| trail::draw(panel, track));
    }

    fn draw_regions(&self, panel: &mut Panel) {
        if self.regions.is_empty() {
            return;
        }
        let view = panel.view;
        let mut shapes = finest_that_fits(1.0, |cell| {
            let mut raster = Raster::new(view.area, cell, None);
            for (index, (_, cells)) in self.regions.iter().enumerate().rev() {
                let shown = cells.iter().filter_map(|cell| view.rect(*cell));
                shown.for_each(|rect| raster.fill(rect, Some(index as u16)));
            }
            raster.rectangles(0.0)
        });
        for (index, (name, _)) in self.regions.iter().enumerate() {
            let colour = theme::region_colour(index, self.regions.len(), self.is_ordered);
            let style = Style::fill(colour.faded(0.6));
            panel.legend.add(Group::Run, Swatch::Area(style), name);
            panel.canvas.shape(shapes.remove(&(index as u16)).unwrap_or_default(), style);
        }
    }

    /// The box around the body wherever a track took it.
    fn run_bounds(&self) -> Option<Aabb> {
        let tracks =
            self.track.into_iter().chain(self.other_tracks.iter().map(|(_, track)| *track));
        let swept = |track: &Track| {
            track.bounds.moved(track.body.min).union(track.bounds.moved(track.body.max))
        };
        tracks.map(swept).reduce(Aabb::union)
    }

    /// The whole level, unless the run would be lost in it.
    fn region_shown(&self) -> Aabb {
        let is_sound =
            |bounds: &Aabb| bounds.size().is_finite() && bounds.size().min_element() >= 0.0;
        let cells = self.regions.iter().flat_map(|(_, cells)| cells.iter().copied());
        let level = cells.chain([self.stage.bounds]).filter(is_sound).reduce(Aabb::union);
        let run = self.run_bounds().filter(is_sound);
        let mut shown = level.or(run).unwrap_or(Aabb::around(Vec3::ZERO, Vec3::ONE));
        if let Some(run) = run {
            let height = self.track.map_or(0.0, |track| track.body.max.y);
            let reach = max(run.size().max_element() * 0.2, height * 10.0);
            let near = run.grown(Vec3::splat(reach));
            let near = Aabb::new(near.nearest(shown.min), near.nearest(shown.max));
            let extent = |bounds: Aabb| {
                bounds.size().x
                    + bounds.size().y
                    + if self.stage.layout.planar { 0.0 } else { bounds.size().z }
            };
            if self.regions.is_empty() && extent(near) < 0.6 * extent(shown) {
                shown = near;
            }
            shown = shown.union(run);
        }
        let size = if self.stage.layout.planar { shown.size().with_z(0.0) } else { shown.size() };
        shown.grown(Vec3::splat(max(size.max_element() * 0.015, 1e-3)))
    }
}
