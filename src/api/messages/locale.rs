//! The languages of this process. Each is parsed when it is first asked for.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    sync::OnceLock,
};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_syntax::ast::Entry;
use shakmaty::{ByColor, Color};
use unic_langid::{CharacterDirection, LanguageIdentifier};

use super::{
    message::{Message, Value},
    play,
};

pub const ENGLISH: Source = Source::built_in("en", include_str!("../../../locales/en.ftl"));
pub const BUILT_IN: [Source; 6] = [
    ENGLISH,
    Source::built_in("ar", include_str!("../../../locales/ar.ftl")),
    Source::built_in("de", include_str!("../../../locales/de.ftl")),
    Source::built_in("es", include_str!("../../../locales/es.ftl")),
    Source::built_in("fr", include_str!("../../../locales/fr.ftl")),
    Source::built_in("pt", include_str!("../../../locales/pt.ftl")),
];

pub static LOCALES: OnceLock<Locales> = OnceLock::new();

/// One Fluent file.
#[derive(Clone)]
pub struct Source {
    pub code: Cow<'static, str>,
    pub text: &'static str,
}

impl Source {
    const fn built_in(code: &'static str, text: &'static str) -> Self {
        Self { code: Cow::Borrowed(code), text }
    }
}

pub struct Locales {
    pub english: Locale,
    /// In the order of their codes, so `es-MX` comes after `es`.
    pub translations: Vec<Locale>,
}

impl Locales {
    pub fn get() -> &'static Self {
        LOCALES.get_or_init(|| Self::new(&BUILT_IN))
    }

    /// Of two sources with one code, the later overrides.
    pub fn new(sources: &[Source]) -> Self {
        let mut codes: BTreeSet<&str> = sources.iter().map(|source| &*source.code).collect();
        codes.remove(&*ENGLISH.code);
        Self {
            english: Locale::new(&ENGLISH.code, sources),
            translations: codes.into_iter().map(|code| Locale::new(code, sources)).collect(),
        }
    }
}

/// Whether `code` is `language` or a kind of it, as `es_mx` is of `es`.
fn covers(language: &str, code: &str) -> bool {
    code.as_bytes().split_at_checked(language.len()).is_some_and(|(start, rest)| {
        let is_same = |(a, b): (u8, &u8)| a.eq_ignore_ascii_case(b) || (a, *b) == (b'-', b'_');
        language.bytes().zip(start).all(is_same)
            && !rest.first().is_some_and(u8::is_ascii_alphanumeric)
    })
}

pub struct Locale {
    pub code: String,
    /// The English files, for any helper that a translation uses and does not define.
    pub base: Vec<&'static str>,
    /// Its own files, each overriding those before it.
    pub texts: Vec<&'static str>,
    loaded: OnceLock<Loaded>,
    /// Nearly every reply has one of these, so they are formatted once.
    turns: OnceLock<ByColor<[String; 2]>>,
}

struct Loaded {
    bundle: FluentBundle<FluentResource>,
    translated: HashSet<String>,
    is_right_to_left: bool,
}

impl Locale {
    fn new(code: &str, sources: &[Source]) -> Self {
        let texts_for = |code| {
            let mut found = Vec::from_iter(sources.iter().filter(|it| covers(&it.code, code)));
            found.sort_by_key(|source| source.code.len());
            found.into_iter().map(|source| source.text).collect()
        };
        Self {
            code: code.into(),
            base: if covers("en", code) { Vec::new() } else { texts_for("en") },
            texts: texts_for(code),
            loaded: OnceLock::new(),
            turns: OnceLock::new(),
        }
    }

    pub fn serves(&self, code: &str) -> bool {
        covers(&self.code, code)
    }

    pub fn turn(&self, player: Color, in_check: bool) -> &str {
        let sentences = |player| [false, true].map(|check| self.format(&play::turn(player, check)));
        &self.turns.get_or_init(|| ByColor::new_with(sentences))[player][usize::from(in_check)]
    }

    /// A message that this language lacks is wholly English, with English plurals and helpers.
    pub fn format(&self, message: &Message) -> String {
        let mut loaded = self.loaded();
        if !loaded.translated.contains(message.id) {
            loaded = Locales::get().english.loaded();
        }
        let Some(pattern) = loaded.bundle.get_message(message.id).and_then(|it| it.value()) else {
            return message.id.into();
        };
        let arguments = FluentArgs::from_iter(message.arguments.iter().map(|(name, value)| {
            let value: FluentValue<'_> = match value {
                Value::Key(key) => (*key).into(),
                Value::Number(number) => number.into(),
                Value::Text(text) if loaded.is_right_to_left => {
                    format!("\u{2066}{text}\u{2069}").into()
                }
                Value::Text(text) => text.into(),
                Value::Phrase(phrase) => self.format(phrase).into(),
            };
            (*name, value)
        }));
        loaded.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| self.load())
    }

    /// Nothing here fails: tests check the built-in files, and the start checks the others.
    fn load(&self) -> Loaded {
        let parse = |text: &str| FluentResource::try_new(text.into()).unwrap_or_else(|(it, _)| it);
        let language: LanguageIdentifier = self.code.parse().unwrap_or_default();
        let is_right_to_left = language.character_direction() == CharacterDirection::RTL;
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Fluent would isolate every placeable, in every language.
        bundle.set_use_isolating(false);
        bundle.add_builtins().ok();
        for text in &self.base {
            bundle.add_resource_overriding(parse(text));
        }
        let mut translated = HashSet::new();
        for text in &self.texts {
            let resource = parse(text);
            translated.extend(resource.entries().filter_map(|entry| match entry {
                Entry::Message(message) => Some(message.id.name.to_owned()),
                _ => None,
            }));
            bundle.add_resource_overriding(resource);
        }
        Loaded { bundle, translated, is_right_to_left }
    }
}
