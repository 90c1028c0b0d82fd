//! What a host can choose.

use std::str::FromStr;

use super::{DebugView, Effects};
use crate::planet::Paint;
use crate::sphere::LatLon;
use crate::world::{Body, Camera};

/// What all of a [`Renderer`](crate::Renderer)'s views share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// GPU memory for tiles. When it is full, detail drops where it shows least.
    pub tile_bytes: u64,
    /// About how many tiles one frame may generate.
    pub tiles_per_frame: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tile_bytes: 448 << 20, tiles_per_frame: 96 }
    }
}

impl Settings {
    /// The defaults, with a smaller budget a frame where the adapter is slow.
    pub fn for_adapter(adapter: &wgpu::AdapterInfo) -> Self {
        let tiles_per_frame = match adapter.device_type {
            wgpu::DeviceType::DiscreteGpu => 160,
            wgpu::DeviceType::Cpu => 16,
            _ => 48,
        };
        Self { tiles_per_frame, ..Self::default() }
    }
}

/// How one view draws. They may change in any frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ViewOptions {
    /// How far the drawn ground may be from the true ground, in pixels of height.
    pub error: f64,
    /// A trade of looks against time and memory.
    pub quality: Quality,
    /// What is drawn beside the ground.
    pub effects: Effects,
    /// The share of the camera's width and height at which the picture is drawn, up to 1.
    pub resolution: f64,
    /// Whether to leave out the sea, clouds, rings, plants, houses and other bodies.
    pub terrain_only: bool,
    /// Whether to write exposed linear light, for a host that maps tones itself. It needs a float target.
    pub hdr: bool,
    /// Whether what the pass holds already, such as the host's own skybox, shows in place of the stars.
    pub see_through: bool,
    /// Whether the depth that is written is that of the sea's floor, so that the host's objects show under
    /// water. They must then be drawn with [`Lighting`](crate::Lighting).
    pub clear_sea: bool,
    /// A camera to choose detail for in place of the real one, so that the result can be inspected.
    pub detail_for: Option<Camera>,
    /// Something to show in place of the lit ground.
    pub debug: Option<DebugView>,
    /// Whether to measure [`View::pass_times`](crate::View::pass_times).
    pub times_passes: bool,
    /// Whether to skip what cannot be seen. The picture is the same without.
    pub culling: bool,
    /// Splits tiles by distance and not by measured error, for `terrane bench` to compare the two.
    #[doc(hidden)]
    pub by_distance_alone: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            error: 2.0,
            quality: Quality::High,
            effects: Effects::default(),
            resolution: 1.0,
            terrain_only: false,
            hdr: false,
            see_through: false,
            clear_sea: false,
            detail_for: None,
            debug: None,
            times_passes: false,
            culling: true,
            by_distance_alone: false,
        }
    }
}

impl ViewOptions {
    /// The level of a body's sea, if it has one and these options draw it.
    pub fn sea_level(&self, body: &Body) -> Option<f64> {
        body.sea_level().filter(|_| self.shown().sea)
    }

    /// The effects that the other options leave.
    pub(super) fn shown(&self) -> Effects {
        let mut shown = if self.debug.is_some() { Effects::all(false) } else { self.effects };
        shown.stars &= !self.see_through;
        if self.terrain_only {
            shown = Effects {
                sea: false,
                clouds: false,
                rings: false,
                plants: false,
                houses: false,
                bodies: false,
                ..shown
            };
        }
        match self.quality {
            Quality::Low => Effects {
                clouds: false,
                shadows: false,
                materials: false,
                plants: false,
                antialiasing: false,
                ..shown
            },
            _ => shown,
        }
    }

    pub(super) fn paint(&self, body: &Body) -> Paint {
        let is_flooded =
            self.sea_level(body).is_some() && body.surface.definition().terrain.has_water_pass;
        if is_flooded {
            Paint::Flooded
        } else {
            self.debug.map_or(Paint::Natural, DebugView::paint)
        }
    }

    /// The height of the highest surface that these options draw at a place.
    pub fn floor(&self, body: &Body, place: LatLon) -> f64 {
        if self.sea_level(body).is_some() { body.floor(place) } else { body.height(place) }
    }
}

/// A trade of looks against time and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Sky and sea, with shading samples up to 4 pixels apart.
    Low,
    /// Every effect, at about a third of the cost of the next. Samples are up to 2.8 pixels apart.
    Medium,
    /// Farther plants and shadows, and samples up to 2 pixels apart.
    High,
}

impl Quality {
    /// What an adapter can be expected to keep up with.
    pub fn for_adapter(adapter: &wgpu::AdapterInfo) -> Self {
        match adapter.device_type {
            wgpu::DeviceType::DiscreteGpu => Self::High,
            wgpu::DeviceType::Cpu => Self::Low,
            _ => Self::Medium,
        }
    }

    pub(super) fn sharpness(self) -> f64 {
        match self {
            Self::Low => 4.0,
            Self::Medium => 2.8,
            Self::High => 2.0,
        }
    }
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "low" => Ok(Self::Low),
            "medium" => Ok(Self::Medium),
            "high" => Ok(Self::High),
            _ => Err("choose from low, medium, high".into()),
        }
    }
}
