//! Runs the calls of a batch in order, in stretches, between which other callers get the thread.

use std::time::{Duration, Instant};

use bytes::Bytes;

use super::place::{LIGHT_BYTES, Place, contained, run_at};
use crate::api::{Error, Format, Tally, batch::Run};
use crate::server::admission::{Charge, Wanted};
use crate::{server::state::Server, solver::Searcher};

/// A batch with more than this, of calls or of replies, leaves the I/O thread.
const LARGE_BYTES: usize = 32 * LIGHT_BYTES;
/// How long a stretch lasts, beyond the call that it is in.
const ON_IO_THREAD: Duration = Duration::from_micros(200);
const ON_POOL: Duration = Duration::from_millis(10);

struct Batch {
    server: &'static Server,
    run: Run,
    charge: Charge,
    /// Where the next call runs. `None` after the last.
    next: Option<Place>,
    /// Whether the next call has been tried, and needs a full search.
    needs_search: bool,
}

pub async fn answer(
    server: &'static Server,
    format: Format,
    request: Bytes,
) -> Result<(Vec<u8>, Charge), Error> {
    let run = run_at(home(server, request.len()), move |_| Run::read(format, request)).await?;
    let mut batch = Batch { server, run, charge: None, next: None, needs_search: false };
    batch.go_on(Ok(Vec::new()))?;
    while let Some(place) = batch.next {
        let Some(pool) = place else {
            batch = batch.stretch(ON_IO_THREAD, &|| true)?;
            tokio::task::yield_now().await;
            continue;
        };
        match pool.turn().await {
            Ok(turn) => batch = turn.run(|wanted| batch.stretch(ON_POOL, wanted)).await??,
            Err(full) => batch.go_on(Err(full))?,
        }
    }
    run_at(home(server, batch.run.held()), |_| Ok((batch.run.finish(), batch.charge))).await
}

fn home(server: &'static Server, bytes: usize) -> Place {
    (bytes > LARGE_BYTES).then_some(&server.pools.bulk)
}

impl Batch {
    /// Answers calls until the time is up, or the next one belongs elsewhere.
    fn stretch(mut self, time: Duration, wanted: Wanted) -> Result<Self, Error> {
        let place = |batch: &Self| batch.next.map(|place| place.map(std::ptr::from_ref));
        let (began, here) = (Instant::now(), place(&self));
        while place(&self) == here && began.elapsed() < time && wanted() {
            let prover = if self.needs_search { Searcher::new } else { Searcher::quick_while };
            let step = contained(|| self.run.step(&prover(wanted)));
            self.go_on(step)?;
        }
        Ok(self)
    }

    /// A call runs where it would run alone, or else at the batch's home.
    fn go_on(&mut self, step: Result<Vec<Tally>, Error>) -> Result<(), Error> {
        let Server { pools, metrics, budget, .. } = self.server;
        self.needs_search = matches!(step, Err(Error::SearchDeclined));
        match step {
            Ok(tallies) => tallies.into_iter().for_each(|tally| metrics.tally(tally)),
            Err(Error::SearchDeclined) => {}
            Err(error) => self.run.fail(&error)?,
        }
        self.next = self.run.next_call().map(|(rpc, bytes)| match self.needs_search {
            true => Some(pools.for_search(rpc)),
            false => pools.for_call(rpc, bytes).or(home(self.server, self.run.held())),
        });
        budget.raise(&mut self.charge, self.run.held())
    }
}
