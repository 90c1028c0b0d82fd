//! Writes a region as glTF.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::glb::{Glb, Primitive, material};
use super::{ExportError, Projection, Square, require};
use crate::document::write_atomically_with;
use crate::houses::Finish;
use crate::sphere::LatLon;
use crate::world::Body;

/// Cells along a side of each mesh of the ground.
const CELLS: u32 = 128;
const MOST_SAMPLES: u32 = 4097;
const MOST_HOUSES: usize = 2000;

/// How much of each house a mesh has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Houses {
    /// Only its pad.
    None,
    /// What is seen from outside, which takes about 1 MB.
    Shells,
    /// Its rooms too.
    Furnished,
}

/// Writes a square of ground with vertex colours, and the houses on it, as a `.glb`. `progress` is given
/// the share that is done. Returns how many houses it has.
///
/// The origin is the ground in its middle, with x east, y up and z south. The body's curve is kept.
pub fn write_mesh(
    body: &Body,
    square: Square,
    detail: Houses,
    path: &Path,
    mut progress: impl FnMut(f64),
) -> Result<usize, ExportError> {
    let (projection, radius) = (Projection::Square(square), body.radius());
    projection.check(radius)?;
    require(
        square.samples <= MOST_SAMPLES,
        format!("a mesh has a limit of {MOST_SAMPLES} samples to a side"),
    )?;
    require(
        detail == Houses::None || !body.has_houses() || square.metres <= 70_000.0,
        "a mesh with houses has a limit of 70 km to a side",
    )?;
    let (origin, back) =
        (square.at.up() * (radius + body.height(square.at)), square.rotation().inverse());
    let local = |point: DVec3| (back * (point - origin)).as_vec3();
    let mut houses = if detail == Houses::None {
        Vec::new()
    } else {
        body.houses_near(square.at, 0.71 * square.metres)
    };
    houses.retain(|house| {
        (back * house.site().at.up() * radius).with_y(0.0).abs().max_element()
            <= square.metres / 2.0
    });
    require(
        houses.len() <= MOST_HOUSES,
        format!("there are {} houses, and a mesh has a limit of {MOST_HOUSES}", houses.len()),
    )?;

    let (last, mut glb) = (square.samples - 1, Glb::new(tempfile::tempfile()?));
    let starts = || (0..last).step_by(CELLS as usize);
    let (steps, mut done) = (starts().count().pow(2) + houses.len(), 0);
    let mut step = || {
        done += 1;
        progress(f64::from(done) / steps as f64);
    };
    for (left, top) in starts().flat_map(|top| starts().map(move |left| (left, top))) {
        let [columns, rows] = [left, top].map(|first| CELLS.min(last - first));
        let places: Vec<LatLon> = (0..=rows)
            .flat_map(|row| {
                (0..=columns).map(move |column| square.place([left + column, top + row], radius))
            })
            .collect();
        let samples = body.samples(&places, projection.spacing(radius));
        let corners =
            (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let ground = Primitive {
            points: places
                .iter()
                .zip(&samples)
                .map(|(place, sample)| local(place.up() * (radius + sample.height)))
                .collect(),
            normals: samples.iter().map(|sample| (back * sample.normal).as_vec3()).collect(),
            colours: samples
                .iter()
                .map(|sample| sample.colour.as_vec3().clamp(Vec3::ZERO, Vec3::ONE))
                .collect(),
            indices: corners
                .flat_map(|corner| {
                    [0, columns + 1, 1, 1, columns + 1, columns + 2].map(|onward| corner + onward)
                })
                .collect(),
        };
        glb.add("ground", Default::default(), [(material(Finish::Plain, Vec3::ONE), ground)])?;
        step();
    }
    for house in &houses {
        let building = if detail == Houses::Furnished {
            house.building()
        } else {
            house.shell().map(|data| data.build(house.footing()))
        };
        let building = building.map_err(|error| ExportError::Request(error.to_string()))?;
        glb.add(
            house.site().pipeline.name(),
            (local(house.origin()), (back * house.rotation()).as_quat()),
            building.primitives(),
        )?;
        step();
    }
    write_atomically_with(path, |file| glb.finish(file))?;
    Ok(houses.len())
}
