//! Where an element and its parts stand in their file.

use std::ops::RangeInclusive;

use super::{Diagnostic, Node, Spot, Topic};

impl Node<'_> {
    pub fn spot(self) -> Spot {
        Spot(self.element.at)
    }

    /// An error with no message yet, for faults that show only after the file is closed.
    pub fn bookmark(self) -> Diagnostic {
        self.report.diagnostic(Topic::Error, self.spot(), "")
    }

    /// Of an attribute, or of the element if it lacks that attribute.
    pub fn spot_of(self, name: &str) -> Spot {
        self.attribute(name).map_or(self.spot(), |attribute| Spot(attribute.at))
    }

    /// Of the character with this index in an attribute's text.
    pub fn spot_within(self, name: &str, index: usize) -> Spot {
        let rest = &self.report.text[self.spot_of(name).0..];
        let mut rest = rest.split_once(['"', '\'']).map_or(rest, |(_, value)| value.trim_start());
        for _ in 0..index {
            // A reference such as `&lt;` is one character, and so is a Windows line end.
            let length = match rest.chars().next() {
                Some('&') => rest.find(';').map_or(1, |end| end + 1),
                Some('\r') if rest.starts_with("\r\n") => 2,
                first => first.map_or(0, char::len_utf8),
            };
            rest = &rest[length..];
        }
        Spot(self.report.text.len() - rest.len())
    }

    /// From its first tag's to its last's.
    pub fn lines(self) -> RangeInclusive<usize> {
        self.report.line(self.spot())..=self.report.line(Spot(self.element.past - 1))
    }
}
