//! What can be asked of a place beyond its height.

use std::array::from_fn;

use glam::DVec3;

use super::{Surface, in_batches};
use crate::planet::SLOT_COUNT;
use crate::program::{Program, Value};
use crate::sphere::LatLon;

/// Metres over which [`Ground::normal`] is taken.
const FOOTPRINT: f64 = 0.1;

/// What a game needs to know to stand somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Metres above the body's radius, under water too.
    pub height: f64,
    /// In the body's frame, taken over 10 cm.
    pub normal: DVec3,
    /// The index of the strongest biome.
    pub biome: usize,
}

/// All that the modifiers and edits give at one place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// Metres above the body's radius, under water too.
    pub height: f64,
    /// In the body's frame.
    pub normal: DVec3,
    /// Linear and unlit.
    pub colour: DVec3,
    /// Of the sea, as the Water pass leaves it, and likewise linear. It is black on a dry body.
    pub water: DVec3,
    /// The common slots after the last pass.
    pub data: [f64; SLOT_COUNT],
    /// Each biome's strength.
    pub biomes: Vec<f64>,
}

impl Sample {
    pub(crate) fn strongest_biome(&self) -> usize {
        index_of_greatest(self.biomes.iter().copied())
    }

    /// `outputs` are those of [`Surface::everything`].
    pub(crate) fn new(normal: DVec3, outputs: &[f64]) -> Self {
        let (data, biomes) = outputs[7..].split_at(SLOT_COUNT);
        Self {
            height: outputs[3],
            normal,
            colour: DVec3::from_slice(outputs),
            water: DVec3::from_slice(&outputs[4..]),
            data: from_fn(|slot| data[slot]),
            biomes: biomes.to_vec(),
        }
    }
}

/// A place, and the four around it that give its normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stencil {
    pub up: DVec3,
    /// East, west, north and south.
    pub around: [DVec3; 4],
}

impl Stencil {
    /// `arc` is the distance between opposite places, in radians.
    pub fn new(place: LatLon, arc: f64) -> Self {
        let (up, east) = (place.up(), place.east());
        let (sin, cos) = (arc.min(1.0) / 2.0).sin_cos();
        Self {
            up,
            around: [east, -east, up.cross(east), east.cross(up)].map(|way| up * cos + way * sin),
        }
    }

    pub fn normal(&self, radius: f64, heights: [f64; 4]) -> DVec3 {
        let across = |a: usize, b: usize| {
            let (to, from) = (self.around[a], self.around[b]);
            (to - from) * radius + to * heights[a] - from * heights[b]
        };
        across(0, 1).cross(across(2, 3)).normalize_or(self.up)
    }

    pub fn slope(&self, normal: DVec3) -> f64 {
        1.0 - normal.dot(self.up)
    }
}

impl Surface {
    /// The program whose outputs are the colour, the height, the water, the common slots and the biome strengths.
    pub fn everything(&self) -> &Program {
        self.natural.everything.get_or_init(|| {
            let terrain = &self.definition().terrain;
            let outputs = [
                &terrain.look[..3],
                &[Value::HEIGHT],
                &terrain.water,
                &terrain.slots,
                &terrain.strengths,
            ]
            .concat();
            terrain.program(&outputs)
        })
    }

    /// The colour that the sea would have along a direction, if the ground there were at `height`.
    pub fn water_over(&self, up: DVec3, height: f64) -> DVec3 {
        Sample::new(up, self.everything().evaluate([up], [0.0], |_, _| height).as_flattened()).water
    }

    pub fn ground(&self, place: LatLon) -> Ground {
        let [ground] = self.grounds_of([place]);
        ground
    }

    pub fn grounds(&self, places: &[LatLon]) -> Vec<Ground> {
        in_batches(places, |batch| self.grounds_of(batch))
    }

    /// The program whose outputs are the height and the biome strengths.
    pub(super) fn strengths(&self) -> &Program {
        self.natural.strengths.get_or_init(|| {
            let terrain = &self.definition().terrain;
            let outputs = [&[Value::HEIGHT], &terrain.strengths[..]].concat();
            terrain.program(&outputs)
        })
    }

    fn grounds_of<const N: usize>(&self, places: [LatLon; N]) -> [Ground; N] {
        let stencils = places.map(|place| Stencil::new(place, FOOTPRINT / self.radius()));
        let (normals, outputs) = (
            self.normals(&stencils),
            self.run(self.strengths(), stencils.map(|stencil| stencil.up), [0.0; N]),
        );
        from_fn(|lane| Ground {
            height: outputs[0][lane],
            normal: normals[lane],
            biome: strongest(&outputs, lane),
        })
    }

    /// Normals, and so slope colours, are taken over `spacing` metres.
    pub fn samples(&self, places: &[LatLon], spacing: f64) -> Vec<Sample> {
        in_batches(places, |places| {
            let (normals, outputs) = self.run_with_normals(self.everything(), places, spacing);
            from_fn(|lane| {
                let outputs: Vec<f64> = outputs.iter().map(|output| output[lane]).collect();
                let sample = Sample::new(normals[lane], &outputs);
                Sample { colour: self.worked_colour(places[lane].up(), sample.colour), ..sample }
            })
        })
    }

    /// The normals over `spacing` metres, and a program's outputs with the slopes that they give.
    pub(super) fn run_with_normals<const N: usize>(
        &self,
        program: &Program,
        places: [LatLon; N],
        spacing: f64,
    ) -> ([DVec3; N], Vec<[f64; N]>) {
        let stencils = places.map(|place| Stencil::new(place, spacing / self.radius()));
        let (ups, normals) = (stencils.map(|stencil| stencil.up), self.normals(&stencils));
        (normals, self.run(program, ups, from_fn(|lane| stencils[lane].slope(normals[lane]))))
    }

    fn normals<const N: usize>(&self, stencils: &[Stencil; N]) -> [DVec3; N] {
        let heights =
            [0, 1, 2, 3].map(|way| self.heights_of(stencils.map(|stencil| stencil.around[way])));
        from_fn(|lane| stencils[lane].normal(self.radius(), heights.map(|way| way[lane])))
    }
}

/// `outputs` are those of [`Surface::strengths`].
pub(super) fn strongest<const N: usize>(outputs: &[[f64; N]], lane: usize) -> usize {
    index_of_greatest(outputs[1..].iter().map(|strength| strength[lane]))
}

/// The first, of several that are equal.
fn index_of_greatest(strengths: impl Iterator<Item = f64>) -> usize {
    strengths.enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(index, _)| index)
}
