//! The numbers behind a glTF file's accessors. Every index and range is checked here, since the
//! `gltf` crate's own readers panic on a damaged file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use ::gltf::json::accessor::ComponentType;
use ::gltf::json::buffer::View;
use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{Accessor, Index, Node, Root};
use base64::Engine;
use dashkit::Error;
use glam::{DAffine3, DQuat, DVec3};

use crate::files::beside;
use crate::level::import::request::{Import, damaged};
use crate::level::limits;

pub fn get<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, Error> {
    list.get(index.value()).ok_or_else(|| damaged(format!("there is no {what} {index}")))
}

/// A GLB file's JSON and its binary chunk.
pub fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    // The crate subtracts the header's own size from this length unchecked.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
    let glb =
        length.filter(|length| *length >= 12).and_then(|_| ::gltf::Glb::from_slice(bytes).ok());
    match glb.map(|glb| (glb.json, glb.bin)) {
        Some((Cow::Borrowed(json), Some(Cow::Borrowed(chunk)))) => Ok((json, Some(chunk))),
        Some((Cow::Borrowed(json), _)) => Ok((json, None)),
        _ => Err(damaged("this is not a whole GLB file of version 2")),
    }
}

pub fn transform(scale: DVec3, rotation: DQuat, translation: DVec3) -> DAffine3 {
    let rotation = if rotation.length() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY };
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}

pub struct Buffers<'a> {
    import: &'a Import<'a>,
    root: &'a Root,
    chunk: Option<&'a [u8]>,
    loaded: BTreeMap<usize, Cow<'a, [u8]>>,
    /// Accessors that instances of a mesh, or its primitives, share.
    decoded: BTreeMap<(usize, usize), Rc<[f64]>>,
    bytes: u64,
    numbers: u64,
}

impl<'a> Buffers<'a> {
    pub fn new(import: &'a Import<'a>, root: &'a Root, chunk: Option<&'a [u8]>) -> Self {
        let (loaded, decoded) = (BTreeMap::new(), BTreeMap::new());
        Self { import, root, chunk, loaded, decoded, bytes: 0, numbers: 0 }
    }

    /// How many triangles a primitive has, unless it has none.
    pub fn count_triangles(&self, primitive: &Primitive) -> Result<Option<u64>, Error> {
        let Some(positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
            return Ok(None);
        };
        let corners =
            get(&self.root.accessors, primitive.indices.unwrap_or(*positions), "accessor")?;
        let count = match primitive.mode {
            Valid(Mode::Triangles) => corners.count.0 / 3,
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.count.0.saturating_sub(2),
            _ => 0,
        };
        Ok((count > 0).then_some(count))
    }

    /// Where each copy of a node's mesh goes: one, or those of `EXT_mesh_gpu_instancing`.
    pub fn instances(&mut self, node: &Node) -> Result<Vec<DAffine3>, Error> {
        let extension =
            node.extensions.as_ref().and_then(|e| e.others.get("EXT_mesh_gpu_instancing"));
        let Some(extension) = extension else { return Ok(vec![DAffine3::IDENTITY]) };
        let mut read = |name: &str, width: usize| match extension["attributes"][name].as_u64() {
            Some(index) => self.elements(Index::new(index as u32), width),
            None => Ok(Rc::default()),
        };
        let (scales, turns, places) =
            (read("SCALE", 3)?, read("ROTATION", 4)?, read("TRANSLATION", 3)?);
        let (scales, turns, places) =
            (scales.as_chunks().0, turns.as_chunks().0, places.as_chunks().0);
        let count = scales.len().max(turns.len()).max(places.len());
        limits::check(count as u64, limits::PIECES, "instances")?;
        let instance = |i: usize| {
            transform(
                scales.get(i).map_or(DVec3::ONE, |v| DVec3::from_array(*v)),
                turns.get(i).map_or(DQuat::IDENTITY, |q| DQuat::from_array(*q)),
                places.get(i).map_or(DVec3::ZERO, |v| DVec3::from_array(*v)),
            )
        };
        Ok((0..count).map(instance).collect())
    }

    /// An accessor's numbers, `width` to an element.
    pub fn elements(&mut self, index: Index<Accessor>, width: usize) -> Result<Rc<[f64]>, Error> {
        if let Some(numbers) = self.decoded.get(&(index.value(), width)) {
            return Ok(numbers.clone());
        }
        let accessor = get(&self.root.accessors, index, "accessor")?;
        let unfit = || damaged(format!("accessor {index} does not fit its use"));
        let (Valid(component), Valid(form)) = (accessor.component_type, accessor.type_) else {
            return Err(unfit());
        };
        if form.multiplicity() != width
            || (accessor.buffer_view.is_none() && accessor.sparse.is_none())
        {
            return Err(unfit());
        }
        self.numbers = self.numbers.saturating_add(accessor.count.0.saturating_mul(width as u64));
        limits::check(self.numbers, 12 * limits::TRIANGLES, "coordinates and indices")?;
        let layout = Layout { component: component.0, normalized: accessor.normalized, width };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.decode(
                view,
                accessor.byte_offset.map_or(0, |o| o.0),
                accessor.count.0,
                layout,
            )?,
            None => vec![0.0; accessor.count.0 as usize * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(component) = sparse.indices.component_type else { return Err(unfit()) };
            let of_indices = Layout { component: component.0, normalized: false, width: 1 };
            let (count, indices, values) =
                (sparse.count.0.min(accessor.count.0), &sparse.indices, &sparse.values);
            let indices =
                self.decode(indices.buffer_view, indices.byte_offset.0, count, of_indices)?;
            let values = self.decode(values.buffer_view, values.byte_offset.0, count, layout)?;
            for (index, value) in indices.iter().zip(values.chunks(width)) {
                numbers
                    .chunks_mut(width)
                    .nth(*index as usize)
                    .ok_or_else(unfit)?
                    .copy_from_slice(value);
            }
        }
        let numbers: Rc<[f64]> = numbers.into();
        self.decoded.insert((index.value(), width), numbers.clone());
        Ok(numbers)
    }

    fn decode(
        &mut self,
        view: Index<View>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Result<Vec<f64>, Error> {
        let short = || damaged(format!("buffer view {view} is shorter than what is read from it"));
        let view = get(&self.root.buffer_views, view, "buffer view")?;
        let skip =
            |bytes: &'_ [u8], count: u64| usize::try_from(count).ok().filter(|n| *n <= bytes.len());
        let bytes = self.buffer(view.buffer)?;
        let bytes = &bytes[skip(bytes, view.byte_offset.map_or(0, |o| o.0)).ok_or_else(short)?..];
        let bytes = &bytes[..skip(bytes, view.byte_length.0).ok_or_else(short)?];
        let bytes = &bytes[skip(bytes, offset).ok_or_else(short)?..];
        let size = layout.component.size() * layout.width;
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        if count > 0 && (bytes.len() < size || ((bytes.len() - size) / stride) as u64 + 1 < count) {
            return Err(short());
        }
        let mut numbers = Vec::with_capacity(count as usize * layout.width);
        for element in bytes.chunks(stride).take(count as usize) {
            numbers
                .extend(element[..size].chunks(layout.component.size()).map(|b| layout.number(b)));
        }
        Ok(numbers)
    }

    fn buffer(&mut self, index: Index<::gltf::json::Buffer>) -> Result<&[u8], Error> {
        if !self.loaded.contains_key(&index.value()) {
            let bytes = match &get(&self.root.buffers, index, "buffer")?.uri {
                None => {
                    self.chunk.ok_or_else(|| damaged(format!("buffer {index} has no data")))?.into()
                }
                Some(uri) => self.fetch(uri)?.into(),
            };
            self.loaded.insert(index.value(), bytes);
        }
        Ok(&self.loaded[&index.value()])
    }

    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, Error> {
        if let Some(data) = uri.strip_prefix("data:") {
            let encoded = data.split_once(";base64,").map_or("!", |(_, encoded)| encoded);
            let bytes = base64::engine::general_purpose::STANDARD.decode(encoded.trim());
            return bytes.map_err(|_| damaged("an embedded buffer is not base64"));
        }
        if uri.contains("://") {
            return Err(Error::new(
                "a buffer is given by URL",
                "save it beside the file, or use .glb",
            ));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let bytes =
            self.import.files.read(beside(self.import.path, &name), limits::BUFFER_BYTES)?;
        self.bytes += bytes.len() as u64;
        limits::check(self.bytes, limits::BUFFER_BYTES, "bytes in all buffers")?;
        Ok(bytes)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    /// Whether whole numbers stand for fractions of their greatest value.
    normalized: bool,
    width: usize,
}

impl Layout {
    fn number(self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u32::from(*byte));
        let (value, greatest) = match self.component {
            ComponentType::F32 => return f32::from_bits(bits).into(),
            ComponentType::U32 => return bits.into(),
            ComponentType::U16 => (f64::from(bits), 65535.0),
            ComponentType::U8 => (f64::from(bits), 255.0),
            ComponentType::I16 => (f64::from(bits as i16), 32767.0),
            ComponentType::I8 => (f64::from(bits as i8), 127.0),
        };
        if self.normalized { dashkit::math::max(value / greatest, -1.0) } else { value }
    }
}
