//! The textures that one view draws into.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::recorder::Recorder;
use super::resources::{DEPTH, LIGHT};
use crate::tiles::bindings;

/// Of a `Skin` of `frame.wgsl`.
pub(super) const SKIN: [TextureFormat; 3] =
    [TextureFormat::Rgba8Unorm, LIGHT, TextureFormat::Rgba8Unorm];
pub(super) const DISTANCE: TextureFormat = TextureFormat::R32Float;

pub(super) struct Targets {
    pub size: UVec2,
    /// Each body draws into these three in turn.
    pub skin: [TextureView; 3],
    pub depths: TextureView,
    pub clouds: TextureView,
    /// The light and the distances of all but the nearest body.
    pub backdrop: [TextureView; 2],
    /// Those of everything.
    pub lit: [TextureView; 2],
    pub exposure: TextureView,
    /// The last finished picture, and the one before it.
    pub pictures: [TextureView; 2],
}

impl Targets {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target =
            |label, format| bindings::texture(device, label, size.extend(1), format, usage);
        Self {
            size,
            skin: SKIN.map(|format| target("skin", format)),
            depths: target("depths", DEPTH),
            clouds: bindings::texture(device, "clouds", ((size + 1) / 2).extend(1), LIGHT, usage),
            backdrop: [LIGHT, DISTANCE].map(|format| target("backdrop", format)),
            lit: [LIGHT, DISTANCE].map(|format| target("lit", format)),
            exposure: bindings::texture(
                device,
                "exposure",
                glam::UVec3::ONE,
                TextureFormat::Rgba32Float,
                TextureUsages::STORAGE_BINDING,
            ),
            pictures: [LIGHT; 2].map(|format| target("picture", format)),
        }
    }

    /// By the names that shaders read them by.
    fn named(&self) -> [(&'static str, &TextureView); 11] {
        let Self {
            skin: [albedos, normals, finishes],
            backdrop: [backdrop, further],
            lit: [lights, distances],
            ..
        } = self;
        [
            ("albedos", albedos),
            ("normals", normals),
            ("finishes", finishes),
            ("depths", &self.depths),
            ("cloud_lights", &self.clouds),
            ("backdrop", backdrop),
            ("backdrop_distances", further),
            ("lights", lights),
            ("distances", distances),
            ("exposure", &self.exposure),
            ("picture", &self.pictures[0]),
        ]
    }

    pub fn bind(&self, recorder: &mut Recorder<'_>) {
        self.named().into_iter().for_each(|(name, view)| recorder.set_texture(name, view));
    }

    pub fn bytes(&self) -> u64 {
        self.named()
            .into_iter()
            .map(|(_, view)| view)
            .chain([&self.pictures[1]])
            .map(bindings::texture_bytes)
            .sum()
    }
}
