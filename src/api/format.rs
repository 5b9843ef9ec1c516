//! Requests from bytes and responses to bytes, as protobuf or as JSON.

use prost::{Message, Name, encoding::decode_varint};
use prost_reflect::MessageDescriptor;
use serde::{Deserialize, Serialize};

use super::{Error, guard, json, revision::LATEST};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Protobuf,
    Json,
}

impl Format {
    pub fn read<M: Name + Default>(self, bytes: &[u8]) -> Result<M, Error> {
        let shape = guard::shape_named(M::NAME)?;
        let read = match self {
            Self::Protobuf => shape.decode(bytes),
            Self::Json => json::read(&shape.message, bytes).and_then(|bytes| shape.decode(&bytes)),
        };
        read.map_err(|error| self.later_revision(&shape.message, bytes).unwrap_or(error))
    }

    pub fn write(self, response: &(impl Message + Serialize)) -> Result<Vec<u8>, Error> {
        match self {
            Self::Protobuf => Ok(response.encode_to_vec()),
            Self::Json => serde_json::to_vec(response).map_err(|_| Error::Internal),
        }
    }

    /// A game from a later release may hold what is refused here, but that is not the news.
    fn later_revision(self, message: &MessageDescriptor, request: &[u8]) -> Option<Error> {
        #[derive(Deserialize)]
        struct Request {
            game: Game,
        }
        #[derive(Deserialize)]
        struct Game {
            revision: u64,
        }
        let game = message.get_field_by_name("game")?;
        let revision = match self {
            Self::Protobuf => {
                let revision = game.kind().as_message()?.get_field_by_name("revision")?;
                decode_varint(&mut guard::value_of(&revision, guard::value_of(&game, request)?)?)
                    .ok()?
            }
            Self::Json => {
                serde_json::from_slice::<Request>(json::without_bom(request)).ok()?.game.revision
            }
        };
        revision.try_into().ok().filter(|&revision| revision > LATEST).map(Error::UnknownRevision)
    }
}
