//! Turns image files into maps.

mod cube;
mod decode;
mod smooth;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::SystemTime;

use rayon::prelude::*;

use crate::program::map::{Map, Precision};
use decode::{Depth, Picture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wanted {
    /// Red, green and blue, as they are stored.
    Colour,
    Channel(usize),
    /// Of a strip of six cube faces.
    CubeChannel(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    /// Whether its numbers are measurements. If not, they run from 0 to 1.
    pub is_raw: bool,
    /// How many of them were missing, and became 0.
    pub gaps: usize,
}

/// A file is taken to be unchanged while its size and time are.
type Key = (PathBuf, u64, SystemTime, Wanted);
type Entry = (Key, Vec<Weak<Map>>, Facts);

/// The maps that some world still holds, so that loading a planet again reads no image again.
static LOADED: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

/// A map for each channel that is wanted.
pub(super) fn load(path: &Path, wanted: Wanted) -> Result<(Vec<Arc<Map>>, Facts), String> {
    let identify = || -> std::io::Result<Key> {
        let metadata = path.metadata()?;
        match metadata.is_file() {
            true => Ok((path.canonicalize()?, metadata.len(), metadata.modified()?, wanted)),
            false => Err(std::io::Error::other("it is not a file")),
        }
    };
    let key = identify().map_err(|error| error.to_string())?;
    let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let held = loaded().iter().filter(|(other, ..)| *other == key).find_map(|(_, maps, facts)| {
        Some((maps.iter().map(Weak::upgrade).collect::<Option<_>>()?, *facts))
    });
    if let Some(held) = held {
        return Ok(held);
    }
    let picture = Picture::open(path)?;
    let facts = Facts { is_raw: picture.depth == Depth::Raw, gaps: picture.gaps() };
    let maps: Vec<Arc<Map>> = convert(&picture, wanted)?.into_iter().map(Arc::new).collect();
    let mut loaded = loaded();
    loaded.retain(|(_, maps, _)| maps[0].strong_count() > 0);
    loaded.push((key, maps.iter().map(Arc::downgrade).collect(), facts));
    Ok((maps, facts))
}

fn convert(picture: &Picture, wanted: Wanted) -> Result<Vec<Map>, String> {
    let precision = if picture.depth == Depth::Raw { Precision::Floats } else { Precision::Words };
    let (size @ [width, height], is_cube) =
        (picture.size, matches!(wanted, Wanted::CubeChannel(_)));
    let plain = |channel| Map::new(size, precision, |row| picture.line(row, channel));
    let (Wanted::Channel(channel) | Wanted::CubeChannel(channel)) = wanted else {
        return Ok((0..3).map(plain).collect());
    };
    if channel == 3 && !picture.has_alpha() {
        return Err("it has no alpha channel".into());
    } else if is_cube && width != 6 * height {
        return Err(format!(
            "it is {width}x{height}, and a strip of cube faces is six times as wide as high"
        ));
    } else if !is_cube && picture.depth != Depth::Bytes {
        return Ok(vec![plain(channel)]);
    }
    let size = if is_cube { [4 * height, 2 * height] } else { size };
    let line = |row| {
        if is_cube { cube::line(picture, channel, size, row) } else { picture.line(row, channel) }
    };
    let mut lines: Vec<Vec<f32>> = (0..size[1]).into_par_iter().map(line).collect();
    if picture.depth == Depth::Bytes {
        smooth::remove_steps(&mut lines, line);
    }
    Ok(vec![Map::new(size, precision, |row| lines[row].clone())])
}
