//! One call, from its encoded request to its encoded reply, on the thread that suits it.

mod batch;
mod place;

use std::sync::Arc;

use bytes::Bytes;
use futures_util::FutureExt;
use http::Response;

use self::place::run_at;
use crate::api::{Error, Format, Rpc};
use crate::server::admission::{Charge, attach};
use crate::{server::state::Server, solver::Searcher};

/// An RPC at one of the two doors: gRPC for protobuf, and REST for JSON.
#[derive(Clone, Copy)]
pub struct Call {
    pub server: &'static Server,
    pub rpc: Rpc,
    pub format: Format,
}

impl Call {
    /// The reply is charged by the thread that made it, so that none waits uncharged for another.
    /// A large one carries its charge as an extension.
    pub async fn answer(self, request: Bytes) -> Result<Response<Vec<u8>>, Error> {
        let (reply, charge) = self.charged_answer(request).await?;
        let mut response = Response::new(reply);
        if let Some(charge) = charge {
            response.extensions_mut().insert(Arc::new(charge));
        }
        Ok(response)
    }

    async fn charged_answer(self, request: Bytes) -> Result<(Vec<u8>, Charge), Error> {
        let Self { server, rpc, format } = self;
        if rpc == Rpc::Batch {
            return Box::pin(batch::answer(server, format, request)).await;
        }
        let attempt = move |request: &[u8], prover: &Searcher| {
            let (reply, tally) = rpc.answer(format, request, prover)?;
            server.metrics.tally(tally);
            server.budget.charge(reply.len()).map(|charge| (reply, charge))
        };
        let (place, copy) = (server.pools.for_call(rpc, request.len()), request.clone());
        match run_at(place, move |wanted| attempt(&copy, &Searcher::quick_while(wanted))).await {
            Err(Error::SearchDeclined) => {}
            answer => return answer,
        }
        // The call is pure, so it is simply begun again.
        let place = Some(server.pools.for_search(rpc));
        run_at(place, move |wanted| attempt(&request, &Searcher::new(wanted))).await
    }

    /// Reads a body that is whole in memory. One that packs or unpacks as it is read is heavy.
    pub async fn read<T: Send + 'static>(
        self,
        is_heavy: bool,
        reading: impl AsyncFnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let place = is_heavy.then(|| self.server.pools.for_heavy(self.rpc));
        run_at(place, |_| reading().now_or_never().ok_or(Error::Internal)?).await
    }

    /// Charges for a request that a door has made anew from its body.
    pub fn keep(self, request: Bytes) -> Result<Bytes, Error> {
        let charge = self.server.budget.charge(request.len())?;
        Ok(if charge.is_some() { attach(request, charge) } else { request })
    }
}
