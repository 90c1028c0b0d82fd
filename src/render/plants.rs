//! Decides which tiles bear which plants. `plants.wgsl` places them.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec2, Vec4};

use super::Quality;
use super::instances::{INSTANCE_BYTES, Instances};
use super::recorder::Recorder;
use super::resources::uniform;
use super::stages::Stage;
use super::terrain::TileMeshes;
use crate::art::Art;
use crate::lod::{Eye, Forest, Piece};
use crate::planet::{Plant, Species};
use crate::sphere::TileId;
use crate::surface::TILE_CELLS;
use crate::tiles::bindings;

/// The most instances of each of [`Art::meshes`].
const ROOM: [u32; 6] = [16_384, 16_384, 32_768, 65_536, 262_144, 262_144];
/// A tile with more cells to a side is one that is still waiting for its children.
const MOST_CELLS_LOG2: u8 = 8;
/// That one dispatch can take.
const MOST_PLOTS: usize = 65_535;

/// How a kind of plant is spread. Lengths are in its own sizes.
struct Habit {
    /// Between plants, at a density of 1.
    spacing: f64,
    /// How far the first tier is seen, at high quality.
    reach: f64,
    tiers: u8,
    /// Whether each tier's plants are twice the size of the last's.
    grows: bool,
}

const HABITS: [Habit; 4] = [
    Habit { spacing: 0.34, reach: 62.0, tiers: 4, grows: false },
    Habit { spacing: 0.56, reach: 80.0, tiers: 4, grows: false },
    Habit { spacing: 9.0, reach: 330.0, tiers: 6, grows: true },
    Habit { spacing: 0.55, reach: 42.0, tiers: 4, grows: false },
];

uniform! {
    /// Each part is for one [`Plant`].
    "flora": struct Flora {
        /// With its size.
        colours: [Vec4; 4],
        /// Metres, of the first tier.
        reach: Vec4,
        /// Of the lattice's cells that hold one, at a density of 1.
        share: Vec4,
        /// 0 where it takes after the ground.
        own_colour: Vec4,
    }
}

/// A `Plot` of `plants.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Plot {
    first_cell: UVec2,
    origin: Vec2,
    step: f32,
    side: u32,
    tile: u32,
    kind: u32,
    tier: u32,
    key: u32,
}

/// One kind of plant on one body.
struct Growth {
    species: Species,
    /// Of the tiles that are as large as the first tier's cells.
    level: u8,
    share: f64,
    reach: f64,
}

impl Growth {
    fn new(kind: Plant, eye: &Eye, quality: Quality) -> Self {
        let (habit, definition) = (&HABITS[kind as usize], eye.surface.definition());
        let species = definition.terrain.species[kind as usize].unwrap_or(kind.usual());
        let arc = habit.spacing * species.size / definition.radius;
        let level = TileId::level_within(arc);
        let reach = habit.reach * species.size * if quality == Quality::High { 1.0 } else { 0.5 };
        Self { species, level, share: (TileId::arc(level) / arc).powi(2).min(1.0), reach }
    }
}

impl Flora {
    pub fn new(eye: &Eye, quality: Quality) -> Self {
        let growths = Plant::ALL.map(|kind| Growth::new(kind, eye, quality));
        let each = |part: fn(&Growth) -> f64| {
            Vec4::from_array(growths.each_ref().map(|growth| part(growth) as f32))
        };
        Self {
            colours: growths.each_ref().map(|Growth { species, .. }| {
                species.colour.unwrap_or_default().extend(species.size).as_vec4()
            }),
            reach: each(|growth| growth.reach),
            share: each(|growth| growth.share),
            own_colour: each(|growth| growth.species.colour.is_some().into()),
        }
    }
}

pub(super) struct Plants {
    pub instances: Instances,
    /// The meshes that may have instances, each with the size of its largest and how far they are seen.
    present: Vec<(usize, f64, f64)>,
}

impl Plants {
    pub fn new(device: &wgpu::Device, art: &Art) -> Self {
        let meshes = art.meshes.iter().zip(ROOM).map(|(mesh, room)| {
            (mesh.vertices.clone(), mesh.indices.iter().map(|&index| index.into()).collect(), room)
        });
        Self { instances: Instances::new(device, INSTANCE_BYTES, meshes), present: Vec::new() }
    }

    /// The meshes whose shadows would show in a map with texels of so many metres. With 0, all.
    pub fn meshes(&self, texel: f64) -> impl Iterator<Item = usize> {
        let shows = move |&&(_, size, reach): &&(usize, f64, f64)| {
            size > 3.0 * texel && reach > 60.0 * texel
        };
        self.present.iter().filter(shows).map(|&(mesh, ..)| mesh)
    }

    /// The uniforms `frame` and `flora` must be set.
    pub fn place(
        &mut self,
        recorder: &mut Recorder<'_>,
        forest: &mut Forest,
        meshes: &TileMeshes,
        eye: &Eye,
        quality: Quality,
    ) {
        let (mut plots, mut pieces) = (Vec::new(), Vec::<Piece>::new());
        let (definition, camera) = (eye.surface.definition(), &eye.camera);
        let widest = camera.angle_to_corner();
        self.present.clear();
        for kind in Plant::ALL
            .into_iter()
            .filter(|&kind| definition.terrain.species[kind as usize].is_some())
        {
            let (growth, habit) = (Growth::new(kind, eye, quality), &HABITS[kind as usize]);
            let scale = f64::from(1 << (habit.tiers - 1));
            let (size, reach) =
                (growth.species.size * if habit.grows { scale } else { 1.0 }, growth.reach * scale);
            let near = forest.select_within(eye, 0.0, |bounds| {
                let (distance, radius) =
                    (bounds.middle().length(), bounds.diagonal() / 2.0 + 12.0 * size);
                bounds.gap().length() < reach
                    && (distance < radius
                        || bounds.middle().angle_between(camera.forward())
                            < widest + (radius / distance).asin())
            });
            for piece in near.iter() {
                let is_seen = |tier: &u8| {
                    camera.focal_length() / piece.scale < growth.reach * f64::from(1 << tier)
                };
                let tiers = (0..habit.tiers.min(growth.level + 1)).filter(is_seen);
                let key = |tier: u8| {
                    u32::from_le_bytes([piece.tile.face, kind as u8, tier, 0])
                        ^ (definition.seed as u32).wrapping_mul(0x9e37_79b1)
                };
                plots.extend(tiers.filter_map(|tier| {
                    let plot = plot(piece.tile, growth.level - tier)?;
                    Some(Plot {
                        tile: pieces.len() as u32,
                        kind: kind as u32,
                        tier: tier.into(),
                        key: key(tier),
                        ..plot
                    })
                }));
                pieces.push(*piece);
            }
            match kind {
                _ if near.is_empty() => {}
                Plant::Conifer | Plant::Broadleaf => self.present.extend([
                    (kind as usize, size, 0.14 * growth.reach),
                    (kind as usize + 4, size, reach),
                ]),
                _ => self.present.push((
                    kind as usize,
                    size / if habit.grows { 1.0 } else { 4.0 },
                    reach,
                )),
            }
        }
        self.present.sort_by(|a, b| a.2.total_cmp(&b.2));
        plots.truncate(MOST_PLOTS);
        self.instances.clear(recorder.device);
        recorder.set_buffer(
            "plots",
            &bindings::filled(recorder.device, "plots", &plots, wgpu::BufferUsages::STORAGE),
        );
        recorder.set_buffer("plot_tiles", &meshes.upload(recorder.device, &pieces, eye));
        recorder.set_buffer("placed", &self.instances.placed);
        recorder.set_buffer("draws", &self.instances.draws);
        recorder.compute(Stage::Placing, UVec3::new(plots.len() as u32, 1, 1));
    }
}

/// The cells that a tile has of the lattice of tiles of `level`. One that is smaller has part of one.
fn plot(tile: TileId, level: u8) -> Option<Plot> {
    let (finer, coarser) = (level.saturating_sub(tile.level), tile.level.saturating_sub(level));
    let at = UVec2::new(tile.x, tile.y);
    (finer <= MOST_CELLS_LOG2).then(|| Plot {
        first_cell: at >> coarser << finer,
        origin: (at - (at >> coarser << coarser)).as_vec2() * -(TILE_CELLS as f32),
        step: TILE_CELLS as f32 * (f32::from(coarser) - f32::from(finer)).exp2(),
        side: 1 << finer,
        ..Plot::zeroed()
    })
}

#[test]
fn records_are_as_large_as_the_shaders_take_them() {
    assert_eq!(crate::render::source::size_of_struct("Plot"), size_of::<Plot>());
}
