//! A first pass over a Tiled file. The `tiled` crate trusts the sizes that a file states, inflates
//! without bound and gives no lines, so this pass applies the limits and keeps the tile data back.

use std::collections::BTreeMap;
use std::ops::Range;

use dashkit::Error;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use crate::level::import::request::damaged;
use crate::level::limits;
use crate::level::lines::Lines;

#[derive(Default)]
pub struct Screened {
    /// The document for the `tiled` crate to read.
    pub xml: Vec<u8>,
    /// Each tile layer's data, in the document's order.
    pub layers: Vec<LayerData>,
    /// The first id of each tileset.
    pub first_ids: Vec<u32>,
    /// The line of each of the map's objects, by its id.
    pub object_lines: BTreeMap<u32, usize>,
}

#[derive(Default)]
pub struct LayerData {
    pub line: usize,
    pub encoding: String,
    pub compression: String,
    pub chunks: Vec<Chunk>,
}

/// A rectangle of tiles. A finite layer has one.
pub struct Chunk {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    /// Where its content is in the file.
    pub content: Range<usize>,
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(String::from_utf8_lossy(&value).trim().into())
}

fn number<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Result<T, Error> {
    let value = attribute(tag, name).and_then(|text| text.parse().ok());
    value.ok_or_else(|| damaged(format!("`{name}` is missing, or is not a whole number in range")))
}

pub fn screen(text: &str) -> Result<Screened, Error> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut pass = Pass {
        reader,
        lines: Lines::new(text),
        open: Vec::new(),
        size: [0; 2],
        done: Screened::default(),
    };
    let result = pass.run();
    result.map_err(|error| error.at_line(pass.line()))?;
    Ok(pass.done)
}

struct Pass<'a> {
    reader: Reader<&'a [u8]>,
    lines: Lines<'a>,
    /// The elements that have started and not ended.
    open: Vec<BytesStart<'a>>,
    /// The size of the tile layer being read.
    size: [u32; 2],
    done: Screened,
}

impl<'a> Pass<'a> {
    fn line(&self) -> usize {
        self.lines.at(self.reader.buffer_position().saturating_sub(1))
    }

    fn next(&mut self) -> Result<Event<'a>, Error> {
        self.reader.read_event().map_err(|error| damaged(error.to_string()))
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<Range<usize>, Error> {
        self.reader.read_to_end(tag.name()).map_err(|error| damaged(error.to_string()))
    }

    fn run(&mut self) -> Result<(), Error> {
        let (mut writer, mut elements) = (Writer::new(Vec::new()), 0);
        loop {
            let event = match self.next()? {
                Event::Start(tag) => {
                    elements += 1;
                    limits::check(elements, limits::ELEMENTS, "elements")?;
                    // The map, a layer, an object and its properties lie outside and inside groups.
                    limits::check(
                        (self.open.len() as u64).saturating_sub(4),
                        limits::NESTING,
                        "groups within groups",
                    )?;
                    let Some(kept) = self.start(&tag)? else { continue };
                    // The crate takes a reference's end tag for its parent's, and stops there.
                    if tag.name().as_ref() == b"tileset" && attribute(&tag, "source").is_some() {
                        self.skip(&tag)?;
                        Event::Empty(kept)
                    } else {
                        self.open.push(tag);
                        Event::Start(kept)
                    }
                }
                Event::Eof if self.open.is_empty() => break,
                Event::Eof => return Err(damaged("the file is cut short")),
                event @ Event::End(_) => {
                    self.open.pop();
                    event
                }
                Event::Text(text) if text.trim_ascii().is_empty() => continue,
                event @ (Event::Text(_) | Event::CData(_)) => event,
                _ => continue,
            };
            writer.write_event(event).map_err(|error| damaged(error.to_string()))?;
        }
        self.done.xml = writer.into_inner();
        Ok(())
    }

    /// The tag to pass on, unless the whole element is kept back.
    fn start(&mut self, tag: &BytesStart<'a>) -> Result<Option<BytesStart<'a>>, Error> {
        let parent = self.open.last().map(|tag| tag.name().into_inner()).unwrap_or_default();
        let among_layers =
            self.open.iter().all(|tag| matches!(tag.name().as_ref(), b"map" | b"group"));
        match (parent, tag.name().as_ref()) {
            (b"layer", b"data") => return self.data(tag).map(|()| None),
            (_, b"wangsets" | b"animation") => return self.skip(tag).map(|_| None),
            // Tiled writes an unset colour, and a missing image, in forms that the crate refuses.
            (_, b"property") => {
                let kind = attribute(tag, "type").unwrap_or_default();
                if !matches!(&*kind, "" | "string" | "bool" | "int" | "float") {
                    return self.skip(tag).map(|_| None);
                }
                return Ok(Some(with(tag, &[("type", "string")])));
            }
            (_, b"image")
                if ["source", "width", "height"].iter().any(|a| attribute(tag, a).is_none()) =>
            {
                return self.skip(tag).map(|_| None);
            }
            (_, b"layer") if among_layers => {
                self.size = [number(tag, "width")?, number(tag, "height")?];
                self.done.layers.push(LayerData { line: self.line(), ..LayerData::default() });
            }
            (_, b"tileset") => {
                if parent == b"map" {
                    self.done.first_ids.push(number(tag, "firstgid")?);
                }
                // A count would have the crate make a record of each tile, with data or without.
                return Ok(Some(with(tag, &[("tilecount", "0"), ("columns", "1")])));
            }
            (_, b"polygon" | b"polyline") => {
                let points = attribute(tag, "points").unwrap_or_default();
                let points: Vec<&str> =
                    points.split_whitespace().take(limits::CORNERS as usize + 1).collect();
                limits::check(points.len() as u64, limits::CORNERS, "corners in one shape")?;
                return Ok(Some(with(tag, &[("points", &points.join(" "))])));
            }
            (_, b"object") if !self.open.iter().any(|tag| tag.name().as_ref() == b"tile") => {
                self.done.object_lines.insert(number(tag, "id").unwrap_or(0), self.line());
                limits::check(self.done.object_lines.len() as u64, limits::PIECES, "objects")?;
            }
            _ => {}
        }
        Ok(Some(tag.clone()))
    }

    fn data(&mut self, tag: &BytesStart) -> Result<(), Error> {
        let infinite =
            self.open.first().and_then(|map| attribute(map, "infinite")).is_some_and(|v| v == "1");
        let mut chunks = Vec::new();
        if !infinite {
            chunks.push(Chunk { corner: [0; 2], size: self.size, content: self.skip(tag)? });
        }
        while infinite
            && let event = self.next()?
            && !matches!(event, Event::End(_) | Event::Eof)
        {
            if let Event::Start(chunk) = event {
                let corner = [number(&chunk, "x")?, number(&chunk, "y")?];
                let size = [number(&chunk, "width")?, number(&chunk, "height")?];
                chunks.push(Chunk { corner, size, content: self.skip(&chunk)? });
            }
        }
        if let Some(layer) = self.done.layers.last_mut() {
            layer.encoding = attribute(tag, "encoding").unwrap_or_default().to_lowercase();
            layer.compression = attribute(tag, "compression").unwrap_or_default().to_lowercase();
            layer.chunks = chunks;
        }
        Ok(())
    }
}

/// `tag` with these attributes in place of any that it has of the same names.
fn with(tag: &BytesStart, attributes: &[(&str, &str)]) -> BytesStart<'static> {
    let is_kept = |key: &[u8]| attributes.iter().all(|(name, _)| name.as_bytes() != key);
    let mut changed = BytesStart::new(String::from_utf8_lossy(tag.name().as_ref()).into_owned());
    let mut all = tag.attributes();
    changed.extend_attributes(
        all.with_checks(false).map_while(Result::ok).filter(|a| is_kept(a.key.as_ref())),
    );
    changed.with_attributes(attributes.iter().copied())
}
