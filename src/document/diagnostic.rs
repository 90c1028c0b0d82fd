//! Messages about a file.

use std::fmt;
use std::path::PathBuf;

use super::Topic;

/// Characters of the source line shown on each side of the cause.
const CONTEXT: usize = 50;
/// Messages shown by [`LoadError`]'s `Display`.
const SHOWN: usize = 50;

/// Whether a [`Diagnostic`] stops its file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Nothing is wrong, but the author may want to know.
    Note,
    /// The file loads, but perhaps not as its author meant.
    Warning,
    /// The file, or the body that it is in, does not load.
    Error,
}

/// A message about one spot in a file. It prints with an excerpt of the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether this stops the file from loading.
    pub severity: Severity,
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    pub(crate) topic: Topic,
    before: String,
    after: String,
}

impl Diagnostic {
    /// `before` is the line up to the cause, and `after` the rest of the file.
    pub(super) fn new(
        topic: Topic,
        file: &str,
        line: usize,
        [before, after]: [&str; 2],
        message: &str,
    ) -> Self {
        let column = before.chars().count() + 1;
        let before = before.trim_start();
        let hidden = before.chars().count().saturating_sub(CONTEXT);
        Self {
            severity: topic.severity(),
            topic,
            file: file.to_owned(),
            line,
            column,
            message: printable_message(message),
            before: before.chars().skip(hidden).map(printable).collect(),
            after: after
                .chars()
                .take_while(|&c| c != '\n' && c != '\r')
                .take(CONTEXT)
                .map(printable)
                .collect(),
        }
    }

    /// An error, as the reason for what follows from it.
    pub(crate) fn as_warning(&self, consequence: &str) -> Self {
        let message = format!("{}: {}", consequence.replace(char::is_control, " "), self.message);
        Self { severity: Severity::Warning, topic: Topic::Warning, message, ..self.clone() }
    }

    /// An error at the same place.
    pub(crate) fn saying(&self, message: &str) -> Self {
        Self { message: printable_message(message), ..self.clone() }
    }

    /// Whether [`LoadOptions::skip_unknown`](crate::LoadOptions::skip_unknown) would cure it.
    pub fn is_unknown_modifier(&self) -> bool {
        self.topic == Topic::UnknownModifier
    }
}

/// Control characters would upset a terminal, and tabs the caret.
fn printable(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}

fn printable_message(message: &str) -> String {
    message.chars().take(8 * CONTEXT).map(printable).collect()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, before, after, .. } = self;
        let severity = match self.severity {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        let indent = before.chars().count();
        write!(f, "{file}:{line}:{column}: {severity}: {message}")?;
        write!(f, "\n    {before}{after}\n    {:indent$}^", "")
    }
}

/// Why a file did not load.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read at all.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file has at least one error. The list is in file order and has its warnings too.
    #[error("{}", listing(.0))]
    Invalid(Vec<Diagnostic>),
}

fn listing(diagnostics: &[Diagnostic]) -> String {
    let mut errors_first: Vec<&Diagnostic> = diagnostics.iter().collect();
    errors_first.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
    let mut lines: Vec<String> = errors_first.iter().take(SHOWN).map(ToString::to_string).collect();
    if diagnostics.len() > SHOWN {
        lines.push(format!("and {} more", diagnostics.len() - SHOWN));
    }
    lines.join("\n")
}
