//! Reads and writes whole files.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::LoadError;

const MOST_BYTES: u64 = 256 << 20;

/// Reads a file as UTF-8, or as whatever its byte-order mark says.
pub fn read_text(path: &Path) -> Result<String, LoadError> {
    read_bytes(path)
        .map(decoded)
        .map_err(|cause| LoadError::Unreadable { path: path.to_owned(), cause })
}

/// As [`read_text`], from a pipe.
pub fn read_piped_text(pipe: impl Read) -> io::Result<String> {
    read_limited(pipe, 0).map(decoded)
}

fn decoded(bytes: Vec<u8>) -> String {
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// A file that is past the limit is refused.
pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    read_limited(&file, file.metadata()?.len())
}

/// A pipe has a `known_length` of 0, and so is refused only once it has been read.
fn read_limited(source: impl Read, known_length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if known_length > MOST_BYTES
        || source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES
    {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MOST_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// Saves a changed [`read_text`] atomically, in the encoding that the file has.
pub fn write_text(path: &Path, text: &str) -> io::Result<()> {
    let old = if path.is_file() { read_bytes(path)? } else { Vec::new() };
    let wide = |order: fn(u16) -> [u8; 2]| {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(order).collect()
    };
    let bytes: Vec<u8> = match old[..] {
        [0xff, 0xfe, ..] => wide(u16::to_le_bytes),
        [0xfe, 0xff, ..] => wide(u16::to_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => [&old[..3], &with_unread_bytes(&old, text)?].concat(),
        _ => with_unread_bytes(&old, text)?,
    };
    write_atomically(path, &bytes)
}

/// Puts back the bytes of `old` that were not UTF-8, such as the accents of a comment in Latin-1.
fn with_unread_bytes(old: &[u8], text: &str) -> io::Result<Vec<u8>> {
    let unread: Vec<&[u8]> =
        old.utf8_chunks().map(|chunk| chunk.invalid()).filter(|bytes| !bytes.is_empty()).collect();
    let pieces: Vec<&str> = text.split(char::REPLACEMENT_CHARACTER).collect();
    if unread.is_empty() || pieces.len() == 1 {
        return Ok(text.into());
    } else if pieces.len() != unread.len() + 1 {
        return Err(io::Error::other("it is not UTF-8, and would lose some letters"));
    }
    let joined = pieces.iter().zip(unread.into_iter().chain([&[][..]]));
    Ok(joined.flat_map(|(piece, bytes)| [piece.as_bytes(), bytes].concat()).collect())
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
    } else if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only").into());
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
