//! gRPC health, which follows the server's phase.

use std::future::ready;

use futures_util::{FutureExt, StreamExt, stream, stream::BoxStream};
use tonic::{Request, Response, Status};
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus,
    health_server::Health,
};

use crate::api::Rpc;
use crate::server::state::{Phase, Server};

pub struct Probe(pub &'static Server);

impl Probe {
    /// The empty name stands for the whole server.
    fn status(&self, request: &Request<HealthCheckRequest>) -> ServingStatus {
        match request.get_ref().service.as_str() {
            "" | Rpc::SERVICE if self.0.is_ready() => ServingStatus::Serving,
            "" | Rpc::SERVICE => ServingStatus::NotServing,
            _ => ServingStatus::ServiceUnknown,
        }
    }
}

#[tonic::async_trait]
impl Health for Probe {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        match self.status(&request) {
            ServingStatus::ServiceUnknown => Err(Status::not_found("there is no such service")),
            status => Ok(HealthCheckResponse { status: status.into() }.into()),
        }
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let now = self.status(&request);
        let draining = self.0.reaches(Phase::Draining).map(|()| ServingStatus::NotServing);
        let changes = stream::once(draining).take((now == ServingStatus::Serving).into());
        // An open stream would otherwise keep its connection until the last moment.
        let end = stream::pending().take_until(self.0.reaches(Phase::Closing));
        let statuses = stream::once(ready(now)).chain(changes).chain(end);
        Ok(statuses.map(|it| Ok(HealthCheckResponse { status: it.into() })).boxed().into())
    }
}
