//! Runs the calls of a batch in order, each where it would run alone.

use bytes::Bytes;

use super::{
    Server,
    dispatch::{Format, INLINE_BYTES, Job},
};
use crate::api::{
    Error, Rpc,
    batch::{self, Replies},
    json,
};

/// How much to read and write before letting the thread's other callers have a turn.
const SLICE_BYTES: usize = 2 * INLINE_BYTES;

pub async fn answer(
    server: &'static Server,
    format: Format,
    request: Bytes,
) -> Result<Vec<u8>, Error> {
    let bulk = &server.dispatcher.bulk;
    let split = match format {
        Format::Protobuf => batch::split_protobuf,
        Format::Json => batch::split_json,
    };
    let calls = match request.len() {
        ..=INLINE_BYTES => split(&request),
        _ => bulk.run(move |_| split(&request)).await,
    }?;

    let mut replies = Replies::default();
    let mut charge = server.budget.charge();
    let (mut read, mut next_pause) = (0, SLICE_BYTES);
    for call in calls {
        let reply = match call {
            Ok(_) if replies.is_full() => Err(Error::ReplyTooLarge),
            Ok((rpc, request)) => {
                read += request.len();
                let job = Job { rpc, request, reads: format, writes: Format::Protobuf };
                server.dispatcher.run(job).await.map(|answer| (rpc, answer))
            }
            Err(error) => Err(error),
        };
        if let Ok((_, answer)) = &reply {
            server.metrics.tally(answer.tally);
        }
        replies.push(reply.as_ref().map(|(rpc, answer)| (*rpc, &answer.body[..])));
        charge.raise_to(replies.size())?;
        if read + replies.size() >= next_pause {
            next_pause = read + replies.size() + SLICE_BYTES;
            tokio::task::yield_now().await;
        }
    }

    let (reply, schema) = (replies.into_bytes(), &Rpc::Batch.method().response);
    match format {
        Format::Protobuf => Ok(reply),
        Format::Json if reply.len() <= INLINE_BYTES => json::write(schema, &reply),
        Format::Json => bulk.run(move |_| json::write(schema, &reply)).await,
    }
}
