//! Cuts a file of any size into chunks of whole games, which can then be read side by side.

use std::{
    io::{self, Read},
    mem,
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memrchr_iter, memrchr2};

use super::{
    lost::LOST,
    tag,
    token::{ends_with_result, is_blank, line_breaks, next_game, starts_line},
};
use crate::pgn::{MAX_GAME_BYTES, Problem, Record, Records};

const BLOCK_BYTES: usize = 64 << 10;
/// With this much pending, a cut may fall before any game, and not only one that opens plainly.
const CROWDED_BYTES: usize = 4 * BLOCK_BYTES;

pub struct Chunk {
    text: String,
    line: u64,
    game_follows: bool,
}

impl Chunk {
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Whether it shows signs of another encoding than it was read in.
    pub fn has_misfits(&self) -> bool {
        self.text.contains('\0') || (!self.text.is_ascii() && self.text.contains(LOST))
    }

    pub fn records(&self) -> Records<'_> {
        Records::of_part(&self.text, self.line, self.game_follows)
    }
}

/// Where a chunk ends.
#[derive(Clone, Copy, Default)]
struct Cut {
    offset: usize,
    /// A game opens plainly there, so prose at the chunk's end is its title.
    game_follows: bool,
}

impl Cut {
    fn at(offset: usize) -> Self {
        Self { offset, game_follows: false }
    }

    fn before(record: &Record<'_>) -> Self {
        Self { offset: record.offset, game_follows: record.opens_plainly }
    }
}

/// After an error there is nothing more, and a last game with no result is left out.
pub struct Chunks<R> {
    /// `None` once it has ended.
    source: Option<DecodeReaderBytes<R, Vec<u8>>>,
    block_bytes: usize,
    error: Option<io::Error>,
    /// UTF-8 from the decoder. Between blocks it holds a character that is cut short.
    block: Vec<u8>,
    pending: String,
    /// The line on which `pending` begins.
    line: u64,
    /// The rest of a game that was too large is being passed over.
    skipping: bool,
}

impl<R: Read> Chunks<R> {
    /// The text is read by its byte order mark, else in `encoding`, else as UTF-8.
    pub fn new(source: R, encoding: Option<&'static Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self {
            source: Some(
                decoder.encoding(encoding.or(Some(UTF_8))).bom_override(true).build(source),
            ),
            block_bytes: BLOCK_BYTES,
            error: None,
            block: Vec::new(),
            pending: String::new(),
            line: 1,
            skipping: false,
        }
    }

    /// Doubling what is pending keeps the search for a cut linear.
    fn fill(&mut self) {
        let Some(source) = &mut self.source else { return };
        let wanted = self.pending.len().clamp(self.block_bytes, MAX_GAME_BYTES);
        self.block.reserve(wanted);
        match source.take(wanted as u64).read_to_end(&mut self.block) {
            Ok(read) if read == wanted => {}
            Ok(_) => self.source = None,
            Err(error) => (self.source, self.error) = (None, Some(error)),
        }
        let whole = Encoding::utf8_valid_up_to(&self.block);
        self.pending += str::from_utf8(&self.block[..whole]).unwrap_or_default();
        self.block.drain(..whole);
    }

    fn take(&mut self, Cut { offset, game_follows }: Cut) -> Chunk {
        let mut rest = self.pending.split_off(offset);
        // A comma means nothing, but keeps what follows it from seeming to begin a line.
        if !self.skipping && !rest.is_empty() && !starts_line(&self.pending, offset) {
            rest.insert(0, ',');
        }
        let chunk =
            Chunk { text: mem::replace(&mut self.pending, rest), line: self.line, game_follows };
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
        self.take(Cut::at(next.unwrap_or(passed - usize::from(splits_crlf))));
    }

    /// How much of what is pending is sure to be whole games.
    fn whole_games(&mut self) -> Cut {
        let text = &self.pending;
        if self.error.is_some() {
            let is_whole = |last: &Record<'_>| last.fault.is_none() && ends_with_result(text);
            let cut_short = Records::new(text).last().filter(|last| !is_whole(last));
            return cut_short.as_ref().map_or(Cut::at(text.len()), Cut::before);
        }
        if self.source.is_none() {
            return Cut::at(text.len());
        }
        // Whether an open comment is ever closed depends on what is yet to come.
        let settled = &text[..last_open(text, b'{', b'}').unwrap_or(text.len())];
        let cut = plain_boundary(settled).unwrap_or_else(|| start_of_last_but_one(settled));
        if cut.offset > 1 || text.len() <= MAX_GAME_BYTES {
            return cut;
        }
        match Records::new(text).last() {
            Some(last) if last.offset > 1 => Cut::before(&last),
            last => {
                let fault = last.and_then(|last| last.fault);
                self.skipping = fault.is_some_and(|fault| fault.problem == Problem::TooLarge);
                Cut::at(text.len())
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
                && let cut @ Cut { offset: 1.., .. } = self.whole_games()
            {
                return Some(Ok(self.take(cut)));
            }
        }
        self.error.take().map(Err)
    }
}

/// The last tag that stands below a result, unless it may be inside a comment or a tag.
/// Finding it takes no tokens, so one thread can feed many.
fn plain_boundary(text: &str) -> Option<Cut> {
    let start = memrchr_iter(b'[', text.as_bytes())
        .find(|&at| ends_with_result(&text[..at]) && tag::opening(&text[at..]).is_some())?;
    let before = text[..start].trim_end();
    let line = &before[memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1)..];
    let in_other_text = last_open(before, b'{', b'}').is_some()
        || last_open(line, b'[', b']').is_some()
        || line.contains([';', '"'])
        || line.trim_start_matches(is_blank).starts_with('%');
    let starts_line = text[before.len()..start].contains(['\n', '\r']);
    (starts_line && !in_other_text).then_some(Cut { offset: start, game_follows: true })
}

/// The last of these brackets, if it is an opening one.
fn last_open(text: &str, open: u8, close: u8) -> Option<usize> {
    memrchr2(open, close, text.as_bytes()).filter(|&at| text.as_bytes()[at] == open)
}

/// What looks like the start of the last game may be a token that is cut short.
fn start_of_last_but_one(text: &str) -> Cut {
    let cuts = Records::new(text).map(|record| Cut::before(&record));
    let cuts = cuts.filter(|cut| cut.game_follows || text.len() >= CROWDED_BYTES);
    cuts.fold(Default::default(), |(_, last), cut| (last, cut)).0
}

#[cfg(test)]
mod tests;
