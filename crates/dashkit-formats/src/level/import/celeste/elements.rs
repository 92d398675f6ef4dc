//! The tree of elements in a Celeste map file.

use std::borrow::Cow;

use dashkit::Error;

use crate::level::import::request::damaged;
use crate::level::limits;

pub struct Element<'a> {
    pub name: &'a str,
    attributes: Box<[(&'a str, Value<'a>)]>,
    pub children: Box<[Element<'a>]>,
}

enum Value<'a> {
    /// Writers choose among the types of number freely. A flag is 0 or 1.
    Number(f32),
    Text(&'a str),
    /// Pairs of a count and a character.
    Runs(&'a [u8]),
}

impl<'a> Element<'a> {
    pub fn root(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut reader = Reader { bytes, at: 0, table: Vec::new(), items: 0 };
        if reader.string().ok() != Some("CELESTE MAP") {
            let remedy = "a .bin level is a Celeste map; for a glTF buffer, name its .gltf file";
            return Err(Error::new("this is not a Celeste map", remedy));
        }
        reader.string()?;
        reader.table = (0..reader.short()?).map(|_| reader.string()).collect::<Result<_, _>>()?;
        reader.element(0)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The children of the child `name`.
    pub fn within(&self, name: &str) -> &[Self] {
        self.child(name).map_or(&[], |child| &child.children)
    }

    fn value(&self, key: &str) -> Option<&Value<'a>> {
        self.attributes.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        match self.value(key)? {
            Value::Number(number) => Some(*number),
            Value::Text(text) if text.eq_ignore_ascii_case("true") => Some(1.0),
            Value::Text(text) if text.eq_ignore_ascii_case("false") => Some(0.0),
            Value::Text(text) => text.trim().parse().ok(),
            Value::Runs(_) => None,
        }
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key).is_some_and(|number| number != 0.0)
    }

    pub fn text(&self, key: &str) -> Cow<'a, str> {
        match self.value(key) {
            Some(Value::Text(text)) => (*text).into(),
            Some(Value::Number(number)) => number.to_string().into(),
            Some(Value::Runs(pairs)) => {
                let run = |[count, letter]: &[u8; 2]| {
                    std::iter::repeat_n(char::from(*letter), (*count).into())
                };
                pairs.as_chunks().0.iter().flat_map(run).collect::<String>().into()
            }
            None => "".into(),
        }
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    table: Vec<&'a str>,
    items: u64,
}

impl<'a> Reader<'a> {
    fn fault(&self, problem: &str) -> Error {
        damaged(format!("{problem} at byte {}", self.at))
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let taken =
            self.bytes[self.at..].get(..count).ok_or_else(|| self.fault("the map is cut short"))?;
        self.at += count;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    fn short(&mut self) -> Result<usize, Error> {
        self.array().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn string(&mut self) -> Result<&'a str, Error> {
        let mut length = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            length |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return str::from_utf8(self.take(length)?)
                    .map_err(|_| self.fault("text is not UTF-8"));
            }
        }
        Err(self.fault("text is too long"))
    }

    fn listed(&mut self) -> Result<&'a str, Error> {
        let index = self.short()?;
        self.table.get(index).copied().ok_or_else(|| self.fault("a name is not in the table"))
    }

    fn attribute(&mut self) -> Result<(&'a str, Value<'a>), Error> {
        let key = self.listed()?;
        let value = match self.byte()? {
            0 | 1 => Value::Number(self.byte()?.into()),
            2 => Value::Number(i16::from_le_bytes(self.array()?).into()),
            3 => Value::Number(i32::from_le_bytes(self.array()?) as f32),
            4 => Value::Number(f32::from_le_bytes(self.array()?)),
            5 => Value::Text(self.listed()?),
            6 => Value::Text(self.string()?),
            7 => Value::Runs(self.short().and_then(|length| self.take(length))?),
            _ => return Err(self.fault("a value is of no known type")),
        };
        Ok((key, value))
    }

    fn element(&mut self, depth: u64) -> Result<Element<'a>, Error> {
        limits::check(depth, limits::NESTING, "elements within elements")?;
        let (name, count) = (self.listed()?, self.byte()?);
        self.items += 1 + u64::from(count);
        limits::check(self.items, limits::ELEMENTS, "elements and attributes")?;
        let attributes = (0..count).map(|_| self.attribute()).collect::<Result<_, _>>()?;
        let children =
            (0..self.short()?).map(|_| self.element(depth + 1)).collect::<Result<_, _>>()?;
        Ok(Element { name, attributes, children })
    }
}
