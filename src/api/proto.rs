//! The messages of `chessarbiter.v1`. Each is a [`prost::Message`], and what a response holds
//! can be written as JSON with serde.

pub use self::generated::*;

#[allow(dead_code, clippy::all, clippy::unwrap_used)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/chessarbiter.v1.rs"));
    include!(concat!(env!("OUT_DIR"), "/chessarbiter.v1.serde.rs"));
}

/// For reflection and OpenAPI.
#[cfg(feature = "server")]
#[allow(clippy::expect_used)]
pub(crate) static POOL: std::sync::LazyLock<prost_reflect::DescriptorPool> =
    std::sync::LazyLock::new(|| {
        let bytes: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
        prost_reflect::DescriptorPool::decode(bytes).expect("the build wrote them")
    });

/// `google.protobuf.Duration`, as a type of our own so that it can have a JSON form.
#[derive(Clone, Copy, PartialEq, Eq, Hash, prost::Message)]
pub struct Duration {
    #[prost(int64, tag = "1")]
    pub seconds: i64,
    #[prost(int32, tag = "2")]
    pub nanos: i32,
}

/// `google.protobuf.Timestamp`, likewise.
#[derive(Clone, Copy, PartialEq, Eq, Hash, prost::Message)]
pub struct Timestamp {
    #[prost(int64, tag = "1")]
    pub seconds: i64,
    #[prost(int32, tag = "2")]
    pub nanos: i32,
}
