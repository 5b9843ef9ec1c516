//! A batch is cut into calls while it is still text or bytes, and each is read only when its turn
//! comes. So one call at a time is in memory, and a malformed call fails alone.

mod calls;
mod replies;

pub use self::{
    calls::{Call, split_json, split_protobuf},
    replies::{JsonReplies, Replies, each_reply, reply_as_json},
};
use super::{
    Error, Rpc, proto,
    schema::{Field, Kind, Message},
};

const MAX_CALLS: usize = 1000;
const CALLS: u32 = proto::BatchRequest::CALLS;
const REPLIES: u32 = proto::BatchResponse::REPLIES;

fn call_schema() -> Result<&'static Message, Error> {
    entry_schema(&Rpc::Batch.method().request, CALLS)
}

fn entry_schema(batch: &Message, list: u32) -> Result<&Message, Error> {
    match batch.field(list).map(|list| &list.kind) {
        Some(Kind::Message(entry)) => Ok(entry),
        _ => Err(Error::Internal),
    }
}

fn takes(field: &Field, rpc: Rpc) -> bool {
    matches!(&field.kind, Kind::Message(request) if std::sync::Arc::ptr_eq(request, &rpc.method().request))
}
