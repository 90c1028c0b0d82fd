//! Turns image files into maps.

mod cube;
mod decode;
mod smooth;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::SystemTime;

use rayon::prelude::*;

use crate::program::map::{Map, Precision};
pub(crate) use cube::FACES as CUBE_FACES;
use decode::{Depth, Picture, Samples};

/// An image that a host supplies through [`LoadOptions::images`](crate::LoadOptions::images). Rows run
/// from the top, and a pixel is grey, grey and alpha, RGB or RGBA. A clone is cheap.
#[derive(Clone)]
pub struct Image(Arc<Result<Picture, String>>);

impl Image {
    /// Numbers that are taken as they are, such as metres. A wrong count is an error when it is used.
    pub fn from_floats(size: [u32; 2], floats: Vec<f32>) -> Self {
        Self(Arc::new(Picture::supplied(size, floats.len(), Samples::Floats(floats))))
    }

    /// As [`Self::from_floats`], for the bytes of an ordinary picture.
    pub fn from_bytes(size: [u32; 2], bytes: Vec<u8>) -> Self {
        Self(Arc::new(Picture::supplied(size, bytes.len(), Samples::Bytes(bytes))))
    }

    pub(super) fn load(&self, wanted: Wanted) -> Result<(Vec<Arc<Map>>, Facts), String> {
        maps_of((*self.0).as_ref()?, wanted)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({:?})", (*self.0).as_ref().map(|picture| picture.size))
    }
}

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
    let (maps, facts) = maps_of(&Picture::open(path)?, wanted)?;
    let mut loaded = loaded();
    loaded.retain(|(_, maps, _)| maps[0].strong_count() > 0);
    loaded.push((key, maps.iter().map(Arc::downgrade).collect(), facts));
    Ok((maps, facts))
}

fn maps_of(picture: &Picture, wanted: Wanted) -> Result<(Vec<Arc<Map>>, Facts), String> {
    let facts = Facts { is_raw: picture.depth == Depth::Raw, gaps: picture.gaps() };
    Ok((convert(picture, wanted)?.into_iter().map(Arc::new).collect(), facts))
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
