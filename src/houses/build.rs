//! The third step: turns build data into instances.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3, Vec3A};

use super::extract::Coat;
use super::skin::{Paint, Shape};
use super::{BuildData, Cells, Finish, Item, Layer, Mesh, RoomLight};

/// How far rooted shapes go under the lowest ground, in metres.
const ROOT: f32 = 0.5;

/// How a house meets the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// Metres from its floor down to the lowest ground about it.
    pub depth: f32,
    /// How many steps lead down from its door.
    pub steps: u32,
}

impl Footing {
    /// From one step to the next, in metres: down, and outwards.
    pub const STEP: [f32; 2] = [0.18, 0.3];

    /// On level ground.
    pub fn level(cells: &Cells) -> Self {
        Self { depth: cells.lift(), steps: (cells.lift() / Self::STEP[0]).ceil() as u32 }
    }
}

/// A house as instances of meshes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// One for each mesh that it uses. Houses share their meshes.
    pub groups: Vec<Group>,
    /// What lights each room.
    pub rooms: Vec<RoomLight>,
}

/// A house's copies of one mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// What they are copies of.
    pub mesh: Arc<Mesh>,
    /// In order.
    pub instances: Vec<Instance>,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// From the mesh to the house. It may shear and mirror.
    pub transform: Affine3A,
    /// Linear.
    pub colour: Vec3,
    /// Its pattern.
    pub finish: Finish,
    /// How stained and overgrown it is, from 0 to 1.
    pub wear: f32,
    /// An index into [`Building::rooms`], if it is indoors.
    pub room: Option<u16>,
    /// Whether it is a door, which opens about its mesh's left edge as one comes near.
    pub swings: bool,
    /// That of the part that it is of.
    pub layer: Layer,
}

impl Instance {
    pub(super) fn new(
        transform: Affine3A,
        Coat { colour, finish, wear }: Coat,
        layer: Layer,
    ) -> Self {
        Self { transform, colour, finish, wear, room: None, swings: false, layer }
    }

    /// The least and greatest corners of a box that holds it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let Affine3A { matrix3, translation } = self.transform;
        let half = (matrix3.x_axis.abs() + matrix3.y_axis.abs() + matrix3.z_axis.abs()) / 2.0;
        [translation - half, translation + half].map(Vec3A::into)
    }

    /// Whether its mesh's triangles go round the other way.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }

    /// Stretches it to lie between two heights.
    fn fit(&mut self, bottom: f32, top: f32) {
        let [least, most] = self.bounds();
        self.transform =
            Affine3A::from_scale(Vec3::new(1.0, (top - bottom) / (most.y - least.y), 1.0))
                * self.transform;
        self.transform.translation.y = bottom.midpoint(top);
    }
}

impl Building {
    /// Every instance, with its mesh.
    pub fn instances(&self) -> impl Iterator<Item = (&Arc<Mesh>, &Instance)> + Clone {
        self.groups
            .iter()
            .flat_map(|group| group.instances.iter().map(|instance| (&group.mesh, instance)))
    }

    /// Takes away all that is above a height, and leaves the rooms open to the sky.
    pub fn cut_above(&mut self, height: f32) {
        for Group { instances, .. } in &mut self.groups {
            instances.retain_mut(|instance| {
                let ([least, most], axes) = (instance.bounds(), instance.transform.matrix3);
                let is_upright = axes.x_axis.y.abs() + axes.z_axis.y.abs() < 1e-4;
                if is_upright && least.y < height && height < most.y {
                    // Tops at one height would flicker, so the thinner shape's stands a little proud.
                    instance
                        .fit(least.y, height + 0.002 / (0.1 + (most - least).x * (most - least).z));
                }
                instance.room = None;
                (if is_upright { least.y } else { most.y }) < height
            });
        }
        self.groups.retain(|group| !group.instances.is_empty());
        self.rooms.clear();
    }
}

impl BuildData<'_> {
    /// Builds it.
    pub fn build(&self, footing: Footing) -> Building {
        let (mut groups, mut rooms) = (vec![Vec::new(); self.skin.meshes.len()], Vec::new());
        let mut add = |item: &Item<'_>, room: Option<u16>| {
            self.build_item(item, footing, |mesh, instance| {
                groups[mesh].push(Instance { room, ..instance })
            });
        };
        self.floors.iter().flat_map(|floor| &floor.outside).for_each(|item| add(item, None));
        for room in self.floors.iter().flat_map(|floor| &floor.rooms) {
            room.items.iter().for_each(|item| add(item, Some(rooms.len() as u16)));
            rooms.push(room.light());
        }
        Building { rooms, ..self.grouped(groups) }
    }

    /// The instances are by the index of their mesh.
    pub(super) fn grouped(&self, instances: Vec<Vec<Instance>>) -> Building {
        let used =
            self.skin.meshes.iter().zip(instances).filter(|(_, instances)| !instances.is_empty());
        Building {
            groups: used.map(|(mesh, instances)| Group { mesh: mesh.clone(), instances }).collect(),
            rooms: Vec::new(),
        }
    }

    pub(super) fn build_item(
        &self,
        item: &Item<'_>,
        footing: Footing,
        mut add: impl FnMut(usize, Instance),
    ) {
        let (Item { slot, part, facing, .. }, dice) = (item, self.dice_at(item.slot));
        let place = Affine3A::from_mat3_translation(
            facing.rotation() * Mat3::from_diagonal(part.scale),
            slot.position() + Vec3::Y * part.lift,
        );
        for step in 0..if slot.layer == Layer::Steps { footing.steps.max(1) } else { 1 } {
            let place = place
                * Affine3A::from_translation(
                    Vec3::new(0.0, -Footing::STEP[0], Footing::STEP[1]) * step as f32,
                );
            for (index, shape @ Shape { paint, chance, .. }) in (0_u16..).zip(item.builder.iter()) {
                if *chance < 1.0 && dice.and(index).share() >= f64::from(*chance) {
                    continue;
                }
                let coat = match *paint {
                    Paint::Material(material) => self.coats[item.coats][material],
                    Paint::Own(colour) => Coat { colour, finish: Finish::Plain, wear: 0.0 },
                };
                let mut instance = Instance {
                    swings: shape.swings,
                    ..Instance::new(place * shape.transform, coat, slot.layer)
                };
                instance.transform.translation.y += shape.lift;
                if shape.is_rooted {
                    let [least, most] = instance.bounds();
                    instance.fit(least.y.min(-footing.depth - ROOT), most.y);
                }
                add(shape.mesh, instance);
            }
        }
    }
}
