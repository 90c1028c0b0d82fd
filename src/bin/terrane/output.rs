//! Writes results and messages. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// It fails once the reader has gone, which ends a command whose only work is to print.
pub fn print(text: impl Display) -> Result<()> {
    writeln!(std::io::stdout(), "{text}").context("cannot write to standard output")
}

/// As [`print`], for a command that must finish whether or not anyone reads.
pub fn report<T: Display>(text: T) -> Result<()> {
    print(text).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// On standard error.
pub fn say(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    terrane::plumbing::write_atomically(path, bytes)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn save_png(path: &Path, picture: &image::RgbImage) -> Result<()> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png)?;
    save(path, png.get_ref())
}
