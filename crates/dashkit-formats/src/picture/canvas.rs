//! A finished drawing as a list of shapes and text, which SVG and PNG both render. Coordinates
//! are picture pixels, y down.

use dashkit::Vec2;

/// The width of a letter of the monospaced font, as a share of its size.
const ADVANCE: f32 = 0.602;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub [u8; 4]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub const fn faded(self, opacity: f32) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, (opacity * 255.0) as u8])
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share + 0.5) as u8;
        Self(std::array::from_fn(|i| mix(self.0[i], other.0[i])))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The part of it that lies in `other`.
    pub fn within(self, other: Self) -> Self {
        Self::new(self.min.max(other.min).min(other.max), self.max.max(other.min).min(other.max))
    }

    /// Clockwise, as every filled outline is, so that overlapping ones unite.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }
}

/// Chains of straight lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    points: Vec<Vec2>,
    /// Where each chain ends, and whether it is closed.
    ends: Vec<(usize, bool)>,
}

impl Lines {
    pub fn of_rect(rect: Rect) -> Self {
        Self::of_ring(rect.corners())
    }

    pub fn of_ring(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut lines = Self::default();
        lines.ring(points);
        lines
    }

    pub fn of_segment(from: Vec2, to: Vec2) -> Self {
        let mut lines = Self::default();
        lines.segment(from, to);
        lines
    }

    /// Adds a closed chain.
    pub fn ring(&mut self, points: impl IntoIterator<Item = Vec2>) {
        self.points.extend(points);
        self.ends.push((self.points.len(), true));
    }

    /// Adds a line, as part of the last chain if it starts where that ends.
    pub fn segment(&mut self, from: Vec2, to: Vec2) {
        let last = self.points.last();
        if self.ends.pop_if(|(_, closed)| !*closed && last == Some(&from)).is_none() {
            self.points.push(from);
        }
        self.points.push(to);
        self.ends.push((self.points.len(), false));
    }

    /// Each chain, and whether it is closed.
    pub fn chains(&self) -> impl Iterator<Item = (&[Vec2], bool)> {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|(end, _)| *end));
        starts.zip(&self.ends).map(|(start, &(end, closed))| (&self.points[start..end], closed))
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }
}

/// How a shape is painted. The stroke lies under the fill, so that it outlines the union of
/// overlapping chains.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f32)>,
    pub dashed: bool,
}

impl Style {
    /// The length of a dash and of a gap.
    pub const DASH: f32 = 5.0;

    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None, dashed: false }
    }

    pub const fn line(colour: Colour, width: f32) -> Self {
        Self { fill: None, stroke: Some((colour, width)), dashed: false }
    }

    pub const fn edged(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub text: String,
    /// The left end of its baseline.
    pub at: Vec2,
    pub size: f32,
    pub colour: Colour,
    /// A rim that keeps it legible on a busy ground.
    pub halo: Option<Colour>,
}

impl Text {
    pub const HALO_WIDTH: f32 = 3.0;

    pub fn new(text: &str, size: f32, colour: Colour) -> Self {
        let is_printable = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.chars().take(200).map(|c| if is_printable(c) { c } else { ' ' }).collect();
        Self { text, at: Vec2::ZERO, size, colour, halo: None }
    }

    pub fn width(&self) -> f32 {
        self.text.chars().count() as f32 * self.size * ADVANCE
    }

    /// Cuts it to fit `width`.
    pub fn fitted(mut self, width: f32) -> Self {
        let room = (width / (self.size * ADVANCE)) as usize;
        if self.text.chars().count() > room {
            self.text = self.text.chars().take(room.saturating_sub(1)).chain(['…']).collect();
        }
        self
    }

    /// Centres it on `at.y`, with `share` of its width to the left of `at.x`.
    pub fn placed(mut self, at: Vec2, share: f32) -> Self {
        self.at = at + Vec2::new(-share * self.width(), 0.35 * self.size);
        self
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.at - Vec2::Y * self.size * 0.8, self.at + Vec2::new(self.width(), 2.0))
    }
}

#[derive(Clone, Debug)]
pub(super) enum Mark {
    Shape(Lines, Style),
    Text(Text),
    /// Marks that show only inside an area with whole-numbered corners.
    Clipped(Rect, Canvas),
}

/// Marks, the first at the bottom.
#[derive(Clone, Debug, Default)]
pub(super) struct Canvas(pub Vec<Mark>);

impl Canvas {
    pub fn shape(&mut self, lines: Lines, style: Style) {
        if lines.count() > 0 {
            self.0.push(Mark::Shape(lines, style));
        }
    }

    pub fn text(&mut self, text: Text) {
        self.0.push(Mark::Text(text));
    }
}
