//! A window of coloured boxes, and its keyboard.

use dashkit::math::Aabb;
use dashkit::scene::{Object, ObjectId};
use dashkit::world::Layers;
use dashkit::{Keys, Scene, Vec3, World};
use minifb::{Key, Window, WindowOptions};

const WIDTH: usize = 960;
const HEIGHT: usize = 540;

/// A view of the plane, with the origin at the lower left.
pub struct Screen {
    window: Window,
    pixels: Vec<u32>,
    /// Pixels in one of the game's units.
    scale: f32,
}

impl Screen {
    /// Opens a window that shows `width` units across.
    ///
    /// # Errors
    /// There is no display.
    pub fn open(title: &str, width: f32) -> Result<Self, minifb::Error> {
        let mut window = Window::new(title, WIDTH, HEIGHT, WindowOptions::default())?;
        window.set_target_fps(144);
        Ok(Self { window, pixels: vec![0; WIDTH * HEIGHT], scale: WIDTH as f32 / width })
    }

    /// Whether the player has neither closed it nor pressed Escape.
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.window.is_key_down(Key::Escape)
    }

    /// What is held, of some bindings.
    pub fn held(&self, bindings: &[(Key, Keys)]) -> Keys {
        let down = bindings.iter().filter(|(key, _)| self.window.is_key_down(*key));
        down.map(|(_, keys)| *keys).collect()
    }

    /// Starts a frame with the level, each thing as the box around it.
    pub fn draw_level(&mut self, world: &World, scene: &Scene) {
        self.pixels.fill(0x1b2030);
        world.colliders().for_each(|(_, collider)| self.fill(collider.bounds(), 0x566078));
        for (id, object) in (0..).map(ObjectId).zip(&scene.layout().objects) {
            let colour = match object {
                Object::Solid(solid) if solid.collider.layer == Layers::CHARACTER => continue,
                Object::Solid(_) => 0xc79a52,
                Object::Spikes { .. } => 0xe0524d,
                Object::Goal { .. } => 0xf5e16b,
                _ => 0x6fdc8c,
            };
            if let Some(bounds) = scene.bounds(id).filter(|_| scene.is_present(id)) {
                self.fill(bounds, colour);
            }
        }
    }

    /// Draws a box in a colour, as `0xRRGGBB`.
    pub fn fill(&mut self, Aabb { min, max }: Aabb, colour: u32) {
        let pixel = |units: f32, limit: usize| ((units * self.scale).round() as usize).min(limit);
        let columns = pixel(min.x, WIDTH)..pixel(max.x, WIDTH);
        for row in pixel(min.y, HEIGHT)..pixel(max.y, HEIGHT) {
            self.pixels[(HEIGHT - 1 - row) * WIDTH..][columns.clone()].fill(colour);
        }
    }

    /// Draws a dotted line.
    pub fn dots(&mut self, from: Vec3, to: Vec3, colour: u32) {
        for step in 0..=30_u8 {
            let point = from.lerp(to, f32::from(step) / 30.0);
            self.fill(Aabb::around(point, Vec3::splat(1.5 / self.scale)), colour);
        }
    }

    /// Shows the frame, and reads the keyboard.
    ///
    /// # Errors
    /// The display has gone.
    pub fn show(&mut self) -> Result<(), minifb::Error> {
        self.window.update_with_buffer(&self.pixels, WIDTH, HEIGHT)
    }
}
