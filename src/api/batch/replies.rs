//! The encoded replies of a batch, kept within the limits on a reply.

use prost::{Message, encoding};

use super::MAX_CALLS;
use crate::api::{
    Error, Format, MAX_JSON_REPLY_BYTES, MAX_REPLY_BYTES,
    proto::{Game, Reply, reply::Response},
};

/// For the framing of each reply, or for a `ReplyTooLarge` error in its place.
const MARGIN: usize = MAX_CALLS * 256;

pub struct Replies {
    format: Format,
    encoded: Vec<Vec<u8>>,
    game: Option<Vec<u8>>,
    /// As protobuf, with the replies that did not fit, so that nothing fits after those.
    size: usize,
    /// The same in `format`.
    written: usize,
    held: usize,
}

impl Replies {
    pub fn new(format: Format) -> Self {
        Self { format, encoded: Vec::new(), game: None, size: 0, written: 0, held: 0 }
    }

    pub fn len(&self) -> usize {
        self.encoded.len()
    }

    pub fn held(&self) -> usize {
        self.held
    }

    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// Sets aside room for a game of at most `size` bytes as protobuf.
    pub fn reserve(&mut self, size: usize) {
        self.size += size;
        self.written += size * (MAX_JSON_REPLY_BYTES / MAX_REPLY_BYTES);
    }

    pub fn require_room(&self) -> Result<(), Error> {
        let fits =
            self.size + MARGIN <= MAX_REPLY_BYTES && self.written + MARGIN <= MAX_JSON_REPLY_BYTES;
        if fits { Ok(()) } else { Err(Error::ReplyTooLarge) }
    }

    /// `size` is that of the reply as protobuf.
    pub fn push(&mut self, reply: Vec<u8>, size: usize) -> Result<(), Error> {
        self.size += size;
        self.written += reply.len();
        self.require_room()?;
        self.keep(reply);
        Ok(())
    }

    pub fn push_error(&mut self, error: &Error) -> Result<(), Error> {
        let reply = |error: &Error| Reply { response: Some(Response::Error(error.into())) };
        let given = reply(error);
        if self.push(self.format.write(&given)?, given.encoded_len()).is_err() {
            self.keep(self.format.write(&reply(&Error::ReplyTooLarge))?);
        }
        Ok(())
    }

    pub fn set_game(&mut self, game: &Game) -> Result<(), Error> {
        self.held += self.game.insert(self.format.write(game)?).capacity();
        Ok(())
    }

    fn keep(&mut self, mut reply: Vec<u8>) {
        reply.shrink_to_fit();
        self.held += reply.capacity();
        self.encoded.push(reply);
    }

    pub fn into_response(self) -> Vec<u8> {
        if self.format == Format::Protobuf {
            let mut response = Vec::with_capacity(self.held + 8 * (self.len() + 1));
            encoding::bytes::encode_repeated(1, &self.encoded, &mut response);
            self.game.iter().for_each(|game| encoding::bytes::encode(2, game, &mut response));
            return response;
        }
        let mut parts = vec![&br#"{"replies":["#[..]];
        parts.extend(self.encoded.iter().flat_map(|reply| [b",", &reply[..]]).skip(1));
        parts.push(b"]");
        parts.extend(self.game.iter().flat_map(|game| [br#","game":"#, &game[..]]));
        parts.push(b"}");
        parts.concat()
    }
}
