//! A house as it is drawn from far off: a few boxes under their roofs.

use std::collections::BTreeSet;

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};

use super::extract::Coat;
use super::{BuildData, Building, CellId, Facing, Finish, Footing, Instance, Layer, STOREY};

/// Indices of simple meshes.
const BOX: usize = 0;
const PRISM: usize = 1;
const PYRAMID: usize = 2;
/// Metres. The ground that far houses stand on is coarse, so they reach further into it.
const ROOT: f32 = 8.0;
/// Metres by which eaves, walls and roofs usually stand out from the grid.
const EAVES: f32 = 0.4;
const WALL: f32 = 0.14;
const ROOF: f32 = 0.2;
/// What stands on a roof is kept if it is at least this many metres each way.
const LEAST_KEPT: f32 = 1.5;

impl BuildData<'_> {
    /// Builds a stand-in of a few instances, with the same outline and colours.
    pub fn build_block(&self, footing: Footing) -> Building {
        let mut groups = vec![Vec::new(); self.skin.meshes.len()];
        let tops: BTreeSet<CellId> =
            self.cells.cells.keys().copied().filter(|id| !self.cells.has(id.raised(1))).collect();
        let mut bare = tops.clone();
        while let Some(&first) = bare.first() {
            let [least, most] = largest_rectangle(&tops, first);
            bare.retain(|id| {
                id.storey != first.storey || id.plan().clamp(least, most) != id.plan()
            });
            self.add_wing(&mut groups, [2 * least, 2 * most + 2], first.storey, footing);
        }
        for item in self
            .floors
            .iter()
            .flat_map(|floor| &floor.outside)
            .filter(|item| item.slot.layer == Layer::OnRoof)
        {
            self.build_item(item, footing, |mesh, instance| {
                let [least, most] = instance.bounds();
                groups[mesh]
                    .extend(((most - least).min_element() >= LEAST_KEPT).then_some(instance));
            });
        }
        self.grouped(groups)
    }

    /// A box between two corners in metres, up to the top of a storey, and its roof.
    fn add_wing(
        &self,
        groups: &mut [Vec<Instance>],
        [least, most]: [IVec2; 2],
        storey: i16,
        footing: Footing,
    ) {
        let (eaves, middle) = (f32::from(storey + 1) * STOREY, (least + most) / 2);
        let fitted = |[least, most]: [IVec2; 2], [bottom, top]: [f32; 2], overhang: f32| {
            let size = ((most - least).as_vec2() + 2.0 * overhang).extend(top - bottom).xzy();
            Affine3A::from_translation((least + most).as_vec2().extend(bottom + top).xzy() / 2.0)
                * Affine3A::from_scale(size)
        };
        let walls = Coat { finish: Finish::Facade, ..self.main_coat(storey, Layer::Wall, footing) };
        groups[BOX].push(Instance::new(
            fitted([least, most], [-footing.depth - ROOT, eaves], WALL),
            walls,
            Layer::Wall,
        ));

        let height = |at: IVec2| self.cells.roof_height(storey + 1, at).unwrap_or(0.0);
        let coat = self.main_coat(storey + 1, Layer::Roof, footing);
        if height(middle) == 0.0 {
            let deck = fitted([least, most], [eaves, eaves + ROOF], WALL);
            return groups[BOX].push(Instance::new(deck, coat, Layer::Roof));
        }
        let (size, span) = (most - least, [eaves - EAVES + ROOF, eaves + height(middle) + ROOF]);
        let is_across =
            size.x > size.y || (size.x == size.y && height(middle.with_x(least.x)) > 0.0);
        let (ridge, half) =
            (if is_across { Facing::Right } else { Facing::Front }, size.min_element() / 2);
        let mut corners = [least, most];
        for (corner, inward) in corners.iter_mut().zip([1, -1]) {
            let end = IVec2::select(ridge.step().cmpeq(IVec2::ONE), *corner, middle);
            if height(end) == 0.0 {
                // A hip is half of a pyramid, at the end of a shorter ridge.
                let peak = end + inward * half * ridge.step();
                groups[PYRAMID].push(Instance::new(
                    fitted([peak - half, peak + half], span, EAVES),
                    coat,
                    Layer::Roof,
                ));
                *corner += inward * half * ridge.step();
            }
        }
        if corners[0].cmplt(corners[1]).all() {
            groups[PRISM].push(Instance::new(
                fitted(corners, span, EAVES) * Affine3A::from_mat3(ridge.rotation()),
                coat,
                Layer::Roof,
            ));
        }
    }

    /// That of the largest of the first few parts in a layer, with the mean of their colours by area.
    fn main_coat(&self, storey: i16, layer: Layer, footing: Footing) -> Coat {
        let items = self.floors.get(storey as usize).into_iter().flat_map(|floor| &floor.outside);
        let (mut sum, mut largest) = (glam::Vec4::ZERO, (0.0, Finish::Plain, 0.0));
        for item in items.filter(|item| item.slot.layer == layer).take(4) {
            self.build_item(
                item,
                footing,
                |_, Instance { transform, colour, finish, wear, .. }| {
                    let sides = [0, 1, 2].map(|axis| transform.matrix3.col(axis).length());
                    let area =
                        sides.iter().product::<f32>() / sides.into_iter().fold(f32::MAX, f32::min);
                    sum += (if finish == Finish::Glass { Vec3::ZERO } else { colour }).extend(1.0)
                        * area;
                    largest = if area > largest.0 { (area, finish, wear) } else { largest };
                },
            );
        }
        Coat { colour: sum.truncate() / sum.w.max(1e-9), finish: largest.1, wear: largest.2 }
    }
}

/// The first and last cells of a rectangle that holds `first`, and cannot grow.
fn largest_rectangle(cells: &BTreeSet<CellId>, first: CellId) -> [IVec2; 2] {
    let grown = |mut ends: [IVec2; 2], way: Facing| loop {
        let next = [ends[0].min(ends[0] + way.step()), ends[1].max(ends[1] + way.step())];
        let mut all = (next[0].y..=next[1].y)
            .flat_map(|z| (next[0].x..=next[1].x).map(move |x| IVec2::new(x, z)));
        if !all.all(|at| cells.contains(&CellId::new(at, first.storey))) {
            return ends;
        }
        ends = next;
    };
    // Rectangles may overlap, so a wing runs on into the house as its roof does.
    let [a, b] = [0, 1].map(|turns| {
        [0, 2, 1, 3]
            .map(|way| Facing::Front.turned(way + turns))
            .into_iter()
            .fold([first.plan(); 2], grown)
    });
    std::cmp::max_by_key(a, b, |[least, most]| (most - least + 1).element_product())
}
