//! Textures and meshes, generated once. No image is shipped, and nothing here knows a GPU.

mod details;
mod foliage;
mod mesh;
mod noise;
mod shapes;
mod vapour;

use std::sync::{Once, OnceLock};

use rayon::prelude::*;

pub(crate) use mesh::{Mesh, Vertex};

/// Square layers or a cube of four bytes to a texel, at every size down to one texel.
pub(crate) struct Texture {
    /// Width, height, and layers or depth.
    pub size: [usize; 3],
    pub is_volume: bool,
    pub levels: Vec<Vec<[u8; 4]>>,
}

pub(crate) struct Art {
    pub details: Texture,
    pub foliage: Texture,
    /// One for each [`Plant`](crate::planet::Plant), then the two trees as billboards.
    pub meshes: [Mesh; 6],
}

/// Something that another thread starts to make when it is first asked for.
pub(crate) struct Slow<T> {
    make: fn() -> T,
    started: Once,
    made: OnceLock<T>,
}

/// For the ground's materials and its plants.
pub(crate) static ART: Slow<Art> = Slow::new(Art::new);
/// For clouds and the Milky Way. The lowest quality needs only this.
pub(crate) static VAPOUR: Slow<Texture> = Slow::new(vapour::texture);

impl<T: Send + Sync> Slow<T> {
    const fn new(make: fn() -> T) -> Self {
        Self { make, started: Once::new(), made: OnceLock::new() }
    }

    pub fn get(&'static self) -> Option<&'static T> {
        self.started.call_once(|| _ = std::thread::spawn(|| self.made.get_or_init(self.make)));
        self.made.get()
    }
}

impl Art {
    fn new() -> Self {
        let meshes = shapes::all();
        let foliage = foliage::texture(&meshes[..2]);
        Self { details: details::texture(), foliage, meshes }
    }
}

impl Texture {
    /// `texels` run from 0 to 1. `adjust` may change a texel of a smaller level before it is stored.
    fn new(
        size: [usize; 3],
        is_volume: bool,
        texels: Vec<glam::Vec4>,
        adjust: fn(glam::Vec4, usize) -> glam::Vec4,
    ) -> Self {
        let halved = |(texels, [side, _, depth]): &(Vec<glam::Vec4>, [usize; 3])| {
            let (side, half, deep) = (*side, side / 2, 1 + usize::from(is_volume));
            let mean = |index: usize| {
                let first = ((index / (half * half) * deep * side) + index / half % half * 2)
                    * side
                    + index % half * 2;
                let corners = (0..4 * deep).map(|corner| {
                    texels[first + corner % 2 + corner / 2 % 2 * side + corner / 4 * side * side]
                });
                corners.sum::<glam::Vec4>() / (4 * deep) as f32
            };
            (half > 0).then(|| {
                (
                    (0..half * half * depth / deep).into_par_iter().map(mean).collect(),
                    [half, half, depth / deep],
                )
            })
        };
        let levels = std::iter::successors(Some((texels, size)), halved).enumerate().map(
            |(level, (texels, _))| {
                texels
                    .into_iter()
                    .map(|texel| {
                        (adjust(texel, level) * 255.0 + 0.5).to_array().map(|part| part as u8)
                    })
                    .collect()
            },
        );
        Self { size, is_volume, levels: levels.collect() }
    }
}
