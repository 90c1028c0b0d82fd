//! A house as it stands on the ground, edits included.

use std::sync::{Arc, OnceLock, PoisonError};

use glam::{DQuat, DVec3, IVec2, Vec3, Vec3Swizzles};

use super::Plot;
use super::plot::Lot;
use crate::document::LoadError;
use crate::houses::{BuildData, Building, Cells, Footing, HouseSite, STOREY, Skin, Solid};
use crate::sphere::Cap;
use crate::surface::Surface;

const MOST_STEPS: u32 = 60;
/// Metres over its floor at which a storey is cut open.
const CUTAWAY: f32 = 1.45;

/// One house of a body, as it stood when it was asked for. A clone is cheap.
#[derive(Clone, Debug)]
pub struct House {
    plot: Arc<Plot>,
    stance: Arc<Stance>,
}

#[derive(Debug)]
pub(super) struct Stance {
    /// Of the ground, and the skin that was asked for in place of its own.
    key: (u64, Option<Skin>),
    origin: DVec3,
    footing: Footing,
    solid: OnceLock<Solid>,
}

impl PartialEq for House {
    /// Whether they are one house, on the same ground and in the same skin.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plot, &other.plot) && self.stance.key == other.stance.key
    }
}

impl House {
    /// Its place, pipeline, seed and own skin.
    pub fn site(&self) -> &HouseSite {
        &self.plot.site
    }

    /// The origin of its frame, in the body's.
    pub fn origin(&self) -> DVec3 {
        self.stance.origin
    }

    /// Turns its directions into the body's.
    pub fn rotation(&self) -> DQuat {
        self.plot.lot.rotation
    }

    /// A point of its frame, in the body's.
    pub fn to_body(&self, point: Vec3) -> DVec3 {
        self.origin() + self.rotation() * point.as_dvec3()
    }

    /// A point of the body's frame, in its own.
    pub fn to_house(&self, point: DVec3) -> Vec3 {
        (self.rotation().inverse() * (point - self.origin())).as_vec3()
    }

    /// How it meets the ground.
    pub fn footing(&self) -> Footing {
        self.stance.footing
    }

    /// Made once, on first use. If its pipeline fails on the inside, they are those of its shell.
    pub fn cells(&self) -> &Cells {
        let HouseSite { pipeline, seed, .. } = self.site();
        self.plot
            .whole
            .get_or_init(|| pipeline.run(*seed).ok())
            .as_ref()
            .unwrap_or(&self.plot.shell)
    }

    /// Builds it, inside and out.
    pub fn building(&self) -> Result<Building, LoadError> {
        let mut building = self.extracted(self.cells(), BuildData::extract)?.build(self.footing());
        if let Some(storey) = self.site().cutaway {
            building.cut_above(f32::from(storey) * STOREY + CUTAWAY);
        }
        Ok(building)
    }

    /// Its triangles, in its own frame, for rays, walkers and physics. Made once, on first use.
    pub fn solid(&self) -> &Solid {
        self.stance.solid.get_or_init(|| Solid::from(&self.building().unwrap_or_default()))
    }

    pub(crate) fn shell(&self) -> Result<BuildData<'_>, LoadError> {
        self.extracted(&self.plot.shell, BuildData::extract_shell)
    }

    fn extracted<'h>(
        &'h self,
        cells: &'h Cells,
        extract: fn(&'h Cells, &'h Skin) -> Result<BuildData<'h>, LoadError>,
    ) -> Result<BuildData<'h>, LoadError> {
        let chosen = self.stance.key.1.as_ref().and_then(|skin| extract(cells, skin).ok());
        chosen.map_or_else(|| extract(cells, &self.site().skin), Ok)
    }

    /// The same for every version of one house.
    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.plot).addr()
    }

    /// The metres from a point of the body's frame to the box of its cells.
    pub(crate) fn distance(&self, point: DVec3) -> f64 {
        let (point, Lot { middle, half, .. }) = (self.to_house(point).as_dvec3(), self.plot.lot);
        let [least, most] =
            [(middle - half).extend(0.0), (middle + half).extend(self.plot.height)].map(DVec3::xzy);
        point.distance(point.clamp(least, most))
    }
}

impl Surface {
    /// Those whose plots touch a cap.
    pub fn plots_in(&self, cap: Cap) -> Vec<Arc<Plot>> {
        self.villages_in(cap)
            .iter()
            .flat_map(|village| &village.plots)
            .filter(|plot| plot.cap().overlaps(cap))
            .cloned()
            .collect()
    }

    pub fn house_on(&self, plot: &Arc<Plot>) -> House {
        let steps = f64::from(MOST_STEPS as f32 * Footing::STEP[1]) / self.radius();
        let key = (
            self.revision(Cap { reach: plot.cap().reach + steps, ..plot.cap() }),
            self.skin.clone(),
        );
        let mut kept = plot.stance.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|stance| stance.key != key);
        House {
            plot: plot.clone(),
            stance: kept.get_or_insert_with(|| Arc::new(self.stance(plot, key))).clone(),
        }
    }

    /// The floor clears the highest ground under the house, and its footing reaches the lowest.
    fn stance(&self, plot @ Plot { lot, shell, .. }: &Plot, key: (u64, Option<Skin>)) -> Stance {
        // An edit can be narrower than anything natural on a pad.
        let spacing = if self.edits.near(plot.cap(), 0.0).0.is_empty() { 2 } else { 1 };
        let floor = shell.cells().map(|(id, _)| id).take_while(|id| id.storey == 0);
        let around = |middle: Vec3| {
            (0..9).map(move |index| middle.xz().as_ivec2() + IVec2::new(index % 3, index / 3) - 1)
        };
        let mut points: Vec<[i32; 2]> = floor
            .flat_map(|id| around(id.middle()))
            .filter(|at| at % spacing == IVec2::ZERO)
            .map(Into::into)
            .collect();
        points.sort_unstable();
        points.dedup();
        // Heights are along the house's own up, so that a small body's curve counts.
        let rise = |up: DVec3, height: f64| (self.radius() + height) * up.dot(lot.up());
        let rises = points.chunks(8).flat_map(|some| {
            let ups: [DVec3; 8] = std::array::from_fn(|lane| {
                lot.direction(IVec2::from(some[lane % some.len()]).as_dvec2() - lot.middle)
            });
            ups.into_iter().zip(self.heights_of(ups)).map(|(up, height)| rise(up, height))
        });
        let [lowest, highest] = rises
            .fold([f64::MAX, f64::MIN], |[least, most], rise| [least.min(rise), most.max(rise)]);
        let level = highest + f64::from(shell.lift());

        let ([down, out], mut footing) =
            (Footing::STEP, Footing { depth: (level - lowest) as f32, steps: 1 });
        while let Some(door) = plot.door().filter(|_| footing.steps < MOST_STEPS) {
            let up = lot.under(door + Vec3::Z * out * (footing.steps + 1) as f32);
            let drop = (level - rise(up, self.height(up))) as f32;
            footing.depth = footing.depth.max(drop);
            if drop <= down * (footing.steps as f32 + 0.2) {
                break;
            }
            footing.steps += 1;
        }
        let origin = lot.rotation * (-lot.middle).extend(level).xzy();
        Stance { key, origin, footing, solid: OnceLock::new() }
    }
}
