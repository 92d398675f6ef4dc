//! A tile layer's ids, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use dashkit::Error;
use glam::I64Vec2;
use quick_xml::events::Event;

use super::screen::{Chunk, LayerData, attribute};
use crate::level::import::request::damaged;
use crate::level::limits;

/// The largest zstd window that is accepted, in bytes. The format asks decoders for 8 MB.
const ZSTD_WINDOW: u64 = 4 * limits::GRID_CELLS;

impl LayerData {
    /// The top left tile of the rectangle that holds every chunk, and its size.
    pub fn extent(&self) -> (I64Vec2, I64Vec2) {
        let corner = |chunk: &Chunk| I64Vec2::from(chunk.corner.map(i64::from));
        let far = |chunk: &Chunk| corner(chunk) + I64Vec2::from(chunk.size.map(i64::from));
        let min = self.chunks.iter().map(corner).reduce(I64Vec2::min).unwrap_or_default();
        (min, self.chunks.iter().map(far).fold(min, I64Vec2::max) - min)
    }

    /// The ids in [`LayerData::extent`], which must be within the limits. `text` is the file's.
    pub fn ids(&self, text: &str) -> Result<Vec<u32>, Error> {
        if let [chunk] = self.chunks.as_slice() {
            return self.decode(chunk, text);
        }
        let (corner, size) = self.extent();
        let area = |chunk: &Chunk| u64::from(chunk.size[0]) * u64::from(chunk.size[1]);
        if self.chunks.iter().map(area).sum::<u64>() > size.element_product() as u64 {
            return Err(damaged("the layer's chunks overlap"));
        }
        let mut ids = vec![0; size.element_product() as usize];
        for chunk in self.chunks.iter().filter(|chunk| area(chunk) > 0) {
            let at = I64Vec2::from(chunk.corner.map(i64::from)) - corner;
            let rows = ids.chunks_mut(size.x as usize).skip(at.y as usize);
            for (row, part) in rows.zip(self.decode(chunk, text)?.chunks(chunk.size[0] as usize)) {
                row[at.x as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(ids)
    }

    fn decode(&self, chunk: &Chunk, text: &str) -> Result<Vec<u32>, Error> {
        let count = chunk.size[0] as usize * chunk.size[1] as usize;
        let content = text.get(chunk.content.clone()).unwrap_or("").trim();
        let content = content.trim_start_matches("<![CDATA[").trim_end_matches("]]>");
        let ids = match self.encoding.as_str() {
            "csv" => {
                let fields =
                    content.split(',').map(str::trim_ascii).filter(|field| !field.is_empty());
                fields.take(count + 1).map(|field| field.parse().ok()).collect()
            }
            "base64" => self.unpack(content, count)?,
            "" => elements(content, count),
            other => return Err(damaged(format!("the encoding `{other}` is not known"))),
        };
        let ids = ids.filter(|ids: &Vec<u32>| ids.len() == count);
        ids.ok_or_else(|| damaged(format!("the layer's data is not {count} tile ids")))
    }

    fn unpack(&self, content: &str, count: usize) -> Result<Option<Vec<u32>>, Error> {
        let encoded: String = content.split_ascii_whitespace().collect();
        let Ok(packed) = base64::engine::general_purpose::STANDARD.decode(encoded) else {
            return Ok(None);
        };
        let packed = packed.as_slice();
        let source: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => match ruzstd::decoding::StreamingDecoder::new_with_max_window_size(
                packed,
                ZSTD_WINDOW,
            ) {
                Ok(decoder) => Box::new(decoder),
                Err(_) => return Ok(None),
            },
            other => return Err(damaged(format!("the compression `{other}` is not known"))),
        };
        let mut bytes = Vec::new();
        let read = source.take(4 * count as u64 + 4).read_to_end(&mut bytes);
        Ok(read
            .ok()
            .map(|_| bytes.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)).collect()))
    }
}

/// The oldest encoding: a `<tile gid="..."/>` for each cell.
fn elements(content: &str, count: usize) -> Option<Vec<u32>> {
    let (mut reader, mut ids) = (quick_xml::Reader::from_str(content), Vec::new());
    while ids.len() <= count {
        match reader.read_event().ok()? {
            Event::Start(tile) | Event::Empty(tile) => {
                ids.push(attribute(&tile, "gid").map_or(Ok(0), |id| id.parse()).ok()?);
            }
            Event::Eof => break,
            _ => {}
        }
    }
    Some(ids)
}
