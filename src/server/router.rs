//! Which door a request goes through.

use std::sync::Arc;

use http::Method;

use super::{
    Request, Response, Server, call::Call, cors, grpc, metrics::Protocol, pages, rest,
    unread::Unread,
};
use crate::api::Rpc;

enum Route {
    Grpc(Call),
    Rest(Call),
    Other,
}

/// Not `async`: a call is admitted, and its clock starts, when it arrives and not when a thread
/// gets round to it. That is what lets the server see its own backlog.
pub fn route(
    server: &'static Server,
    request: Request,
    unread: &Arc<Unread>,
) -> impl Future<Output = Response> + use<> {
    let admit =
        |rpc, protocol| Call::admit(server, rpc, protocol, request.headers(), unread.clone());
    let route = match (grpc::rpc_of(&request), Rpc::at_route(request.uri().path())) {
        (Some(rpc), _) => Route::Grpc(admit(rpc, Protocol::Grpc)),
        (_, Some(rpc)) if request.method() == rpc.http_method() => {
            Route::Rest(admit(rpc, Protocol::Rest))
        }
        _ => Route::Other,
    };
    let origin = cors::allowed_origin(&server.settings, &request);
    async move {
        let mut response = match route {
            Route::Grpc(call) => return grpc::answer(call, request.into_body()).await,
            Route::Rest(call) => rest::answer(call, request).await,
            Route::Other if grpc::is_grpc(&request) => {
                return server.standard_services.answer(request).await;
            }
            Route::Other if origin.is_some() && request.method() == Method::OPTIONS => {
                cors::preflight()
            }
            Route::Other => pages::answer(server, &request),
        };
        cors::grant(&server.settings, origin, &mut response);
        response
    }
}
