//! A sentence before it has a language.

use shakmaty::{Color, Role, Square};

pub struct Message {
    pub id: &'static str,
    pub arguments: Vec<(&'static str, Value)>,
}

pub enum Value {
    /// A word that a message selects by, such as `rook`.
    Key(&'static str),
    Number(u64),
    /// Shown as it is, from left to right.
    Text(String),
    Phrase(Message),
}

/// Always give it a literal: a test finds the ids in the source.
pub fn say(id: &'static str) -> Message {
    Message { id, arguments: Vec::new() }
}

impl Message {
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }
}

/// "A or B or C".
pub fn any_of(texts: &[impl AsRef<str>]) -> Value {
    (texts.iter().map(|text| Value::Text(text.as_ref().into())))
        .reduce(|first, second| say("either").with("first", first).with("second", second).into())
        .unwrap_or(Value::Text(String::new()))
}

impl From<Message> for Value {
    fn from(message: Message) -> Self {
        Self::Phrase(message)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Square> for Value {
    fn from(square: Square) -> Self {
        Self::Text(square.to_string())
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl From<bool> for Value {
    fn from(is_so: bool) -> Self {
        Self::Key(if is_so { "yes" } else { "no" })
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        Self::Key(color.fold_wb("white", "black"))
    }
}

impl From<Role> for Value {
    fn from(role: Role) -> Self {
        Self::Key(match role {
            Role::Pawn => "pawn",
            Role::Knight => "knight",
            Role::Bishop => "bishop",
            Role::Rook => "rook",
            Role::Queen => "queen",
            Role::King => "king",
        })
    }
}
