//! The library's `call`, as the Python module `chess_arbiter_embedded._native`.

use pyo3::{create_exception, exceptions::PyException, prelude::*};

create_exception!(_native, Failure, PyException, "Holds the error as REST would give it.");

#[pymodule]
mod _native {
    use chess_arbiter::Format;
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::Failure;

    /// Answers an RPC, from protobuf to protobuf, while other Python threads run.
    #[pyfunction]
    fn call(py: Python<'_>, rpc: &str, request: &[u8]) -> PyResult<Vec<u8>> {
        py.detach(|| chess_arbiter::call(rpc, Format::Protobuf, request))
            .map_err(|error| Failure::new_err(error.to_json()))
    }
}
