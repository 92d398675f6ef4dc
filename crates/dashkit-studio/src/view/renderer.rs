//! Lit triangles and lines through OpenGL, or WebGL 2.
#![allow(unsafe_code, reason = "OpenGL is a C interface")]

use std::mem::offset_of;
use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};
use eframe::egui::{PaintCallback, Painter, Rect};
use eframe::egui_glow::{CallbackFn, ShaderVersion};
use eframe::glow::{self, HasContext};
use glam::{Mat4, Vec3, Vec4};

use crate::theme;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub colour: [u8; 4],
}

#[derive(Default)]
pub struct Model {
    pub triangles: Vec<Vertex>,
    pub lines: Vec<Vertex>,
}

/// All that one frame shows.
pub struct Picture {
    pub matrix: Mat4,
    pub eye: Vec3,
    /// The distance at which things have mostly faded.
    pub haze: f32,
    /// It is sent to the graphics card only when it is another.
    pub fixed: Arc<Model>,
    pub moving: Model,
    /// It shows faintly through whatever hides it.
    pub figure: Model,
    /// The feet, and the shadow's radius.
    pub shadow: Vec4,
    pub shadow_floor: f32,
    /// The middle of the character, and the radius of the window through what is in front of it.
    pub cutaway: Vec4,
}

/// Sets itself up on its first picture. What it makes lasts as long as the window's context.
#[derive(Default)]
pub struct Renderer(Arc<Mutex<Option<Result<Pipeline, String>>>>);

impl Renderer {
    pub fn paint(&self, painter: &Painter, rect: Rect, picture: Picture) {
        let shared = self.0.clone();
        let callback = CallbackFn::new(move |_, painter| {
            let (gl, mut pipeline) =
                (painter.gl(), shared.lock().unwrap_or_else(PoisonError::into_inner));
            if let Ok(pipeline) = pipeline.get_or_insert_with(|| Pipeline::new(gl)) {
                pipeline.draw(gl, &picture);
            }
        });
        painter.add(PaintCallback { rect, callback: Arc::new(callback) });
    }

    /// Why nothing can be drawn, if so.
    pub fn failure(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_ref()?.as_ref().err().cloned()
    }
}

const ATTRIBUTES: [(&str, i32, u32, usize); 3] = [
    ("position", 3, glow::FLOAT, offset_of!(Vertex, position)),
    ("normal", 3, glow::FLOAT, offset_of!(Vertex, normal)),
    ("colour", 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, colour)),
];

/// Vertices on the graphics card.
struct Batch {
    array: glow::VertexArray,
    buffer: glow::Buffer,
    /// How many of the vertices are of triangles, and how many of lines.
    counts: [i32; 2],
}

impl Batch {
    fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: the context is current, and the offsets and stride are those of `Vertex`.
        unsafe {
            let (array, buffer) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for (index, (_, size, kind, offset)) in (0..).zip(ATTRIBUTES) {
                gl.enable_vertex_attrib_array(index);
                let stride = size_of::<Vertex>() as i32;
                gl.vertex_attrib_pointer_f32(
                    index,
                    size,
                    kind,
                    kind != glow::FLOAT,
                    stride,
                    offset as i32,
                );
            }
            Ok(Self { array, buffer, counts: [0; 2] })
        }
    }

    fn fill(&mut self, gl: &glow::Context, model: &Model, usage: u32) {
        let vertices = [&model.triangles[..], &model.lines].concat();
        self.counts = [model.triangles.len() as i32, model.lines.len() as i32];
        // SAFETY: the context is current, and the buffer is its own.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&vertices), usage);
        }
    }

    fn draw(&self, gl: &glow::Context) {
        let [triangles, lines] = self.counts;
        // SAFETY: the context is current, and `fill` put this many vertices in the buffer.
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.draw_arrays(glow::TRIANGLES, 0, triangles);
            gl.draw_arrays(glow::LINES, triangles, lines);
        }
    }
}

struct Pipeline {
    program: glow::Program,
    fixed: Batch,
    fixed_model: Arc<Model>,
    passing: Batch,
}

impl Pipeline {
    fn new(gl: &glow::Context) -> Result<Self, String> {
        let version = ShaderVersion::get(gl);
        if !version.is_new_shader_interface() {
            return Err("3D needs OpenGL 3.1 or WebGL 2".into());
        }
        let precision = if version.is_embedded() { "precision highp float;\n" } else { "" };
        let sources = [
            (glow::VERTEX_SHADER, include_str!("lit.vert")),
            (glow::FRAGMENT_SHADER, include_str!("lit.frag")),
        ];
        // SAFETY: the context is current, and every name comes from it.
        let program = unsafe {
            let program = gl.create_program()?;
            for (kind, source) in sources {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(
                    shader,
                    &format!("{}{precision}{source}", version.version_declaration()),
                );
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(gl.get_shader_info_log(shader));
                }
                gl.attach_shader(program, shader);
            }
            for (index, (name, ..)) in (0..).zip(ATTRIBUTES) {
                gl.bind_attrib_location(program, index, name);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            program
        };
        Ok(Self {
            program,
            fixed: Batch::new(gl)?,
            fixed_model: Arc::default(),
            passing: Batch::new(gl)?,
        })
    }

    fn draw(&mut self, gl: &glow::Context, picture: &Picture) {
        if !Arc::ptr_eq(&self.fixed_model, &picture.fixed) {
            self.fixed_model = picture.fixed.clone();
            self.fixed.fill(gl, &picture.fixed, glow::STATIC_DRAW);
        }
        let haze = Vec4::from(theme::HORIZON.to_normalized_gamma_f32()).with_w(picture.haze);
        // SAFETY: the context is current, and egui restores its own state afterwards.
        unsafe {
            let uniform = |name| gl.get_uniform_location(self.program, name);
            gl.use_program(Some(self.program));
            gl.uniform_matrix_4_f32_slice(
                uniform("matrix").as_ref(),
                false,
                picture.matrix.as_ref(),
            );
            gl.uniform_3_f32_slice(uniform("eye").as_ref(), picture.eye.as_ref());
            gl.uniform_4_f32_slice(uniform("haze").as_ref(), haze.as_ref());
            gl.uniform_4_f32_slice(uniform("shadow").as_ref(), picture.shadow.as_ref());
            gl.uniform_1_f32(uniform("shadow_floor").as_ref(), picture.shadow_floor);
            gl.uniform_1_f32(uniform("opacity").as_ref(), 1.0);
            gl.uniform_4_f32_slice(uniform("cutaway").as_ref(), picture.cutaway.as_ref());
            gl.clear(glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            // Faces give way to the lines along their edges.
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(1.0, 2.0);
            self.fixed.draw(gl);
            self.passing.fill(gl, &picture.moving, glow::STREAM_DRAW);
            self.passing.draw(gl);

            self.passing.fill(gl, &picture.figure, glow::STREAM_DRAW);
            gl.uniform_1_f32(uniform("shadow_floor").as_ref(), f32::MAX);
            gl.uniform_4_f32_slice(
                uniform("cutaway").as_ref(),
                picture.cutaway.with_w(0.0).as_ref(),
            );
            gl.enable(glow::CULL_FACE);
            for (test, opacity, is_solid) in
                [(glow::GREATER, 0.4, false), (glow::LEQUAL, 1.0, true)]
            {
                gl.depth_func(test);
                gl.depth_mask(is_solid);
                gl.uniform_1_f32(uniform("opacity").as_ref(), opacity);
                self.passing.draw(gl);
            }
            gl.disable(glow::POLYGON_OFFSET_FILL);
        }
    }
}
