//! Compiles the proto without `protoc`, and embeds the playground's files.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use prost::Message;
use protox::prost_reflect::DescriptorPool;

#[path = "src/api/shape/generate.rs"]
mod shapes;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    compile_proto(&root, &out)?;
    embed_playground(&root, &out)
}

fn compile_proto(root: &Path, out: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=proto");
    let descriptors = protox::compile(["chessarbiter/v1/service.proto"], [root.join("proto")])?;
    fs::write(out.join("descriptors.bin"), descriptors.encode_to_vec())?;
    let pool = DescriptorPool::from_file_descriptor_set(descriptors.clone())?;
    fs::write(out.join("shapes.rs"), shapes::source(&pool)?)?;

    // Only replies are written as JSON. `api::json` reads requests, with field paths in its errors.
    let messages = descriptors.file.iter().flat_map(|file| &file.message_type);
    let unwritten = messages
        .map(|message| message.name())
        .filter(|name| name.ends_with("Request") || *name == "Call");
    pbjson_build::Builder::new()
        .register_descriptors(&descriptors.encode_to_vec())?
        .exclude(unwritten.map(|name| format!(".chessarbiter.v1.{name}")))
        .btree_map(["."])
        .emit_fields()
        .build(&[".chessarbiter.v1"])?;

    let mut messages = prost_build::Config::new();
    // A request and a response are moved several times on their way.
    for rpc in ["NewGame", "ListLegalMoves", "ApplyMove", "ApplyAction", "Adjudicate"] {
        for field in ["Request.game", "Response.game", "Response.status", "Response.views"] {
            messages.boxed(format!(".chessarbiter.v1.{rpc}{field}"));
        }
    }
    // The rest are boxed too, so that a game goes from any response into any request as it is.
    for holder in [
        "BatchRequest",
        "BatchResponse",
        "AnalyzeWinnabilityRequest",
        "ExportPgnRequest",
        "ImportedGame",
    ] {
        messages.boxed(format!(".chessarbiter.v1.{holder}.game"));
    }
    messages.boxed(".chessarbiter.v1.ApplyMoveResponse.move");
    messages.boxed(".chessarbiter.v1.Game.partner");
    // Few moves castle, and a reply lists some thirty.
    messages.boxed(".chessarbiter.v1.Move.castling");
    messages
        // A map would otherwise be written in a random order, and a reply must not vary.
        .btree_map(["."])
        .extern_path(".google.protobuf.Duration", "crate::api::proto::Duration")
        .extern_path(".google.protobuf.Timestamp", "crate::api::proto::Timestamp")
        .compile_fds(descriptors)?;
    Ok(())
}

fn embed_playground(root: &Path, out: &Path) -> Outcome {
    println!("cargo::rerun-if-changed=src/playground");
    let mut files = String::new();
    let mut paths = fs::read_dir(root.join("src/playground"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    paths.sort();
    for path in paths {
        let content_type = match path.extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        let name = path.file_name().unwrap_or_default();
        writeln!(files, "({name:?}, {content_type:?}, include_bytes!({path:?})),")?;
    }
    fs::write(out.join("playground.rs"), format!("&[{files}]"))?;
    Ok(())
}
