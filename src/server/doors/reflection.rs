//! gRPC reflection. tonic's own answers with a file alone, and some clients need its imports too.

use std::time::Duration;

use futures_util::{StreamExt, stream, stream::BoxStream};
use prost_reflect::{DescriptorError, DescriptorPool, FileDescriptor};
use tokio::time::timeout;
use tonic::{Code, Request, Response, Status, Streaming};
use tonic_reflection::pb::{
    v1::{
        server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
        server_reflection_server::ServerReflection, *,
    },
    v1alpha,
};

use crate::api::{proto::POOL, quoted};

#[derive(Clone)]
pub struct Reflection {
    pool: DescriptorPool,
    read_timeout: Duration,
}

impl Reflection {
    pub fn new(read_timeout: Duration) -> Result<Self, DescriptorError> {
        let mut pool = POOL.clone();
        for files in [
            tonic_health::pb::FILE_DESCRIPTOR_SET,
            tonic_types::pb::FILE_DESCRIPTOR_SET,
            FILE_DESCRIPTOR_SET,
            v1alpha::FILE_DESCRIPTOR_SET,
        ] {
            pool.decode_file_descriptor_set(files)?;
        }
        Ok(Self { pool, read_timeout })
    }
}

#[tonic::async_trait]
impl ServerReflection for Reflection {
    type ServerReflectionInfoStream = BoxStream<'static, Result<ServerReflectionResponse, Status>>;

    async fn server_reflection_info(
        &self,
        requests: Request<Streaming<ServerReflectionRequest>>,
    ) -> Result<Response<Self::ServerReflectionInfoStream>, Status> {
        let Self { pool, read_timeout } = self.clone();
        // A client may wait for the headers of the response before it asks anything.
        let requests = stream::once(async move {
            match timeout(read_timeout, requests.into_inner().into_future()).await {
                Ok((first, rest)) => stream::iter(first).chain(rest).boxed(),
                Err(_) => stream::iter([Err(Status::deadline_exceeded("no request came"))]).boxed(),
            }
        });
        let responses = requests.flatten().map(move |request| {
            request.map(|request| ServerReflectionResponse {
                valid_host: request.host.clone(),
                message_response: Some(answer(&pool, request.message_request.as_ref())),
                original_request: Some(request),
            })
        });
        Ok(Response::new(responses.boxed()))
    }
}

fn answer(pool: &DescriptorPool, request: Option<&MessageRequest>) -> MessageResponse {
    let failure = |code: Code, error_message| {
        MessageResponse::ErrorResponse(ErrorResponse { error_code: code.into(), error_message })
    };
    let (file, name) = match request {
        Some(MessageRequest::FileByFilename(name)) => (pool.get_file_by_name(name), name),
        Some(MessageRequest::FileContainingSymbol(name)) => (file_of(pool, name), name),
        Some(MessageRequest::FileContainingExtension(it)) => (None, &it.containing_type),
        Some(MessageRequest::AllExtensionNumbersOfType(name)) => {
            let none =
                ExtensionNumberResponse { base_type_name: name.clone(), extension_number: vec![] };
            return MessageResponse::AllExtensionNumbersResponse(none);
        }
        Some(MessageRequest::ListServices(_)) => {
            let service = pool.services().map(|it| ServiceResponse { name: it.full_name().into() });
            let service = service.collect();
            return MessageResponse::ListServicesResponse(ListServiceResponse { service });
        }
        None => return failure(Code::InvalidArgument, "message_request is not set".into()),
    };
    let Some(file) = file else {
        return failure(Code::NotFound, format!("no file is known for {}", quoted(name)));
    };
    let mut files = Vec::new();
    add_with_imports(file, &mut files);
    let file_descriptor_proto = files.iter().map(FileDescriptor::encode_to_vec).collect();
    MessageResponse::FileDescriptorResponse(FileDescriptorResponse { file_descriptor_proto })
}

fn file_of(pool: &DescriptorPool, symbol: &str) -> Option<FileDescriptor> {
    let (parent, member) = symbol.rsplit_once('.')?;
    let is_meant = |name: &str, has_member: bool| name == symbol || name == parent && has_member;
    let services = pool.services().filter(|service| {
        is_meant(service.full_name(), service.methods().any(|it| it.name() == member))
    });
    let messages = pool.all_messages().filter(|message| {
        let is_oneof = message.oneofs().any(|it| it.name() == member);
        is_meant(message.full_name(), is_oneof || message.get_field_by_name(member).is_some())
    });
    let enums = pool
        .all_enums()
        .filter(|it| is_meant(it.full_name(), it.get_value_by_name(member).is_some()));
    (services.map(|it| it.parent_file()))
        .chain(messages.map(|it| it.parent_file()))
        .chain(enums.map(|it| it.parent_file()))
        .next()
}

fn add_with_imports(file: FileDescriptor, files: &mut Vec<FileDescriptor>) {
    if !files.contains(&file) {
        files.push(file.clone());
        file.dependencies().for_each(|import| add_with_imports(import, files));
    }
}
