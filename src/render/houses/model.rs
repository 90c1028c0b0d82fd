//! One house at one level of detail, or one tile's far lights, as the GPU takes them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DQuat, DVec3, Mat4, Vec3, Vec4};

use crate::houses::{Finish, Group, Instance, Mesh, RoomLight};
use crate::lod::Eye;
use crate::sphere::TileId;
use crate::surface::Surface;
use crate::surface::villages::House;

/// Of a piece's `kind`. `houses.wgsl` must agree.
const FAR_LIGHT: u32 = 16;
const SWINGS: u32 = 32;
const FURNISHED: u32 = 64;
const ROUND: u32 = 128;
pub(super) const ROOM_SHIFT: u32 = 8;
/// That light one room.
const WINDOWS: usize = 7;
/// Metres from the ground to a far light. The shader adds to that with distance.
const LIGHT_HEIGHT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    Whole,
    Shell,
    Block,
}

/// A `Piece` of `houses.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Piece {
    pub rows: [Vec4; 3],
    /// The square root of the colour, and the wear.
    pub paint: [u8; 4],
    /// The finish, flags, and one more than the index of its room.
    pub kind: u32,
    pub model: u32,
    pub draw: u32,
}

/// The lamp, then the windows. Each has the way that it faces plus 1 in w, or 0 if it is not there.
pub(super) type Room = [Vec4; 1 + WINDOWS];

/// Pieces of one mesh share a draw if they share this.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Manner {
    pub is_mirrored: bool,
    pub is_glass: bool,
}

pub(super) struct Model {
    pub origin: DVec3,
    pub rotation: DQuat,
    pub above_sea: f64,
    pub pieces: Vec<(Arc<Mesh>, Manner, Vec<Piece>)>,
    pub rooms: Vec<Room>,
}

impl Piece {
    fn new(transform: Affine3A, colour: Vec3, wear: f32, kind: u32) -> Self {
        let rows = Mat4::from(transform).transpose();
        let paint = (colour.max(Vec3::ZERO).map(f32::sqrt).extend(wear) * 255.0 + 0.5)
            .to_array()
            .map(|part| part as u8);
        Self { rows: [rows.x_axis, rows.y_axis, rows.z_axis], paint, kind, model: 0, draw: 0 }
    }
}

impl Model {
    pub fn of_house(house: &House, detail: Detail, eye: &Eye) -> Self {
        let shell = || house.shell().map(|data| data.build(house.footing()));
        let building = match detail {
            Detail::Whole => house.building().or_else(|_| shell()),
            Detail::Shell => shell(),
            Detail::Block => house.shell().map(|data| data.build_block(house.footing())),
        };
        let (building, mut pieces) = (building.unwrap_or_default(), Vec::new());
        for Group { mesh, instances } in &building.groups {
            let is_round = mesh
                .triangles
                .iter()
                .any(|&[a, b, _]| mesh.normals[a as usize] != mesh.normals[b as usize]);
            let flags =
                FURNISHED * u32::from(detail == Detail::Whole) + ROUND * u32::from(is_round);
            let piece =
                |&Instance { transform, colour, finish, wear, room, swings, .. }: &Instance| {
                    let room = room.map_or(0, |room| u32::from(room) + 1);
                    Piece::new(
                        transform,
                        colour,
                        wear,
                        finish as u32 + flags + SWINGS * u32::from(swings) + (room << ROOM_SHIFT),
                    )
                };
            for manner in
                (0..4).map(|bits| Manner { is_mirrored: bits & 1 == 1, is_glass: bits > 1 })
            {
                let is_alike = |instance: &&Instance| {
                    manner
                        == Manner {
                            is_mirrored: instance.is_mirrored(),
                            is_glass: instance.finish == Finish::Glass,
                        }
                };
                let alike: Vec<Piece> = instances.iter().filter(is_alike).map(piece).collect();
                pieces.extend((!alike.is_empty()).then(|| (mesh.clone(), manner, alike)));
            }
        }
        let sea =
            eye.surface.definition().sea.map_or(f64::MIN, |sea| eye.surface.radius() + sea.level);
        let above_sea = (house.origin().length() - sea).min(6e4);
        Self {
            origin: house.origin(),
            rotation: house.rotation(),
            above_sea,
            pieces,
            rooms: building.rooms.iter().map(room).collect(),
        }
    }

    pub fn of_lights(surface: &Surface, tile: TileId) -> Self {
        let origin = tile.cap().centre * surface.radius();
        let light = |point: DVec3| {
            let place = (point + point.normalize() * LIGHT_HEIGHT - origin).as_vec3();
            // Most are faint, and a few are bright.
            let brightness = 0.08 + point.x.abs().fract().powi(4) as f32;
            Piece::new(
                Affine3A::from_translation(place),
                Vec3::new(1.0, 0.72, 0.42) * brightness.min(1.0),
                0.0,
                FAR_LIGHT,
            )
        };
        let pieces = vec![(
            Mesh::cube(),
            Manner::default(),
            surface.sample_villages(tile).into_iter().map(light).collect(),
        )];
        Self { origin, rotation: DQuat::IDENTITY, above_sea: 100.0, pieces, rooms: Vec::new() }
    }

    /// Its pieces, where one with many triangles counts as several.
    pub fn weight(&self) -> usize {
        self.pieces
            .iter()
            .map(|(mesh, _, pieces)| pieces.len() * (mesh.triangles.len() / 128).max(1))
            .sum()
    }
}

fn room(RoomLight { lamp, windows, .. }: &RoomLight) -> Room {
    let mut room = [lamp.map_or(Vec4::ZERO, |lamp| lamp.extend(1.0)); 1 + WINDOWS];
    let mut spread = windows.iter().step_by(windows.len().div_ceil(WINDOWS).max(1));
    room[1..].fill_with(|| {
        spread.next().map_or(Vec4::ZERO, |&(at, facing)| at.extend(f32::from(facing as u8 + 1)))
    });
    room
}
