//! Messages pass through tonic as bytes, which `api` reads and writes.

use bytes::{Buf, BufMut, Bytes};
use tonic::{
    Status,
    codec::{BufferSettings, Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

pub struct AsBytes;

impl Codec for AsBytes {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for AsBytes {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, reply: Bytes, out: &mut EncodeBuf<'_>) -> Result<(), Status> {
        out.put_slice(&reply);
        Ok(())
    }

    /// An unread reply keeps its buffer, and tonic's default is 8 KiB.
    fn buffer_settings(&self) -> BufferSettings {
        BufferSettings::new(1 << 10, 0)
    }
}

impl Decoder for AsBytes {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, input: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(input.copy_to_bytes(input.remaining())))
    }

    fn buffer_settings(&self) -> BufferSettings {
        Encoder::buffer_settings(self)
    }
}
