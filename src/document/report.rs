//! Collects what readers have to say about a file.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use super::{Diagnostic, Severity};

/// Of each topic. Beyond it, a body still gets its first error.
const MOST_MESSAGES: usize = 200;

/// A place in a file, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Spot(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Error,
    /// An error that leaving the modifier out would cure.
    UnknownModifier,
    Warning,
    /// Something that works, but is often a mistake.
    Lint,
    Note,
}

impl Topic {
    pub(super) fn severity(self) -> Severity {
        match self {
            Self::Error | Self::UnknownModifier => Severity::Error,
            Self::Warning | Self::Lint => Severity::Warning,
            Self::Note => Severity::Note,
        }
    }
}

/// Something in a planet file that terrane understands and the game may not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Extension {
    /// From 1.
    pub line: usize,
    /// What it is.
    pub what: String,
}

pub(crate) struct Report<'t> {
    file: &'t str,
    pub(super) text: &'t str,
    line_starts: OnceCell<Vec<usize>>,
    said: RefCell<Said>,
}

#[derive(Default)]
struct Said {
    untaken: Vec<Diagnostic>,
    has_untaken_error: bool,
    /// By topic.
    counts: [usize; 5],
    seen: FxHashSet<(Option<Spot>, String)>,
    extensions: Vec<Extension>,
}

impl<'t> Report<'t> {
    pub(super) fn new(file: &'t str, text: &'t str) -> Self {
        Self { file, text, line_starts: OnceCell::new(), said: RefCell::default() }
    }

    pub fn say(&self, topic: Topic, spot: Spot, message: String) {
        let said = &mut *self.said.borrow_mut();
        let is_error = topic.severity() == Severity::Error;
        let is_first_error = is_error && !std::mem::replace(&mut said.has_untaken_error, true);
        let count = &mut said.counts[topic as usize];
        // A warning or a note that holds in many places is given once.
        let place = (is_error || topic == Topic::Lint).then_some(spot);
        let is_news = *count < MOST_MESSAGES && said.seen.insert((place, message.clone()));
        if is_news || is_first_error {
            *count += 1;
            said.untaken.push(self.diagnostic(topic, spot, &message));
        }
    }

    pub(super) fn diagnostic(&self, topic: Topic, spot: Spot, message: &str) -> Diagnostic {
        let (line, at) = (self.line(spot), self.text.floor_char_boundary(spot.0));
        let before = &self.text[self.line_starts()[line - 1]..at];
        Diagnostic::new(topic, self.file, line, [before, &self.text[at..]], message)
    }

    /// Passes on what was said of another file that this one names.
    pub fn adopt(&self, diagnostics: &[Diagnostic]) {
        let said = &mut *self.said.borrow_mut();
        said.has_untaken_error |= diagnostics.iter().any(|other| other.severity == Severity::Error);
        said.untaken.extend_from_slice(diagnostics);
    }

    pub fn extension(&self, spot: Spot, what: String) {
        self.said.borrow_mut().extensions.push(Extension { line: self.line(spot), what });
    }

    /// From 1.
    pub fn line(&self, Spot(at): Spot) -> usize {
        self.line_starts().partition_point(|&start| start <= at)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let ends = self
                .text
                .match_indices(['\n', '\r'])
                .filter(|&(at, _)| !self.text[at..].starts_with("\r\n"));
            [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
        })
    }

    /// Whether no further error would be kept.
    pub fn is_full(&self) -> bool {
        self.has_error() && self.said.borrow().counts[Topic::Error as usize] >= MOST_MESSAGES
    }

    /// Whether there has been an error since the last [`Self::take`].
    pub fn has_error(&self) -> bool {
        self.said.borrow().has_untaken_error
    }

    /// What has been said since the last call, in file order.
    pub fn take(&self) -> Vec<Diagnostic> {
        let mut said = self.said.borrow_mut();
        said.has_untaken_error = false;
        said.untaken.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        std::mem::take(&mut said.untaken)
    }

    /// In file order.
    pub fn extensions(&self) -> Vec<Extension> {
        let mut extensions = std::mem::take(&mut self.said.borrow_mut().extensions);
        extensions.sort();
        extensions.dedup();
        extensions
    }
}
