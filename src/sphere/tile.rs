//! The quadtree addresses of a cube whose faces are blown out to a sphere.

use glam::{DVec2, DVec3, UVec2};

/// Each face's first axis, second axis and normal, right-handed.
const FACES: [[DVec3; 3]; 6] = [
    [DVec3::NEG_Z, DVec3::Y, DVec3::X],
    [DVec3::Z, DVec3::Y, DVec3::NEG_X],
    [DVec3::X, DVec3::NEG_Z, DVec3::Y],
    [DVec3::X, DVec3::Z, DVec3::NEG_Y],
    [DVec3::X, DVec3::Y, DVec3::Z],
    [DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z],
];

/// Moves face coordinates so that tiles are of nearly equal size. It stands in for a tangent,
/// whose small differences a GPU cannot take accurately. `patch.wgsl` holds its difference form.
fn spread(at: DVec2) -> DVec2 {
    at * (0.75 + 0.25 * at * at)
}

/// The inverse of [`spread`]: the one real root of its cubic.
fn gather(on_cube: DVec2) -> DVec2 {
    let root = on_cube.map(|x| (2.0 * x + (4.0 * x * x + 1.0).sqrt()).cbrt());
    root - root.recip()
}

/// The part of the unit sphere within a straight-line distance of a point on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cap {
    pub centre: DVec3,
    pub reach: f64,
}

impl Cap {
    /// The reach of a cap that spans `arc` radians from its centre, or the whole sphere.
    pub fn reach_of(arc: f64) -> f64 {
        2.0 * (arc / 2.0).min(std::f64::consts::FRAC_PI_2).sin()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.centre.distance_squared(other.centre) <= (self.reach + other.reach).powi(2)
    }
}

/// One square of the quadtree. Level 0 is a whole face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TileId {
    pub face: u8,
    pub level: u8,
    pub x: u32,
    pub y: u32,
}

impl TileId {
    /// Keeps `x` and `y` within 32 bits.
    pub const DEEPEST: u8 = 31;

    pub fn roots() -> [Self; 6] {
        std::array::from_fn(|face| Self { face: face as u8, level: 0, x: 0, y: 0 })
    }

    /// The tile of `level` that holds a direction, and where in it, from -1 to 1.
    pub fn holding(direction: DVec3, level: u8) -> (Self, DVec2) {
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let [u, v, normal] = FACES[face];
        let on_cube = DVec2::new(direction.dot(u), direction.dot(v)) / direction.dot(normal);
        let side = 1u32 << level;
        let grid = (gather(on_cube) + 1.0) * 0.5 * f64::from(side);
        let cell = grid.as_uvec2().min(UVec2::splat(side - 1));
        let tile = Self { face: face as u8, level, x: cell.x, y: cell.y };
        (tile, (grid - cell.as_dvec2()) * 2.0 - 1.0)
    }

    pub fn children(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|quarter| Self {
            level: self.level + 1,
            x: 2 * self.x + (quarter & 1),
            y: 2 * self.y + (quarter >> 1),
            ..self
        })
    }

    pub fn parent(self) -> Option<Self> {
        let level = self.level.checked_sub(1)?;
        Some(Self { level, x: self.x / 2, y: self.y / 2, ..self })
    }

    /// The four tiles of this level that share an edge with it, over cube edges too.
    pub fn neighbours(self) -> [Self; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| {
            let inside = |at: u32, step: i32| {
                at.checked_add_signed(step).filter(|&moved| moved >> self.level == 0)
            };
            match (inside(self.x, dx), inside(self.y, dy)) {
                (Some(x), Some(y)) => Self { x, y, ..self },
                _ => {
                    let just_outside = DVec2::new(dx.into(), dy.into()) * 1.01;
                    Self::holding(self.direction(just_outside), self.level).0
                }
            }
        })
    }

    /// The face's first axis, second axis and normal.
    pub fn axes(self) -> [DVec3; 3] {
        FACES[usize::from(self.face)]
    }

    /// Half the tile's side, in face coordinates, which run from -1 to 1.
    pub fn half_side(self) -> f64 {
        1.0 / f64::from(1u32 << self.level)
    }

    /// The tile's middle, in face coordinates.
    pub fn middle(self) -> DVec2 {
        (DVec2::new(self.x.into(), self.y.into()) * 2.0 + 1.0) * self.half_side() - 1.0
    }

    /// The unit direction of a point of the tile, given from -1 to 1.
    pub fn direction(self, within: DVec2) -> DVec3 {
        let [u, v, normal] = self.axes();
        let on_cube = spread(self.middle() + within * self.half_side());
        (normal + u * on_cube.x + v * on_cube.y).normalize()
    }

    /// The mean side of the tiles of a level, in radians. No tile's is a tenth longer.
    pub fn arc(level: u8) -> f64 {
        std::f64::consts::FRAC_PI_2 / f64::from(1u32 << level)
    }

    /// The first level whose tiles are no wider than `arc` radians.
    pub fn level_within(arc: f64) -> u8 {
        ((Self::arc(0) / arc).log2().ceil() as u8).min(Self::DEEPEST)
    }

    /// The tiles of a level that may touch a cap. Nothing, if there would be more than `most`.
    pub fn covering(cap: Cap, level: u8, most: usize) -> Option<Vec<Self>> {
        let (first, within) = Self::holding(cap.centre, level);
        let mut found = vec![first];
        if cap.reach < (1.0 - within.abs().max_element()) * 0.25 * Self::arc(level) {
            return Some(found);
        }
        let (mut seen, mut next) = (rustc_hash::FxHashSet::from_iter([first]), 0);
        while let Some(tile) = found.get(next).filter(|_| next < most) {
            let neighbours = tile.neighbours().into_iter();
            found.extend(neighbours.filter(|&tile| seen.insert(tile) && tile.cap().overlaps(cap)));
            next += 1;
        }
        (found.len() <= most).then_some(found)
    }

    /// The smallest cap about the tile's middle that holds it.
    pub fn cap(self) -> Cap {
        let centre = self.direction(DVec2::ZERO);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
        let distances = corners.map(|corner| self.direction(corner.into()).distance(centre));
        Cap { centre, reach: distances.into_iter().fold(0.0, f64::max) }
    }
}

/// Some 1,500 directions, spread evenly.
pub(crate) fn survey_places() -> Vec<DVec3> {
    let split = |tiles: Vec<TileId>, _| tiles.into_iter().flat_map(TileId::children).collect();
    (0..4).fold(TileId::roots().to_vec(), split).into_iter().map(|tile| tile.cap().centre).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tiles_of(level: u8) -> Vec<TileId> {
        (0..level).fold(TileId::roots().to_vec(), |tiles, _| {
            tiles.into_iter().flat_map(TileId::children).collect()
        })
    }

    #[test]
    fn a_direction_finds_its_tile_and_place() {
        for tile in tiles_of(3) {
            let within = DVec2::new(0.3, -0.9);
            let (found, at) = TileId::holding(tile.direction(within), 3);
            assert_eq!(found, tile);
            assert!(at.abs_diff_eq(within, 1e-12));
        }
    }

    #[test]
    fn neighbours_share_an_edge_over_cube_edges_too() {
        let corner = TileId { face: 3, level: 28, x: 0, y: (1 << 28) - 1 };
        let edge_middles = |tile: TileId| {
            [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|at| tile.direction(at))
        };
        for tile in (0..4).flat_map(tiles_of).chain([corner]) {
            for neighbour in tile.neighbours() {
                assert!(neighbour != tile && neighbour.neighbours().contains(&tile));
                let shared = edge_middles(tile)
                    .into_iter()
                    .filter(|a| edge_middles(neighbour).iter().any(|b| a.distance(*b) < 1e-14));
                assert_eq!(shared.count(), 1, "{tile:?} and {neighbour:?}");
            }
        }
    }

    #[test]
    fn tiles_are_of_nearly_equal_size() {
        for tile in tiles_of(4) {
            let side = tile.direction(DVec2::X).distance(tile.direction(DVec2::NEG_X));
            assert!((0.6..1.1).contains(&(side / TileId::arc(4))), "{tile:?}");
        }
    }
}
