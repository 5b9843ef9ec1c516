//! An operator's own Fluent files.

use std::{
    fs, io, iter,
    path::{Path, PathBuf},
};

use unic_langid::LanguageIdentifier;

use super::{
    check::{Flaw, check},
    locale::{BUILT_IN, LOCALES, Locales, Source},
};

/// Lays every `LANGUAGE.ftl` of `directory` over the built-in languages, for the life of the
/// process. It must come before the first sentence.
pub fn add_locales(directory: &Path) -> Result<(), String> {
    let in_directory = |cause: &str| format!("--locales {}: {cause}", directory.display());
    let paths = fluent_files(directory).map_err(|error| in_directory(&error.to_string()))?;
    if paths.is_empty() {
        return Err(in_directory("it holds no file such as it.ftl"));
    }
    let mut added: Vec<Source> = Vec::new();
    for path in &paths {
        let source = read(path)?;
        if added.iter().any(|other| other.code == source.code) {
            return Err(format!("{}: another file is for {} too", path.display(), source.code));
        }
        added.push(source);
    }

    let locales = Locales::new(&[&BUILT_IN[..], &added].concat());
    iter::once(&locales.english).chain(&locales.translations).try_for_each(check).map_err(
        |Flaw { at, cause }| {
            let place = paths.iter().zip(&added).find_map(|(path, source)| {
                Some(format!("{}:{}: {cause}", path.display(), line_of(at, source.text)?))
            });
            place.unwrap_or_else(|| in_directory(&cause))
        },
    )?;
    LOCALES.set(locales).map_err(|_| in_directory("the languages are already in use"))
}

/// Hidden files are an editor's or a file system's own.
fn fluent_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".ftl") && !name.starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Source, String> {
    let name = path.display();
    let code = (path.file_stem().and_then(|stem| stem.to_str()?.parse().ok()))
        .filter(|code: &LanguageIdentifier| code.language.as_str().len() <= 3)
        .ok_or_else(|| format!("{name}: name it by its language code, as it.ftl or pt-BR.ftl"))?;
    let bytes = fs::read(path).map_err(|error| format!("{name}: {error}"))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
        return Err(format!("{name}:{line}: it is not UTF-8"));
    }
    Ok(Source { code: code.to_string().into(), text: text.into_owned().leak() })
}

/// `None` unless `part` is a slice of `text`.
fn line_of(part: &[u8], text: &str) -> Option<usize> {
    let offset = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(1 + memchr::memchr_iter(b'\n', text.as_bytes().get(..offset)?).count())
}
