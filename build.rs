//! Compiles the proto without `protoc`, and embeds the playground's files.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use prost::Message;

type Outcome = Result<(), Box<dyn Error>>;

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

    let mut numbers = String::new();
    let ours = descriptors.file.iter().filter(|file| file.package() == "chessarbiter.v1");
    for message in ours.flat_map(|file| &file.message_type) {
        writeln!(numbers, "impl {} {{", message.name())?;
        for field in &message.field {
            let name = field.name().to_uppercase();
            writeln!(numbers, "    pub const {name}: u32 = {};", field.number())?;
        }
        writeln!(numbers, "}}")?;
    }
    fs::write(out.join("field_numbers.rs"), numbers)?;

    tonic_prost_build::configure()
        .build_client(false)
        .build_server(false)
        // A map would otherwise be written in a random order, and a reply must not vary.
        .btree_map(".")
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
