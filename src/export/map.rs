//! Writes images, a band of rows at a time.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use glam::DVec3;
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};

use super::{ExportError, Projection, require};
use crate::document::{Colour, write_atomically_with};
use crate::sphere::LatLon;
use crate::surface::Sample;
use crate::world::Body;

/// About how many pixels are held at once.
const BAND: u32 = 1 << 16;

/// What a map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Above the body's radius: as a 16-bit `.png`, as little-endian 16-bit `.raw` or `.r16`, or as a
    /// `.tif` of metres in floats. The other layers are 8-bit `.png`s.
    Height,
    /// Unlit, in sRGB.
    Colour,
    /// Red is east, green north and blue up.
    Normal,
    /// The index of the strongest biome.
    Biome,
}

/// Writes a map in the format that the path's extension names. `progress` is given the share that is done.
///
/// Returns the heights that the least and the greatest of 16 bits stand for, which a PNG also holds as
/// the texts `minHeight` and `maxHeight`. For the other layers they are 0.
pub fn write_map(
    body: &Body,
    layer: Layer,
    projection: Projection,
    path: &Path,
    progress: impl FnMut(f64),
) -> Result<[f64; 2], ExportError> {
    projection.check(body.radius())?;
    let (size, format) =
        (projection.size(), path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
    let formats =
        if layer == Layer::Height { &["png", "tif", "tiff", "raw", "r16"][..] } else { &["png"] };
    require(
        formats.contains(&format.as_str()),
        format!("{} should end in .{}", path.display(), formats.join(" or .")),
    )?;
    let bands = bands(projection, body.radius(), progress);
    write_atomically_with(path, |file| {
        if layer != Layer::Height {
            let spacing = projection.spacing(body.radius());
            let pixels = |places: Vec<LatLon>| {
                Ok(body
                    .samples(&places, spacing)
                    .iter()
                    .zip(&places)
                    .flat_map(|(sample, &place)| pixel(layer, sample, place))
                    .collect())
            };
            let colour =
                if layer == Layer::Biome { png::ColorType::Grayscale } else { png::ColorType::Rgb };
            write_png(file, size, (colour, png::BitDepth::Eight), &[], bands.map(pixels))?;
            return Ok([0.0; 2]);
        }
        // The range is known only at the end, so the heights wait on the disk.
        let (mut waiting, mut range) = (
            tempfile::tempfile_in(
                path.parent().filter(|folder| folder.is_dir()).unwrap_or(".".as_ref()),
            )?,
            [f64::MAX, f64::MIN],
        );
        for heights in bands.map(|places| body.heights(&places)) {
            range = heights
                .iter()
                .fold(range, |[least, most], &height| [least.min(height), most.max(height)]);
            waiting.write_all(bytemuck::cast_slice(
                &heights.iter().map(|&height| height as f32).collect::<Vec<f32>>(),
            ))?;
        }
        let range = [(range[0] * 100.0).floor() / 100.0, (range[1] * 100.0 + 1.0).floor() / 100.0];
        write_heights(file, waiting, size, range, &format)?;
        Ok(range)
    })
}

fn bands(
    projection: Projection,
    radius: f64,
    mut progress: impl FnMut(f64),
) -> impl Iterator<Item = Vec<LatLon>> {
    let [width, height] = projection.size();
    let rows = BAND.div_ceil(width);
    (0..height).step_by(rows as usize).map(move |first| {
        progress(f64::from(first) / f64::from(height));
        (first..height.min(first + rows))
            .flat_map(|row| (0..width).map(move |column| projection.place([column, row], radius)))
            .collect()
    })
}

fn pixel(layer: Layer, sample: &Sample, place: LatLon) -> impl Iterator<Item = u8> + use<> {
    let bytes = match layer {
        Layer::Normal => [place.east(), place.north(), place.up()]
            .map(|axis| (axis.dot(sample.normal) * 127.5 + 128.0) as u8),
        Layer::Biome => [sample.strongest_biome() as u8; 3],
        _ => Colour(sample.colour.max(DVec3::ZERO)).to_srgb(),
    };
    bytes.into_iter().take(if layer == Layer::Biome { 1 } else { 3 })
}

fn write_heights(
    file: &mut File,
    mut heights: File,
    size @ [width, height]: [u32; 2],
    [least, most]: [f64; 2],
    format: &str,
) -> io::Result<()> {
    heights.rewind()?;
    let mut heights = BufReader::new(heights);
    let mut rows = (0..height).map(|_| {
        let mut row = vec![0.0_f32; width as usize];
        heights.read_exact(bytemuck::cast_slice_mut(&mut row)).map(|()| row)
    });
    let words = |row: Vec<f32>, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        row.into_iter()
            .flat_map(|height| {
                order(((f64::from(height) - least) / (most - least) * 65535.0).round() as u16)
            })
            .collect()
    };
    match format {
        "png" => {
            let (kind, texts) = (
                (png::ColorType::Grayscale, png::BitDepth::Sixteen),
                [("minHeight", least), ("maxHeight", most)],
            );
            write_png(file, size, kind, &texts, rows.map(|row| Ok(words(row?, u16::to_be_bytes))))
        }
        "raw" | "r16" => rows.try_for_each(|row| file.write_all(&words(row?, u16::to_le_bytes))),
        _ => {
            let write = || -> tiff::TiffResult<()> {
                let mut encoder = TiffEncoder::new(file)?;
                let mut image = encoder.new_image::<Gray32Float>(width, height)?;
                image.rows_per_strip(1)?;
                rows.try_for_each(|row| image.write_strip(&row?))?;
                image.finish()
            };
            write().map_err(io::Error::other)
        }
    }
}

fn write_png(
    file: &mut File,
    [width, height]: [u32; 2],
    (colour, depth): (png::ColorType, png::BitDepth),
    texts: &[(&str, f64)],
    mut bands: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    let mut encoder = png::Encoder::new(&mut buffered, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    texts.iter().try_for_each(|(name, number)| {
        encoder.add_text_chunk((*name).to_owned(), number.to_string())
    })?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    bands.try_for_each(|band| stream.write_all(&band?))?;
    stream.finish()?;
    writer.finish()?;
    buffered.flush()
}
