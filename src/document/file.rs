//! Reads and writes whole files.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::LoadError;

const MOST_BYTES: u64 = 256 << 20;

/// Reads a file as UTF-8, or as whatever its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String, LoadError> {
    let unreadable = |cause| LoadError::Unreadable { path: path.to_owned(), cause };
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(unreadable)?;
    if file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MOST_BYTES {
        let limit = format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20);
        return Err(unreadable(std::io::Error::other(limit)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
/// Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for what is too large to hold.
pub(crate) fn write_atomically_with<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut std::fs::File) -> Result<T, E>,
) -> Result<T, E> {
    // Following links keeps a linked file linked.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be replaced.
        return write(&mut std::fs::File::create(path)?);
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // Slow work goes into a file with no name, so that an interrupt leaves nothing behind.
    let mut nameless = tempfile::tempfile_in(folder)?;
    let written = write(&mut nameless)?;
    nameless.rewind()?;
    let mut draft = tempfile::Builder::new()
        .prefix(".terrane")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    io::copy(&mut nameless, draft.as_file_mut())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(io::Error::from)?;
    Ok(written)
}
