//! One call of a batch, which stays encoded until its turn comes.

use std::fmt;

use bytes::Bytes;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::api::{
    Error, Format, Rpc, guard, json,
    proto::Call,
    shape::{Field, Shaped},
};

pub struct Opened {
    pub rpc: Rpc,
    pub request: Bytes,
    /// Its reply has a field of the same name and number.
    field: &'static Field,
}

impl Opened {
    pub fn new(format: Format, call: &Bytes) -> Result<Self, Error> {
        let [(field, request)] = requests(format, call)?[..] else {
            return Err(Error::invalid(
                "request",
                "a call must hold exactly one request, such as apply_move",
            ));
        };
        let rpc = Rpc::with_function(field.name);
        Ok(Self { rpc: rpc.ok_or(Error::Internal)?, request: call.slice_ref(request), field })
    }

    /// The encoded `Reply` that holds an encoded response.
    pub fn reply(&self, format: Format, response: &Vec<u8>) -> Vec<u8> {
        let (mut reply, name) = (Vec::new(), self.field.json_name.as_bytes());
        match format {
            Format::Protobuf => {
                prost::encoding::bytes::encode(self.field.number, response, &mut reply)
            }
            Format::Json => reply = [b"{\"", name, b"\":", response, b"}"].concat(),
        }
        reply
    }
}

fn requests(format: Format, mut call: &[u8]) -> Result<Vec<(&'static Field, &[u8])>, Error> {
    let mut requests = Vec::new();
    if format == Format::Json {
        let refusal = || json::read::<Call>(call).err().unwrap_or(Error::Internal);
        let Entries(entries) = serde_json::from_slice(call).map_err(|_| refusal())?;
        for (key, request) in entries {
            let field = Call::shape().named(&key).ok_or_else(refusal)?;
            requests.extend(request.map(|request| (field, request.get().as_bytes())));
        }
    }
    while format == Format::Protobuf && !call.is_empty() && requests.len() < 2 {
        let (number, _, request) = guard::next_field(&mut call)?;
        requests.extend(Call::shape().numbered(number).map(|field| (field, request)));
    }
    Ok(requests)
}

/// The first entries of a JSON object. A map would hide a name that is given twice.
struct Entries<'a>(Vec<(String, Option<&'a RawValue>)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        // More than a `Call` has fields, so one that is cut short here is refused.
        while let Some(entry) = entries.next_entry()?.filter(|_| self.0.len() < 64) {
            self.0.push(entry);
        }
        Ok(self)
    }
}
