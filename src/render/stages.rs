//! The drawing stages: their entry points, targets and variants.

use wgpu::{BlendState, ColorTargetState, CompareFunction, TextureFormat, VertexBufferLayout};

use super::resources::{DEPTH, LIGHT};
use super::targets::{DISTANCE, SKIN};
use super::{houses, instances, sights, terrain};

/// A set of the `override`s of `resources.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Features(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Air,
    Sea,
    Underwater,
    Clouds,
    Rings,
    Shadows,
    Materials,
    Plants,
    Houses,
    Stars,
    History,
    Unlit,
    Fine,
    Hdr,
    /// The host's target takes linear light, as sRGB and float formats do.
    Linear,
}

impl Feature {
    pub const ALL: [Self; 15] = {
        use Feature::*;
        [
            Air, Sea, Underwater, Clouds, Rings, Shadows, Materials, Plants, Houses, Stars,
            History, Unlit, Fine, Hdr, Linear,
        ]
    };

    /// Of its `override`.
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

impl Features {
    pub fn with(self, feature: Feature, is_on: bool) -> Self {
        Self(self.0 & !(1 << feature as u16) | u16::from(is_on) << feature as u16)
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u16 & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Transmittances,
    Scatterings,
    Irradiances,
    Aerial,
    Weather,
    Placing,
    Exposure,
    Ground,
    DebugGround,
    GroundShadow,
    Instances,
    InstanceShadow,
    Culling,
    Houses,
    Glass,
    HouseShadow,
    Clouds,
    Specks,
    LightFar,
    LightNear,
    Develop,
}

/// The parts in which pipelines differ.
#[derive(Default)]
pub(super) struct Recipe {
    /// A compute entry point, or a vertex one and any fragment one.
    pub entry_points: &'static [&'static str],
    pub buffers: Vec<VertexBufferLayout<'static>>,
    pub colours: Vec<ColorTargetState>,
    pub depth: Option<(TextureFormat, CompareFunction)>,
    pub culls: bool,
    pub samples: u32,
}

impl Stage {
    /// Those of `features` that change what it does. Variants that differ in no other share a pipeline.
    pub fn relevant(self, features: Features) -> Features {
        use Feature::*;
        let relevant: &[Feature] = match self {
            Self::Transmittances | Self::Scatterings | Self::Irradiances | Self::Aerial => &[Air],
            Self::Ground => &[Materials, Plants],
            Self::Houses | Self::Glass => &[Materials],
            Self::Clouds => &[Air, Rings, Fine],
            Self::LightFar | Self::LightNear => {
                &[Air, Sea, Underwater, Clouds, Rings, Shadows, Materials, Houses, Unlit, Fine]
            }
            Self::Develop => &[Stars, History, Unlit, Hdr],
            _ => &[],
        };
        relevant
            .iter()
            .fold(Features::default(), |kept, &feature| kept.with(feature, features.has(feature)))
    }

    pub fn recipe(self) -> Recipe {
        let over = ColorTargetState {
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..LIGHT.into()
        };
        let (skin, lit) = (SKIN.map(Into::into).to_vec(), vec![LIGHT.into(), DISTANCE.into()]);
        let (tiles, copies) = (vec![terrain::LAYOUT], instances::LAYOUTS.to_vec());
        let (entry_points, buffers, colours): (&[&str], _, _) = match self {
            Self::Transmittances => (&["find_transmittances"], vec![], vec![]),
            Self::Scatterings => (&["find_scatterings"], vec![], vec![]),
            Self::Irradiances => (&["find_irradiances"], vec![], vec![]),
            Self::Aerial => (&["find_aerial"], vec![], vec![]),
            Self::Weather => (&["find_weather"], vec![], vec![]),
            Self::Placing => (&["place_plants"], vec![], vec![]),
            Self::Exposure => (&["find_exposure"], vec![], vec![]),
            Self::Ground => (&["place_vertex", "shade_ground"], tiles, skin),
            Self::DebugGround => (&["place_vertex", "shade_debug"], tiles, skin),
            Self::GroundShadow => (&["place_vertex"], tiles, vec![]),
            Self::Instances => (&["place_instance", "shade_instance"], copies, skin),
            Self::InstanceShadow => (&["place_instance", "cut_instance"], copies, vec![]),
            Self::Culling => (&["cull_pieces"], vec![], vec![]),
            Self::Houses => (&["place_piece", "shade_piece"], houses::LAYOUTS.to_vec(), skin),
            Self::Glass => (&["place_piece", "shade_glass"], houses::LAYOUTS.to_vec(), skin),
            Self::HouseShadow => (&["place_piece"], houses::LAYOUTS.to_vec(), vec![]),
            Self::Clouds => (&["cover", "march_clouds"], vec![], vec![LIGHT.into()]),
            Self::Specks => (
                &["place_speck", "shade_speck"],
                vec![sights::SPECK_LAYOUT],
                vec![over, DISTANCE.into()],
            ),
            Self::LightFar => (&["cover", "light_far"], vec![], vec![over, DISTANCE.into()]),
            Self::LightNear => (&["cover", "light_near"], vec![], lit),
            Self::Develop => (&["cover", "develop_picture"], vec![], vec![LIGHT.into()]),
        };
        let has_depth = !buffers.is_empty() && self != Self::Specks;
        let culls = matches!(
            self,
            Self::Ground | Self::DebugGround | Self::Houses | Self::Glass | Self::HouseShadow
        );
        Recipe {
            entry_points,
            buffers,
            colours,
            depth: has_depth.then_some((DEPTH, CompareFunction::Greater)),
            culls,
            samples: 1,
        }
    }
}
