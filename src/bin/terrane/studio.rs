//! A level lawn to look at one house on.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use terrane::glam::{DVec3, UVec2};
use terrane::houses::{BuildData, HouseSite, Pipeline, STOREY, Skin};
use terrane::{BodyId, Camera, House, LatLon, Vantage, World};

const PLACE: LatLon = LatLon::new(40.0, 0.0);
const FOV: f64 = 35.0;
const HEADING: f64 = -32.0;
const HOUR: f64 = 9.3;

/// Which house to build.
#[derive(clap::Args, Clone)]
pub struct Studio {
    /// cottage, townhouse, tower, outpost, or a pipeline file
    #[arg(default_value = "cottage")]
    pub pipeline: PathBuf,
    /// Which of the pipeline's houses
    #[arg(long, value_name = "N", default_value_t = 0, allow_hyphen_values = true)]
    pub seed: i64,
    /// village, ruined, outpost, or a skin file [default: the one named as the pipeline, or village]
    #[arg(long, value_name = "NAME")]
    pub skin: Option<PathBuf>,
    /// Cut the house open at this storey, counted from 0
    #[arg(long, value_name = "STOREY")]
    pub cutaway: Option<u16>,
    /// Degrees from north that the camera looks; the house faces south
    #[arg(long, default_value_t = HEADING, allow_hyphen_values = true, value_parser = crate::cli::within(-720.0, 720.0))]
    heading: f64,
    /// Local solar time; 12 is noon
    #[arg(long, default_value_t = HOUR, value_parser = crate::cli::within(0.0, 24.0))]
    hour: f64,
}

/// With no house.
pub fn lawn() -> (World, BodyId) {
    static LAWN: LazyLock<World> = LazyLock::new(|| {
        World::parse("studio.xml", include_str!("../../../assets/planets/studio.xml"))
            .expect("the tests draw the studio")
    });
    (LAWN.clone(), LAWN.bodies()[0].id())
}

/// The skin to use where none is named.
pub fn usual_skin(pipeline: &Pipeline) -> &'static str {
    Skin::BUILT_IN.into_iter().find(|&name| name == pipeline.name()).unwrap_or(Skin::BUILT_IN[0])
}

impl Studio {
    pub fn of_file(pipeline: PathBuf) -> Self {
        Self { pipeline, seed: 0, skin: None, cutaway: None, heading: HEADING, hour: HOUR }
    }

    /// A house of the usual size, to aim the camera at when the one that was asked for fails.
    pub fn stand_in() -> Result<HouseSite> {
        Ok(HouseSite::new(PLACE, Pipeline::open("townhouse")?, Skin::open("village")?))
    }

    /// Fails unless the whole house can be built.
    pub fn site(&self, pipeline: Pipeline) -> Result<HouseSite> {
        let skin = Skin::open(self.skin.as_deref().unwrap_or(usual_skin(&pipeline).as_ref()))?;
        skin.check(&pipeline)?;
        let cells = pipeline.run(self.seed)?;
        BuildData::extract(&cells, &skin)?;
        let storeys = (cells.bounds()[1].y / STOREY) as u16;
        let mut site = HouseSite::new(PLACE, pipeline, skin);
        (site.seed, site.cutaway) = (self.seed, self.cutaway.map(|storey| storey.min(storeys - 1)));
        Ok(site)
    }

    /// A camera that has the house in so much of the picture's height, and the point that it looks at.
    pub fn camera(
        &self,
        world: &World,
        house: &House,
        size: UVec2,
        share: f64,
    ) -> Result<(Camera, DVec3)> {
        let building = house.building()?;
        let corners = building.instances().flat_map(|(_, instance)| instance.bounds());
        let [least, most] = [DVec3::min, DVec3::max]
            .map(|pick| corners.clone().map(|corner| house.to_body(corner)).reduce(pick));
        let middle = least.zip(most).map_or(house.origin(), |(least, most)| least.midpoint(most));
        let pitch = if house.site().cutaway.is_some() { -58.0 } else { -13.0 };
        let (lat, lon, heading, hour) =
            (Some(PLACE.lat), Some(PLACE.lon), Some(self.heading), Some(self.hour));
        let mut camera = world.bodies()[0].camera(
            Vantage { lat, lon, heading, hour, pitch: Some(pitch), fov: Some(FOV), altitude: None },
            size,
        );
        let room =
            size.as_dvec2() / 2.0 / camera.focal_length() * terrane::glam::DVec2::new(0.9, share);
        let needed = |corner| {
            let seen = camera.orientation.inverse() * (house.to_body(corner) - middle);
            seen.z + (seen.truncate().abs() / room).max_element()
        };
        camera.eye = middle - camera.forward() * corners.map(needed).fold(5.0, f64::max);
        Ok((camera, middle))
    }
}

/// Stands a house on the lawn, in place of any other.
pub fn stand(world: &mut World, site: HouseSite) -> Result<House> {
    let body = world.bodies()[0].id();
    world.clear_placed(body);
    world.place(body, [site])?;
    world[body].houses_near(PLACE, 1.0).pop().context("the house is not on its lawn")
}
