//! A number, or a range of numbers such as `3..5`.

use std::ops::RangeInclusive;

use super::{FromText, Node};

/// The least and the most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Between(pub f64, pub f64);

impl Between {
    pub fn holds(self, value: f64) -> bool {
        (self.0..=self.1).contains(&value)
    }

    /// The number that lies a share of the way through it.
    pub fn at(self, share: f64) -> f64 {
        self.0 + (self.1 - self.0) * share
    }

    /// As [`Self::at`] for a share below 1, with each whole number as likely as the next.
    pub fn whole_at(self, share: f64) -> i32 {
        Self(self.0, self.1 + 1.0).at(share).floor() as i32
    }
}

impl FromText for Between {
    fn from_text(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match [least, most].map(|end| f64::from_text(end.trim())) {
            [Ok(least), Ok(most)] if !text.contains("...") => Ok(Self(least, most)),
            _ => {
                Err(format!("must be a number such as 1.5, or a range such as 1..3, not `{text}`"))
            }
        }
    }
}

impl Node<'_> {
    /// A number or a range, which must lie within `limits` if it is given.
    pub fn between(self, name: &'static str, limits: RangeInclusive<f64>) -> Option<Between> {
        let found @ Between(least, most) = self.optional(name)?;
        let fits = limits.contains(&least) && limits.contains(&most) && least <= most;
        if !fits {
            self.error_at(
                name,
                format!(
                    "`{name}` must be a number or a rising range, from {} to {}",
                    limits.start(),
                    limits.end()
                ),
            );
        }
        fits.then_some(found)
    }

    /// As [`Self::between`], for whole numbers.
    pub fn whole_between(self, name: &'static str, limits: RangeInclusive<f64>) -> Option<Between> {
        let found = self.between(name, limits)?;
        if found.0.fract() != 0.0 || found.1.fract() != 0.0 {
            self.error_at(name, format!("`{name}` takes only whole numbers"));
        }
        Some(found)
    }
}
