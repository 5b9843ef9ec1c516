//! Requests from bytes and responses to bytes, as protobuf or as JSON.

use prost::{Message, encoding::decode_varint};
use serde::{Deserialize, Serialize};

use super::{
    Error, guard, json,
    revision::LATEST,
    shape::{Kind, Shape, Shaped},
};

/// How a request and its response are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// As over gRPC.
    Protobuf,
    /// The proto3 mapping, as over REST.
    Json,
}

/// Most replies fit, so that they are written with no copy.
const FIRST_BUFFER_BYTES: usize = 4 << 10;

impl Format {
    pub(crate) fn read<M: Shaped>(self, bytes: &[u8]) -> Result<M, Error> {
        let read = match self {
            Self::Protobuf => guard::check(M::shape(), bytes).and_then(|()| Ok(M::decode(bytes)?)),
            Self::Json => json::read(bytes),
        };
        read.map_err(|error| self.later_revision(M::shape(), bytes).unwrap_or(error))
    }

    pub(crate) fn write(self, response: &(impl Message + Serialize)) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::with_capacity(FIRST_BUFFER_BYTES);
        match self {
            // `Message::encode` would first measure it once more.
            Self::Protobuf => response.encode_raw(&mut bytes),
            Self::Json => {
                serde_json::to_writer(&mut bytes, response).map_err(|_| Error::Internal)?
            }
        }
        Ok(bytes)
    }

    /// A game from a later release may hold what is refused here, but that is not the news.
    fn later_revision(self, shape: &Shape, request: &[u8]) -> Option<Error> {
        #[derive(Deserialize)]
        struct Request {
            game: Game,
        }
        #[derive(Deserialize)]
        struct Game {
            revision: u64,
        }
        let game = shape.named("game")?;
        let revision = match (self, game.kind) {
            (Self::Protobuf, Kind::Message(fields)) => {
                let game = guard::value_of(game, request)?;
                decode_varint(&mut guard::value_of(fields.named("revision")?, game)?).ok()?
            }
            _ => serde_json::from_slice::<Request>(json::without_bom(request)).ok()?.game.revision,
        };
        revision.try_into().ok().filter(|&revision| revision > LATEST).map(Error::UnknownRevision)
    }
}
