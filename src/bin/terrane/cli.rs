//! The arguments that several commands share.

use anyhow::{Result, anyhow};
use clap::Args;
use terrane::glam::UVec2;
use terrane::{Body, Camera, Effects, Quality, Vantage, ViewOptions};

use crate::debug::DebugMode;

/// Where to look from.
#[derive(Args, Clone)]
#[command(next_help_heading = "View")]
pub struct VantageArguments {
    /// Start from a <View> of the planet file
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
    /// Degrees north
    #[arg(long, allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    lat: Option<f64>,
    /// Degrees east
    #[arg(long, allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    lon: Option<f64>,
    /// Metres above the ground, or the sea where one is drawn
    #[arg(long, allow_hyphen_values = true, value_parser = within(-1e7, 1e15))]
    altitude: Option<f64>,
    /// Degrees from north; 90 is east
    #[arg(long, allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    heading: Option<f64>,
    /// Degrees above level; -90 is straight down
    #[arg(long, allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    pitch: Option<f64>,
    /// Vertical field of view, in degrees
    #[arg(long, value_parser = within(0.01, 170.0))]
    fov: Option<f64>,
    /// Local solar time; 12 is noon
    #[arg(long, value_parser = within(0.0, 24.0))]
    hour: Option<f64>,
}

impl VantageArguments {
    pub fn resolve(&self, body: &Body) -> Result<Vantage> {
        let Self { lat, lon, altitude, heading, pitch, fov, hour, .. } = *self;
        let is_placed = lat.or(lon).or(altitude).is_some();
        let name = self.view.as_deref().or((!is_placed).then_some("orbit"));
        let named = name.map(|name| named_view(body, name)).transpose()?;
        Ok(Vantage { lat, lon, altitude, heading, pitch, fov, hour }.or(named.unwrap_or_default()))
    }
}

/// Those of the body's file. Every body has `orbit`, and `ground` under it.
pub fn views_of(body: &Body) -> Vec<(String, Vantage)> {
    let ground = Vantage { altitude: Some(2.0), ..Vantage::default() };
    let mut views = body.views().to_vec();
    for (name, vantage) in [("orbit", Vantage::default()), ("ground", ground)] {
        if !views.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
            views.push((name.to_owned(), vantage));
        }
    }
    views
}

pub fn named_view(body: &Body, name: &str) -> Result<Vantage> {
    let views = views_of(body);
    views
        .iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(name))
        .map(|&(_, vantage)| vantage)
        .ok_or_else(|| {
            let names: Vec<&str> = views.iter().map(|(name, _)| name.as_str()).collect();
            anyhow!("{} has no view `{name}`; choose from {}", body.name(), names.join(", "))
        })
}

/// How to draw.
#[derive(Args, Clone)]
#[command(next_help_heading = "Picture")]
pub struct PictureArguments {
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// low, medium or high [default: high; in the viewer, what suits the adapter]
    #[arg(long)]
    pub quality: Option<Quality>,
    /// Allowed height error on screen
    #[arg(long, value_name = "PX", default_value_t = 2.0, value_parser = within(0.05, 100.0))]
    error: f64,
    /// slot:N, slot:NAME, biomes, height, normals, tiles, error or wireframe. Add @LINE to a slot
    /// or the height to see it just after the modifier on that line
    #[arg(long, value_name = "MODE")]
    pub debug: Option<DebugMode>,
    /// Effects to leave out
    #[arg(long, value_name = "EFFECT,...", value_delimiter = ',', ignore_case = true,
        value_parser = clap::builder::PossibleValuesParser::new(Effects::default().switches().map(|(name, _)| name)))]
    off: Vec<String>,
    /// Leave out the sea, clouds, rings, plants, houses, other bodies and the legend
    #[arg(long, value_name = "terrain", value_parser = ["terrain"], hide_possible_values = true)]
    only: Option<String>,
}

impl PictureArguments {
    pub fn options(&self, body: &Body) -> Result<ViewOptions> {
        let mut options = ViewOptions::default();
        options.quality = self.quality.unwrap_or(Quality::High);
        options.error = self.error;
        options.debug = self.debug.as_ref().map(|mode| mode.on(body)).transpose()?;
        for (name, is_on) in options.effects.switches() {
            *is_on = !self.off.iter().any(|off| off.eq_ignore_ascii_case(name));
        }
        options.terrain_only = self.only.is_some();
        Ok(options)
    }

    pub fn camera(&self, body: &Body, vantage: Vantage) -> Result<Camera> {
        let options = self.options(body)?;
        Ok(body.camera_above(vantage, self.size, |place| options.floor(body, place)))
    }
}

pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        // Web pages write a true minus sign.
        let number = text.trim().replace('−', "-").parse().ok();
        let number = number.filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("must be a number from {least} to {most}"))
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| {
        Some(UVec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    sides
        .filter(|size| size.min_element() > 0)
        .ok_or_else(|| "must be a width and a height, such as 1280x720".into())
}
