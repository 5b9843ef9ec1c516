//! Time as a type. It is always an argument: nothing in the rules knows what time it is.

use std::ops::{Add, Div, Mul, Sub};

const NANOS_PER_SECOND: i64 = 1_000_000_000;

/// A length of time, exact to the nanosecond. Sums of a few within [`Span::MAX`] cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span(i64);

impl Span {
    pub const ZERO: Self = Self(0);
    /// Ten years of 365.25 days.
    pub const MAX: Self = Self::seconds(315_576_000);

    pub const fn seconds(seconds: i32) -> Self {
        Self(seconds as i64 * NANOS_PER_SECOND)
    }

    /// `None` past [`Span::MAX`] in either direction.
    pub fn from_parts(seconds: i64, nanos: i64) -> Option<Self> {
        let nanos = seconds.checked_mul(NANOS_PER_SECOND)?.checked_add(nanos)?;
        (-Self::MAX.0..=Self::MAX.0).contains(&nanos).then_some(Self(nanos))
    }

    /// The whole seconds, and the nanoseconds beyond them.
    pub fn parts(self) -> (i64, i32) {
        (self.0 / NANOS_PER_SECOND, (self.0 % NANOS_PER_SECOND) as i32)
    }

    pub fn times(self, factor: i64) -> Option<Self> {
        Self::from_parts(0, self.0.checked_mul(factor)?)
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    pub fn at_least_zero(self) -> Self {
        self.max(Self::ZERO)
    }

    /// The nearest span that a game can store.
    pub fn capped(self) -> Self {
        Self(self.0.clamp(-Self::MAX.0, Self::MAX.0))
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Span {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// For a small factor. [`Span::times`] takes any.
impl Mul<u8> for Span {
    type Output = Self;

    fn mul(self, factor: u8) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }
}

impl Div<i64> for Span {
    type Output = Self;

    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}

/// A point in time, from the year 1 to the year 9999, which is what protobuf can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    seconds: i64,
    nanos: i32,
}

impl Moment {
    const FIRST: Self = Self { seconds: -62_135_596_800, nanos: 0 };
    const LAST: Self = Self { seconds: 253_402_300_799, nanos: 999_999_999 };

    /// From the time since 1970.
    pub fn from_parts(seconds: i64, nanos: i32) -> Option<Self> {
        let moment = Self { seconds, nanos };
        ((0..NANOS_PER_SECOND).contains(&nanos.into())
            && (Self::FIRST..=Self::LAST).contains(&moment))
        .then_some(moment)
    }

    pub fn parts(self) -> (i64, i32) {
        (self.seconds, self.nanos)
    }

    /// Zero if `earlier` is not earlier.
    pub fn since(self, earlier: Self) -> Span {
        // No turn can last this long, so the cap changes no verdict.
        let cap = 4 * Span::MAX.parts().0;
        let seconds = (self.seconds - earlier.seconds).clamp(-1, cap);
        Span(seconds * NANOS_PER_SECOND + i64::from(self.nanos - earlier.nanos)).at_least_zero()
    }
}

impl Add<Span> for Moment {
    type Output = Self;

    fn add(self, span: Span) -> Self {
        let nanos = i64::from(self.nanos) + span.0;
        let seconds = self.seconds + nanos.div_euclid(NANOS_PER_SECOND);
        Self { seconds, nanos: nanos.rem_euclid(NANOS_PER_SECOND) as i32 }
            .clamp(Self::FIRST, Self::LAST)
    }
}

/// When a request is made, in either of the ways a caller can say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Elapsed(Span),
    Now(Moment),
}
