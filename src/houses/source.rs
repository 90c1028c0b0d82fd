//! Finds pipelines and skins, which are built in or else files.

use std::path::{Path, PathBuf};

use crate::document::{LoadError, Node, read_text};

/// Which of the built-in names a pipeline's or a skin's source is.
pub fn position_among(names: &[&str], source: &Path) -> Option<usize> {
    names.iter().position(|name| source.as_os_str().eq_ignore_ascii_case(name))
}

pub(super) fn read_source(path: &Path, built_in: &[&str]) -> Result<String, LoadError> {
    if path.extension().is_none() && !path.exists() {
        let cause = std::io::Error::other(format!(
            "it is neither a file nor one of {}",
            built_in.join(", ")
        ));
        return Err(LoadError::Unreadable { path: path.to_owned(), cause });
    }
    read_text(path)
}

/// The source that a file in `folder` names.
pub(crate) fn beside(folder: &Path, source: &str, built_in: &[&str]) -> PathBuf {
    match position_among(built_in, source.as_ref()) {
        Some(_) => source.into(),
        None => folder.join(source.replace('\\', "/")),
    }
}

/// Reports why the file that an attribute names did not load.
pub(crate) fn passed_on<T>(
    node: Node<'_>,
    attribute: &str,
    loaded: Result<T, LoadError>,
) -> Option<T> {
    let report = |error: LoadError| match error {
        LoadError::Invalid(diagnostics) => node.report.adopt(&diagnostics),
        unreadable => node.error_at(attribute, unreadable.to_string()),
    };
    loaded.map_err(report).ok()
}
