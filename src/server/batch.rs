//! Runs the calls of a batch in order, each where it would run alone.

use bytes::Bytes;

use super::{
    Server,
    dispatch::{Format, INLINE_BYTES, Job},
};
use crate::api::{
    Error,
    batch::{self, JsonReplies, Replies},
};

/// Finding where the calls begin is far quicker than answering them.
const INLINE_SPLIT_BYTES: usize = 32 * INLINE_BYTES;

pub async fn answer(
    server: &'static Server,
    format: Format,
    request: Bytes,
) -> Result<Vec<u8>, Error> {
    let split = match format {
        Format::Protobuf => batch::split_protobuf,
        Format::Json => batch::split_json,
    };
    let calls = match request.len() {
        ..=INLINE_SPLIT_BYTES => split(&request),
        _ => server.dispatcher.bulk.run(move |_| split(&request)).await,
    }?;
    let replies = run(server, format, calls).await?;
    match format {
        Format::Protobuf => Ok(replies),
        Format::Json => to_json(server, replies).await,
    }
}

async fn run(
    server: &'static Server,
    format: Format,
    calls: Vec<batch::Call>,
) -> Result<Vec<u8>, Error> {
    let (mut replies, mut charge) = (Replies::new(&calls), server.budget.charge());
    let mut pace = Pace::default();
    for call in calls {
        let written = replies.size();
        let reply = match call {
            Ok(_) if replies.is_full() => Err(Error::ReplyTooLarge),
            Ok((rpc, request)) => {
                pace.count(request.len()).await;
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
        pace.count(replies.size() - written).await;
    }
    Ok(replies.into_bytes())
}

async fn to_json(server: &'static Server, replies: Vec<u8>) -> Result<Vec<u8>, Error> {
    let (mut text, mut charge) = (JsonReplies::default(), server.budget.charge());
    let mut pace = Pace::default();
    let replies = Bytes::from(replies);
    for reply in batch::each_reply(&replies) {
        let reply = match reply.len() {
            ..=INLINE_BYTES => batch::reply_as_json(&reply),
            _ => server.dispatcher.bulk.run(move |_| batch::reply_as_json(&reply)).await,
        }?;
        charge.raise_to(replies.len() + text.size() + reply.len())?;
        text.push(&reply);
        pace.count(reply.len()).await;
    }
    Ok(text.into_bytes())
}

/// Lets the thread's other callers have a turn after every so many bytes read or written.
#[derive(Default)]
struct Pace {
    bytes: usize,
}

impl Pace {
    async fn count(&mut self, bytes: usize) {
        self.bytes += bytes;
        if self.bytes >= 2 * INLINE_BYTES {
            self.bytes = 0;
            tokio::task::yield_now().await;
        }
    }
}
