//! Finds the mistakes in a Fluent file that would otherwise show only when a player met them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement},
    parser,
};

use super::locale::{ENGLISH, Locale};

type Text = &'static str;

#[derive(Debug)]
pub struct Flaw {
    /// A slice of the file at fault, which tells both the file and the line.
    pub at: &'static [u8],
    pub cause: String,
}

impl Flaw {
    fn new(at: Text, cause: String) -> Self {
        Self { at: at.as_bytes(), cause }
    }
}

pub fn check(locale: &Locale) -> Result<(), Flaw> {
    let english = Definitions::of(&[ENGLISH.text])?;
    let texts = [&locale.base[..], &locale.texts].concat();
    let definitions = Definitions::of(&texts)?;
    let mut reached = BTreeSet::new();
    for id in english.0.keys() {
        let (given, used) = (english.needs(id)?.variables, definitions.needs(id)?);
        if let Some(unknown) = used.variables.difference(&given).next() {
            return Err(Flaw::new(unknown, format!("{id} has no variable ${unknown}")));
        }
        reached.extend(used.definitions);
    }
    // A helper stays in use when the messages that need it are overridden.
    for text in &texts {
        for Definition { pattern, .. } in Definitions::of(&[text])?.0.values() {
            let mut direct = Uses::default();
            direct.add_pattern(pattern)?;
            reached.extend(direct.references.into_iter().map(|(id, _)| id));
        }
    }
    match definitions.0.iter().find(|(id, _)| !reached.contains(*id) && !id.contains('.')) {
        Some((id, unused)) => {
            Err(Flaw::new(unused.name, format!("{id} is not in en.ftl, and no message uses it")))
        }
        None => Ok(()),
    }
}

/// Messages, terms and attributes, by ids such as `side`, `-ltr` and `-rook.gender`.
pub struct Definitions(pub BTreeMap<String, Definition>);

pub struct Definition {
    name: Text,
    pattern: Pattern<Text>,
}

/// What a message needs, itself or through others.
#[derive(Default)]
pub struct Needs {
    pub variables: BTreeSet<Text>,
    pub definitions: BTreeSet<String>,
}

impl Definitions {
    /// Each file overrides those before it.
    pub fn of(texts: &[Text]) -> Result<Self, Flaw> {
        let mut all = BTreeMap::new();
        for &text in texts {
            let mut own = BTreeMap::new();
            for entry in parse(text)? {
                let (sign, name, value, attributes) = match entry {
                    Entry::Message(it) => ("", it.id.name, it.value, it.attributes),
                    Entry::Term(it) => ("-", it.id.name, Some(it.value), it.attributes),
                    _ => continue,
                };
                let id = format!("{sign}{name}");
                let pattern = value.ok_or_else(|| Flaw::new(name, format!("{id} has no text")))?;
                for attribute in attributes {
                    let (name, pattern) = (attribute.id.name, attribute.value);
                    own.insert(format!("{id}.{name}"), Definition { name, pattern });
                }
                if own.insert(id.clone(), Definition { name, pattern }).is_some() {
                    return Err(Flaw::new(name, format!("{id} is defined twice")));
                }
            }
            all.extend(own);
        }
        Ok(Self(all))
    }

    pub fn needs(&self, id: &str) -> Result<Needs, Flaw> {
        let mut needs = Needs::default();
        self.follow(&mut vec![id.into()], "", &mut needs)?;
        Ok(needs)
    }

    /// `path` ends with the definition to follow, which is named at `at`.
    fn follow(&self, path: &mut Vec<String>, at: Text, needs: &mut Needs) -> Result<(), Flaw> {
        let Some((id, callers)) = path.split_last() else { return Ok(()) };
        if callers.contains(id) {
            return Err(Flaw::new(at, format!("{id} refers to itself")));
        }
        let found = self.0.get(id).ok_or_else(|| Flaw::new(at, format!("{id} is not defined")))?;
        let mut direct = Uses::default();
        direct.add_pattern(&found.pattern)?;
        needs.definitions.insert(id.clone());
        // A term sees only the arguments that it is called with.
        if !path.iter().any(|id| id.starts_with('-')) {
            needs.variables.extend(direct.variables);
        }
        for (id, at) in direct.references {
            path.push(id);
            self.follow(path, at, needs)?;
            path.pop();
        }
        Ok(())
    }
}

fn parse(text: Text) -> Result<Vec<Entry<Text>>, Flaw> {
    let (resource, errors) = parser::parse(text).map_or_else(|it| it, |it| (it, Vec::new()));
    let Some(error) = errors.first() else { return Ok(resource.body) };
    // An unclosed brace is noticed only at the next entry.
    let entry_end = error.slice.as_ref().map_or(text.len(), |entry| entry.end);
    let before = text.as_bytes().get(..entry_end).unwrap_or(text.as_bytes()).trim_ascii_end();
    Err(Flaw { at: &before[error.pos.start.min(before.len())..], cause: error.to_string() })
}

/// What one pattern names.
#[derive(Default)]
struct Uses {
    variables: Vec<Text>,
    references: Vec<(String, Text)>,
}

impl Uses {
    fn add_pattern(&mut self, pattern: &Pattern<Text>) -> Result<(), Flaw> {
        pattern.elements.iter().try_for_each(|element| match element {
            PatternElement::Placeable { expression } => self.add_expression(expression),
            PatternElement::TextElement { .. } => Ok(()),
        })
    }

    fn add_expression(&mut self, expression: &Expression<Text>) -> Result<(), Flaw> {
        match expression {
            Expression::Inline(inline) => self.add_inline(inline),
            Expression::Select { selector, variants } => {
                self.add_inline(selector)?;
                variants.iter().try_for_each(|variant| self.add_pattern(&variant.value))
            }
        }
    }

    fn add_inline(&mut self, inline: &InlineExpression<Text>) -> Result<(), Flaw> {
        use InlineExpression::*;
        match inline {
            StringLiteral { .. } | NumberLiteral { .. } => {}
            VariableReference { id } => self.variables.push(id.name),
            MessageReference { id, attribute } | TermReference { id, attribute, .. } => {
                let sign = if matches!(inline, TermReference { .. }) { "-" } else { "" };
                let attribute = attribute.as_ref().map(|it| format!(".{}", it.name));
                let whole = format!("{sign}{}{}", id.name, attribute.unwrap_or_default());
                self.references.push((whole, id.name));
            }
            FunctionReference { id, arguments } if id.name == "NUMBER" => {
                arguments.positional.iter().try_for_each(|inline| self.add_inline(inline))?;
            }
            FunctionReference { id, .. } => {
                return Err(Flaw::new(id.name, format!("there is no function {}", id.name)));
            }
            Placeable { expression } => self.add_expression(expression)?,
        }
        Ok(())
    }
}
