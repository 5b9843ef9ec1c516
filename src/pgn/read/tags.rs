//! The tag pairs of one game.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use super::{record::Place, tag};
use crate::{
    pgn::{
        MAX_TAGS, Problem,
        spelling::{bpgn, tag_names},
    },
    rules::referee::BoardName,
};

#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    pub escaped: &'a str,
    pub place: Place<'a>,
}

impl<'a> Tag<'a> {
    pub fn value(&self) -> Cow<'a, str> {
        tag::unescape(self.escaped)
    }
}

#[derive(Debug, Default)]
pub struct Tags<'a> {
    /// One for each name that means something here.
    known: Vec<Tag<'a>>,
    /// The rest, which are only passed on.
    others: Vec<Tag<'a>>,
}

impl<'a> Tags<'a> {
    pub fn add(&mut self, new: Tag<'a>) -> Result<(), Problem> {
        if tag_names::known(new.name).is_some() || bpgn::split_name(new.name).is_some() {
            let earlier = self.known.iter_mut().find(|it| it.name.eq_ignore_ascii_case(new.name));
            let Some(earlier) = earlier else {
                self.known.push(new);
                return Ok(());
            };
            if earlier.escaped == new.escaped || tag::is_unknown(new.escaped) {
                return Ok(());
            }
            if tag::is_unknown(earlier.escaped) {
                *earlier = new;
                return Ok(());
            }
            // These may be joined. Two values for another would be two games, or a wrong one.
            if earlier.name != new.name || !["Event", "Site", "Round"].contains(&new.name) {
                return Err(Problem::RepeatedTag);
            }
        }
        if self.others.len() == MAX_TAGS {
            return Err(Problem::TooManyTags);
        }
        self.others.push(new);
        Ok(())
    }

    /// The known tag of this name in any letter case, unless it says nothing.
    pub fn get(&self, name: &str) -> Option<&Tag<'a>> {
        let tag = self.known.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))?;
        (!tag::is_unknown(tag.escaped)).then_some(tag)
    }

    /// The known tags that hold for one board of a match. Its own come first, and so are found.
    pub fn of_board(&self, board: BoardName) -> Self {
        let own = self.known.iter().filter_map(|tag| {
            let (name, named) = bpgn::split_name(tag.name)?;
            (named == board).then_some(Tag { name, ..*tag })
        });
        let shared = self.known.iter().filter(|tag| bpgn::is_shared(tag.name)).copied();
        Self { known: own.chain(shared).collect(), others: Vec::new() }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.all().any(|tag| tag.name == name)
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// The different values of a repeated name are joined.
    pub fn by_name(&self) -> BTreeMap<String, String> {
        let (mut values, mut seen) = (BTreeMap::<String, String>::new(), BTreeSet::new());
        for tag in self.all().filter(|tag| seen.insert((tag.name, tag.escaped))) {
            values
                .entry(tag.name.into())
                .and_modify(|value| value.extend(["; ", &tag.value()]))
                .or_insert_with(|| tag.value().into());
        }
        values
    }

    fn all(&self) -> impl Iterator<Item = &Tag<'a>> {
        self.known.iter().chain(&self.others)
    }
}
