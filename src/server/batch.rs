//! Runs the calls of a batch in order, each where it would run alone.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use bytes::Bytes;

use super::{Server, dispatch::INLINE_BYTES};
use crate::api::{Error, Format, batch::Run};

/// How long a batch keeps its thread from other callers, beyond the call that it is in.
const TURN: Duration = Duration::from_micros(200);

pub async fn answer(
    server: &'static Server,
    format: Format,
    request: Bytes,
) -> Result<Vec<u8>, Error> {
    let shared = Arc::new(Mutex::new(Some(Run::read(format, request)?)));
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut charge, mut turn_began) = (server.budget.charge(), Instant::now());
    loop {
        charge.raise_to(lock().as_ref().map_or(0, Run::held))?;
        let Some((rpc, bytes)) = lock().as_ref().and_then(Run::next_call) else { break };
        let step = server.dispatcher.run(rpc, bytes > INLINE_BYTES, |effort| {
            let shared = shared.clone();
            async move {
                let mut run = shared.lock().unwrap_or_else(PoisonError::into_inner);
                effort.prove(|prover| run.as_mut().ok_or(Error::Internal)?.step(prover))
            }
        });
        match step.await {
            Ok(tallies) => tallies.into_iter().for_each(|tally| server.metrics.tally(tally)),
            Err(error) => lock().as_mut().ok_or(Error::Internal)?.fail(&error)?,
        }
        if turn_began.elapsed() >= TURN {
            tokio::task::yield_now().await;
            turn_began = Instant::now();
        }
    }
    lock().take().map(Run::finish).ok_or(Error::Internal)
}
