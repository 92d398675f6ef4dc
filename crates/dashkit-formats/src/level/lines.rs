//! Line numbers for places in a text.

const BLOCK: usize = 256;

pub(super) struct Lines<'a> {
    text: &'a [u8],
    /// The line on which each block of bytes starts.
    starts: Vec<u32>,
}

fn line_ends(bytes: &[u8]) -> u32 {
    bytes.iter().map(|byte| u32::from(*byte == b'\n')).sum()
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut starts = vec![1];
        for block in text.as_bytes().chunks(BLOCK) {
            starts.push(starts[starts.len() - 1] + line_ends(block));
        }
        Self { text: text.as_bytes(), starts }
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn at(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / BLOCK;
        (self.starts[block] + line_ends(&self.text[block * BLOCK..offset])) as usize
    }
}
