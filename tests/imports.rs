//! No file or folder of the server imports itself, however indirectly.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type Module = Vec<String>;
type Imports = BTreeMap<Module, BTreeSet<Module>>;

fn sources(path: &Path, module: Module, found: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(path).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&module[..], &[name.into()]].concat();
        if path.is_dir() {
            sources(&path, child, found);
        } else {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap().into();
            found.insert(if name == "mod" { module.clone() } else { child }, code);
        }
    }
}

/// Every path that starts with `crate`, `super` or `self`, made absolute, with braces multiplied out.
fn paths(module: &Module, code: &str) -> Vec<Module> {
    let spaced = code.replace(|it: char| !it.is_alphanumeric() && !"_:{},*".contains(it), " ; ");
    let spaced = spaced.replace("::", " :: ").replace('{', " { ").replace('}', " } ");
    let spaced = spaced.replace(',', " , ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let (mut found, mut groups, mut path) = (Vec::new(), Vec::<Module>::new(), None::<Module>);
    for (before, word) in words.iter().zip(&words[1..]) {
        match (*word, &mut path) {
            ("::", _) => {}
            ("crate", None) => path = Some(Vec::new()),
            ("super", None) => path = Some(module[..module.len() - 1].into()),
            ("self", None) if *before == ";" && groups.is_empty() => path = Some(module.clone()),
            ("super", Some(path)) => drop(path.pop()),
            ("{", Some(path)) if *before == "::" => groups.push(path.clone()),
            (";", _) if !groups.is_empty() => {}
            ("," | "}" | ";" | "{", _) => {
                let is_bare = groups.last() == path.as_ref();
                found.extend(path.take().filter(|_| !is_bare));
                groups.truncate(groups.len().saturating_sub((*word == "}").into()));
                path = groups.last().cloned();
            }
            (name, Some(path)) => path.push(name.into()),
            (_, None) => {}
        }
    }
    found
}

/// With each module cut to `depth` names, so that a folder can stand for its files.
fn imports(sources: &BTreeMap<Module, String>, depth: usize) -> Imports {
    let cut = |module: &Module| module[..depth.min(module.len())].to_vec();
    let mut imports = Imports::new();
    for (module, code) in sources {
        let files = paths(module, code).into_iter().filter_map(|path| {
            sources.keys().filter(|file| path.starts_with(file)).max_by_key(|file| file.len())
        });
        let others = files.map(cut).filter(|other| *other != cut(module));
        imports.entry(cut(module)).or_default().extend(others);
    }
    imports
}

/// What is left when all that imports nothing has been taken away, again and again.
fn tangled(mut imports: Imports) -> Imports {
    while let Some((leaf, _)) = imports.iter().find(|(_, imported)| imported.is_empty()) {
        let leaf = leaf.clone();
        imports.remove(&leaf);
        imports.values_mut().for_each(|imported| _ = imported.remove(&leaf));
    }
    imports
}

#[test]
fn the_server_has_no_circle_of_imports() {
    let mut server = BTreeMap::new();
    let module = |path: &str| -> Module { path.split("::").map(String::from).collect() };
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/server"),
        module("server"),
        &mut server,
    );
    for depth in [2, 3] {
        assert_eq!(tangled(imports(&server, depth)), Imports::new());
    }

    // The check sees a circle however it is spelt.
    for (file, import) in [
        ("server::settings", "use super::state::Server;"),
        ("server::admission::slot", "use crate::{api::{Error, Rpc}, server::{work::Call}};"),
        ("server::doors::failure", "fn f() { super::rest::door(call) }"),
    ] {
        let mut server = server.clone();
        *server.get_mut(&module(file)).unwrap() += import;
        assert_ne!(tangled(imports(&server, 3)), Imports::new(), "{import}");
    }
}
