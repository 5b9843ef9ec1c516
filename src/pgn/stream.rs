//! Cuts a file of any size into chunks of whole games, which can then be read side by side.

use std::{
    io::{self, Read},
    mem,
};

use memchr::{memrchr_iter, memrchr2};

use super::{
    MAX_GAME_BYTES, Problem, Records,
    encoding::Encoding,
    tag,
    token::{ends_with_result, line_breaks, next_game},
};

const BLOCK_BYTES: usize = 64 << 10;

pub struct Chunk {
    text: String,
    line: u64,
}

impl Chunk {
    pub fn records(&self) -> Records<'_> {
        Records::from_line(&self.text, self.line)
    }
}

/// After an error there is nothing more, and the game that it cut short is left out.
pub struct Chunks<R> {
    /// `None` once it has ended.
    source: Option<R>,
    error: Option<io::Error>,
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    pending: String,
    /// The line on which `pending` begins.
    line: u64,
    /// The rest of a game that was too large is being passed over.
    skipping: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(source),
            error: None,
            encoding: None,
            undecoded: Vec::new(),
            pending: String::new(),
            line: 1,
            skipping: false,
        }
    }

    /// Doubling what is pending keeps the search for a cut linear.
    fn fill(&mut self) {
        let Some(source) = &mut self.source else { return };
        let wanted = self.pending.len().max(BLOCK_BYTES);
        self.undecoded.reserve(wanted);
        match source.take(wanted as u64).read_to_end(&mut self.undecoded) {
            Ok(read) if read == wanted => {}
            Ok(_) => self.source = None,
            Err(error) => (self.source, self.error) = (None, Some(error)),
        }
        let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(&self.undecoded));
        encoding.decode(&mut self.undecoded, &mut self.pending, self.source.is_none());
    }

    fn take(&mut self, length: usize) -> Chunk {
        let rest = self.pending.split_off(length);
        let chunk = Chunk { text: mem::replace(&mut self.pending, rest), line: self.line };
        self.line += line_breaks(&chunk.text);
        chunk
    }

    fn skip(&mut self) {
        let next = next_game(&self.pending);
        self.skipping = next.is_none();
        // The next game's first line may have only begun.
        let kept = if self.source.is_some() { 1024 } else { 0 };
        let passed = self.pending.floor_char_boundary(self.pending.len().saturating_sub(kept));
        let splits_crlf = self.pending[..passed].ends_with('\r') && kept > 0;
        self.take(next.unwrap_or(passed - usize::from(splits_crlf)));
    }

    /// How much of what is pending is sure to be whole games.
    fn whole_games(&mut self) -> usize {
        let text = &self.pending;
        if self.error.is_some() {
            return Records::new(text).last().map_or(0, |cut_short| cut_short.offset);
        }
        if self.source.is_none() {
            return text.len();
        }
        // Whether an open comment is ever closed depends on what is yet to come.
        let open = memrchr2(b'{', b'}', text.as_bytes()).filter(|&at| text[at..].starts_with('{'));
        let settled = &text[..open.unwrap_or(text.len())];
        let cut = plain_boundary(settled).unwrap_or_else(|| start_of_last_but_one(settled));
        if cut > 0 || text.len() <= MAX_GAME_BYTES {
            return cut;
        }
        match Records::new(text).last() {
            Some(last) if last.offset > 0 => last.offset,
            last => {
                let fault = last.and_then(|last| last.fault);
                self.skipping = fault.is_some_and(|fault| fault.problem == Problem::TooLarge);
                text.len()
            }
        }
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.source.is_some() {
            self.fill();
            if self.skipping {
                self.skip();
            }
            if !self.skipping
                && let length @ 1.. = self.whole_games()
            {
                return Some(Ok(self.take(length)));
            }
        }
        self.error.take().map(Err)
    }
}

/// The last tag that stands below a result, unless it may be inside a comment. Finding
/// it takes no tokens, so one thread can feed many.
fn plain_boundary(text: &str) -> Option<usize> {
    let start = memrchr_iter(b'[', text.as_bytes())
        .find(|&at| ends_with_result(&text[..at]) && tag::opening(&text[at..]).is_some())?;
    let before = text[..start].trim_end();
    let line = &before[memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1)..];
    let in_braces =
        memrchr2(b'{', b'}', before.as_bytes()).is_some_and(|at| before[at..].starts_with('{'));
    let in_other_text = line.contains([';', '"']) || line.trim_start().starts_with('%');
    let starts_line = text[before.len()..start].contains(['\n', '\r']);
    (starts_line && !in_braces && !in_other_text).then_some(start)
}

/// What looks like the start of the last game may be a token that is cut short.
fn start_of_last_but_one(text: &str) -> usize {
    Records::new(text).fold((0, 0), |(_, last), record| (last, record.offset)).0
}
