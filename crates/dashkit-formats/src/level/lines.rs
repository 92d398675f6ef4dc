//! Line numbers for places in a text.

pub(super) struct Lines {
    /// The offset of each line end.
    ends: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        Self { ends: text.match_indices('\n').map(|(at, _)| at as u32).collect() }
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn at(&self, offset: usize) -> usize {
        self.ends.partition_point(|end| (*end as usize) < offset) + 1
    }
}
