use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use terrane::glam::UVec2;
use terrane::{
    Body, Camera, LatLon, LoadError, Sample, Settings, Severity, Vantage, ViewOptions, World,
};

use crate::gpu::Gpu;
use crate::offscreen::{Offscreen, unhurried};

pub const SIZE: UVec2 = UVec2::new(256, 144);
pub const CUBE_CORNER: LatLon = LatLon::new(35.264_389_682_754_654, 45.0);
pub const CUBE_EDGE: LatLon = LatLon::new(0.0, 45.0);
pub const NORTH_POLE: LatLon = LatLon::new(90.0, 0.0);

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

pub fn planet_xml(radius: f64, modifiers: &str, biomes: &str) -> String {
    format!(
        "<Planet name=\"test\" radius=\"{radius}\">\n<Terrain><Modifiers>\n{modifiers}\n</Modifiers><Biomes>{biomes}</Biomes></Terrain></Planet>\n"
    )
}

pub fn parse(xml: &str) -> World {
    let world = World::parse("test.xml", xml).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(world.warnings(), []);
    world
}

pub fn planet(radius: f64, modifiers: &str) -> World {
    parse(&planet_xml(radius, modifiers, ""))
}

/// As [`planet`], where arithmetic may have no finite result.
pub fn hazardous(radius: f64, modifiers: &str) -> World {
    World::parse("test.xml", &planet_xml(radius, modifiers, ""))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Earth's size, with ridges everywhere from 30 km down to half a metre, and mottled colour.
pub fn ridges() -> World {
    planet(
        6_371_000.0,
        r#"<Modifier type="VertexDataNoise" dataIndex="0" fractalType="RigidMultiV2" frequency="200" octaves="13" gain="0.39" lacunarity="2.5" strength="5000"/>
        <Modifier type="UpdateFinalHeight" dataIndex="0"/>
        <Modifier type="VertexDataNoise" dataIndex="1" seed="1" frequency="30" octaves="9" gain="1" lacunarity="5" strength="6"/>
        <Modifier type="ColorBands" dataIndex="1"><ColorBands><ColorBand color="0.3,0.4,0.2"/><ColorBand color="0.6,0.55,0.4"/></ColorBands></Modifier>"#,
    )
}

pub fn first(world: &World) -> &Body {
    &world.bodies()[0]
}

/// Places spread evenly over a sphere.
pub fn scattered(count: u32) -> Vec<LatLon> {
    let place = |index: f64| {
        LatLon::new(
            (2.0 * (index + 0.5) / f64::from(count) - 1.0).asin().to_degrees(),
            (index * 137.507_764) % 360.0 - 180.0,
        )
    };
    (0..count).map(|index| place(index.into())).collect()
}

/// The place that lies so many metres east and north of another.
pub fn moved(body: &Body, from: LatLon, east: f64, north: f64) -> LatLon {
    LatLon::under(from.up() * body.radius() + from.east() * east + from.north() * north)
}

pub fn on_gpu(body: &Body, places: &[LatLon], spacing: f64) -> Vec<Sample> {
    terrane::sample_on_gpu(&GPU.device, &GPU.queue, body, places, spacing).unwrap()
}

/// The samples of the f64 engine, then those of the GPU.
pub fn on_both(body: &Body, places: &[LatLon]) -> [Vec<Sample>; 2] {
    [body.samples(places, 1.0), on_gpu(body, places, 1.0)]
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

pub fn camera(body: &Body, at: LatLon, altitude: f64, pitch: Option<f64>) -> Camera {
    body.camera(
        Vantage {
            lat: Some(at.lat),
            lon: Some(at.lon),
            altitude: Some(altitude),
            pitch,
            ..Vantage::default()
        },
        SIZE,
    )
}

pub fn host() -> Offscreen {
    host_with(unhurried().tiles_per_frame, 140 << 20)
}

pub fn host_with(tiles_per_frame: u32, tile_bytes: u64) -> Offscreen {
    // Most tests are of the ground's shape. Those of an effect switch it on.
    let mut options = ViewOptions::default();
    options.effects = terrane::Effects::all(false);
    options.effects.sea = true;
    Offscreen::new(&GPU, Settings { tiles_per_frame, tile_bytes }, options).unwrap()
}

/// The distances of a settled picture.
pub fn settled(host: &mut Offscreen, world: &World, camera: &Camera) -> Vec<f32> {
    host.finished(world, camera).unwrap();
    host.distances().unwrap()
}

/// Pixels that show sky under ground, and single pixels that are far behind all those around them.
/// The camera must be upright, and not see past the body's far side.
pub fn holes(camera: &Camera, distances: &[f32]) -> usize {
    let (width, height) = (camera.size.x as usize, camera.size.y as usize);
    let at = |x: usize, y: usize| distances[y * width + x];
    let is_hole = |&(x, y): &(usize, usize)| {
        let around = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]
            .map(|(dx, dy)| at(x + dx - 1, y + dy - 1));
        let is_under_ground =
            at(x, y).is_infinite() && y > 3 && (1..=4).all(|up| at(x, y - up).is_finite());
        is_under_ground || around.iter().all(|&other| at(x, y) > 1.5 * other)
    };
    (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y))).filter(is_hole).count()
}

pub fn terrane() -> Command {
    Command::new(env!("CARGO_BIN_EXE_terrane"))
}

/// Runs the program in a folder, with arguments split at blanks.
pub fn run(folder: &tempfile::TempDir, arguments: &str) -> Output {
    terrane()
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap()
}

#[track_caller]
pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn errors(xml: &str) -> Vec<terrane::Diagnostic> {
    match World::parse("test.xml", xml) {
        Err(LoadError::Invalid(found)) => {
            found.into_iter().filter(|found| found.severity == Severity::Error).collect()
        }
        other => panic!("{xml} gave {other:?}"),
    }
}

pub fn example(name: &str) -> Command {
    let path = std::path::Path::new(env!("CARGO_BIN_EXE_terrane"))
        .with_file_name("examples")
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "build it with `cargo build --examples`; a plain `cargo test` does");
    Command::new(path)
}
