//! The shared cases, with no server.

use crate::common::{self, Format};

#[test]
fn every_case_holds_in_process() {
    common::cases::run_all(|route, request, is_sayable| match is_sayable {
        true => common::both(route, request),
        false => common::call(Format::Json, route, &request),
    });
}
