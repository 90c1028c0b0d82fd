//! Finds the stamps near a place. An insertion copies only its own path, so snapshots are cheap.

use std::sync::Arc;

use glam::{DVec3, U64Vec3, UVec3};

use super::Stamp;
use crate::sphere::Cap;

/// A leaf splits when it holds more stamps than this that would fit its children.
const BUCKET: usize = 8;

/// A cube of an octree around the unit sphere.
#[derive(Clone, Copy)]
struct Cube {
    centre: DVec3,
    half: f64,
}

impl Cube {
    const ROOT: Self = Self { centre: DVec3::ZERO, half: 1.001 };

    fn child(self, octant: usize) -> Self {
        let way =
            DVec3::from_array([1, 2, 4].map(|bit| if octant & bit == 0 { -0.5 } else { 0.5 }));
        Self { centre: self.centre + way * self.half, half: self.half / 2.0 }
    }

    fn overlaps(self, cap: Cap) -> bool {
        ((cap.centre - self.centre).abs() - self.half).max(DVec3::ZERO).length_squared()
            <= cap.reach * cap.reach
    }

    /// A bit for each of the cube's 4 by 4 by 4 cells that a cap may cover.
    fn cells(self, cap: Cap) -> u64 {
        let [first, last] = [-cap.reach, cap.reach].map(|reach| {
            ((cap.centre + reach - self.centre) * (2.0 / self.half) + 2.0)
                .as_uvec3()
                .min(UVec3::splat(3))
        });
        let bits = |axis: usize, stride: u32| {
            (first[axis]..=last[axis]).map(|cell| 1 << (cell * stride)).sum::<u64>()
        };
        bits(0, 1) * bits(1, 4) * bits(2, 16)
    }

    /// Stamps that reach further than this stay out of the children.
    fn largest_passed_down(self) -> f64 {
        self.half / 4.0
    }
}

/// A limit on what some stamps can do to the ground, in whatever order they come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Influence {
    /// The most that they can lower and raise it by.
    changes: [f64; 2],
    /// The least and greatest heights that they level it to.
    targets: [f64; 2],
    /// The greatest of their radii.
    pub widest: f64,
}

impl Default for Influence {
    fn default() -> Self {
        Self { changes: [0.0; 2], targets: [f64::INFINITY, f64::NEG_INFINITY], widest: 0.0 }
    }
}

impl Influence {
    pub fn of(stamp: &Stamp) -> Self {
        let targets = stamp.widen(Self::default().targets);
        let changes = if targets[0].is_finite() { [0.0; 2] } else { stamp.widen([0.0; 2]) };
        Self { changes, targets, widest: stamp.radius }
    }

    /// Of stamps that may overlap.
    pub fn and(self, other: Self) -> Self {
        Self { changes: [0, 1].map(|end| self.changes[end] + other.changes[end]), ..self.or(other) }
    }

    /// Of stamps in different places.
    fn or(self, other: Self) -> Self {
        let hull = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        Self {
            changes: hull(self.changes, other.changes),
            targets: hull(self.targets, other.targets),
            widest: self.widest.max(other.widest),
        }
    }

    pub fn widen(self, [least, most]: [f64; 2]) -> [f64; 2] {
        [least.min(self.targets[0]) + self.changes[0], most.max(self.targets[1]) + self.changes[1]]
    }
}

#[derive(Clone, Debug, Default)]
struct Child {
    /// The [`Cube::cells`] that any stamp in it covers. Most height queries stop here, and so
    /// spare the cache the leaves.
    covered: u64,
    index: Option<Arc<Index>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// In order, each with its cap, which saves a cache miss for each that is passed over.
    stamps: Vec<(Cap, Arc<Stamp>)>,
    children: Option<[Child; 8]>,
    /// How many of the stamps could go to children.
    small: usize,
    of_stamps: Influence,
    of_children: Influence,
}

impl Index {
    pub fn insert(&mut self, stamp: &Arc<Stamp>) {
        self.insert_in(Cube::ROOT, stamp.cap(), stamp);
    }

    fn insert_in(&mut self, cube: Cube, cap: Cap, stamp: &Arc<Stamp>) {
        let is_small = cap.reach <= cube.largest_passed_down();
        if let (true, Some(children)) = (is_small, &mut self.children) {
            for (octant, child) in children.iter_mut().enumerate() {
                if cube.child(octant).overlaps(cap) {
                    child.covered |= cube.child(octant).cells(cap);
                    let child = Arc::make_mut(child.index.get_or_insert_default());
                    child.insert_in(cube.child(octant), cap, stamp);
                    self.of_children = self.of_children.or(child.of_stamps.and(child.of_children));
                }
            }
            return;
        }
        self.stamps.push((cap, stamp.clone()));
        self.of_stamps = self.of_stamps.and(Influence::of(stamp));
        self.small += usize::from(is_small);
        if self.small > BUCKET {
            let leaf = std::mem::replace(
                self,
                Self { children: Some(Default::default()), ..Self::default() },
            );
            leaf.stamps.iter().for_each(|(cap, stamp)| self.insert_in(cube, *cap, stamp));
        }
    }

    /// The stamps that may cover a point, in order.
    pub fn at(&self, point: DVec3) -> Vec<&Stamp> {
        let (mut found, mut next, spot) =
            (Vec::new(), Some(self), Cap { centre: point, reach: 0.0 });
        // As binary fractions of the root, the coordinates spell the way down.
        let mut path = ((point / Cube::ROOT.half + 1.0) * 2.0_f64.powi(63)).as_u64vec3();
        while let Some(node) = next {
            found.extend(
                node.stamps.iter().filter(|(cap, _)| cap.overlaps(spot)).map(|(_, stamp)| &**stamp),
            );
            let octant = (path >> 63_u32).dot(U64Vec3::new(1, 2, 4));
            path <<= 1_u32;
            let cell = (path >> 62_u32).dot(U64Vec3::new(1, 4, 16));
            let child = node.children.as_ref().map(|children| &children[octant as usize]);
            next = child
                .filter(|child| child.covered >> cell & 1 == 1)
                .and_then(|child| child.index.as_deref());
        }
        found.sort_by_key(|stamp| stamp.order);
        found
    }

    /// The stamps that touch `cap` and have at least `least_radius`, in order, and the influence of
    /// the smaller ones.
    pub fn near(&self, cap: Cap, least_radius: f64) -> (Vec<&Stamp>, Influence) {
        let mut found = Vec::new();
        let rest = self.gather(Cube::ROOT, cap, least_radius, &mut found);
        found.sort_by_key(|stamp| stamp.order);
        found.dedup_by_key(|stamp| stamp.order);
        (found, rest)
    }

    fn gather<'s>(
        &'s self,
        cube: Cube,
        cap: Cap,
        least_radius: f64,
        found: &mut Vec<&'s Stamp>,
    ) -> Influence {
        let all = self.of_stamps.and(self.of_children);
        if all.widest < least_radius && cube.half < cap.reach {
            return all;
        }
        let mut here = Influence::default();
        for (_, stamp) in
            self.stamps.iter().filter(|(own, stamp)| own.overlaps(cap) && stamp.touches(cap))
        {
            match stamp.radius < least_radius {
                true => here = here.and(Influence::of(stamp)),
                false => found.push(stamp),
            }
        }
        let mut below = Influence::default();
        for (octant, child) in self.children.iter().flatten().enumerate() {
            if let Some(child) = child.index.as_ref().filter(|_| cube.child(octant).overlaps(cap)) {
                below = below.or(child.gather(cube.child(octant), cap, least_radius, found));
            }
        }
        here.and(below)
    }
}
