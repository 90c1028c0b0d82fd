//! `terrane edit`

use std::path::PathBuf;

use anyhow::Result;
use terrane::{Edit, EditFile, LatLon};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Raise,
    Lower,
    Flatten,
    Crater,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The edits file, which is created if need be
    file: PathBuf,
    #[arg(ignore_case = true)]
    kind: Kind,
    /// Degrees north
    #[arg(long, allow_hyphen_values = true)]
    lat: f64,
    /// Degrees east
    #[arg(long, allow_hyphen_values = true)]
    lon: f64,
    /// Where the edit ends
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    radius: f64,
    /// The change at the centre; for flatten, the height to level to
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    amount: f64,
}

pub fn run(&Arguments { ref file, kind, lat, lon, radius, amount }: &Arguments) -> Result<()> {
    let at = LatLon::new(lat, lon);
    let edit = match kind {
        Kind::Raise => Edit::Raise { at, radius, amount },
        Kind::Lower => Edit::Lower { at, radius, amount },
        Kind::Flatten => Edit::Flatten { at, radius, height: amount },
        Kind::Crater => Edit::Crater { at, radius, depth: amount },
    };
    edit.check()?;
    Ok(EditFile::open_or_new(file)?.amend(&[], &[&edit])?)
}
