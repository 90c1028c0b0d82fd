//! Heights on a stack that any noise library can express, so that `benches/peers` can do the same work.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use terrane::glam::DVec3;
use terrane::{Body, Element, LatLon, Tile, TileHeights, Vantage, ViewOptions, World};

use super::{Bench, SIZE, percentile, scattered, timed, tried};
use crate::flight::flight;
use crate::offscreen::{Offscreen, unhurried};

const RADIUS: f64 = 6_371_000.0;
/// The first frequency, the octaves and the strength of continents, mask, ridges and detail.
const LAYERS: [(f64, u32, f64); 4] =
    [(1.5, 10, 6000.0), (4.0, 3, 4.0), (200.0, 10, 1500.0), (50_000.0, 8, 6.0)];
const QUERIES: usize = 500_000;
const ROUNDS: usize = 9;

pub fn run(bench: &mut Bench, work: Option<&Path>) -> Result<()> {
    let world = World::parse("stack.xml", &stack().to_string())?;
    let (body, places) = (&world.bodies()[0], scattered(QUERIES));
    let tiles = descent(bench, &world)?;
    bench.note("stack_tiles", json!(tiles.len()))?;

    let mut heights = TileHeights::new(&bench.gpu.device, &bench.gpu.queue, body)?;
    let finest = tiles.iter().map(|tile| tile.spacing()).fold(f64::INFINITY, f64::min);
    let nearest: Vec<Tile> =
        tiles.iter().copied().filter(|tile| tile.spacing() == finest).collect();
    let ups = nearest.iter().flat_map(|tile| tile.directions());
    let truth = body.heights(&ups.map(LatLon::under).collect::<Vec<_>>());
    let errors = heights.read(&nearest)?.into_iter().zip(truth).map(|(a, b)| (a - b).abs());
    bench.report("stack_finest_tiles_worst_error_mm", 1e3 * percentile(errors, 1.0))?;

    let times = (0..ROUNDS).map(|_| tried(|| Ok(heights.generate(&tiles)?)));
    let times = times.collect::<Result<Vec<_>>>()?;
    bench.report("stack_tile_heights_ms", percentile(times, 0.0))?;
    let times = (0..ROUNDS).map(|_| timed(|| body.heights(&places)));
    bench.report("stack_height_queries_ms", percentile(times, 0.0))?;
    work.map_or(Ok(()), |path| save(path, &tiles, &places))
}

fn stack() -> Element {
    let noise = |layer: usize, slot: &str| {
        let (frequency, octaves, strength) = LAYERS[layer];
        let named =
            Element::modifier("VertexDataNoise").with("dataIndex", slot).with("seed", layer);
        named.with("frequency", frequency).with("octaves", octaves).with("strength", strength)
    };
    let formula = |slot: &str, text: &str| {
        Element::modifier("Expression").with("dataIndexOutput", slot).with("expression", text)
    };
    let modifiers = [
        noise(0, "continents"),
        noise(1, "mask"),
        formula("mask", "clamp(0.5 + mask, 0, 1)"),
        noise(2, "ridges").with("fractalType", "RigidMultiV2").with("maskDataIndex", "mask"),
        noise(3, "detail"),
        formula("sum", "continents + ridges + detail"),
        Element::modifier("UpdateFinalHeight").with("dataIndex", "sum"),
    ];
    Element::planet("stack", RADIUS, modifiers)
}

/// The tiles that are asked for on the way from orbit to 2 m over the highest mountains.
fn descent(bench: &Bench, world: &World) -> Result<Vec<Tile>> {
    let body: &Body = &world.bodies()[0];
    let peak =
        scattered(1000).into_iter().max_by(|&a, &b| body.height(a).total_cmp(&body.height(b)));
    let from =
        Vantage { lat: peak.map(|at| at.lat), lon: peak.map(|at| at.lon), ..Vantage::default() };
    let [from, to] =
        [from, Vantage { altitude: Some(2.0), ..from }].map(|at| body.camera(at, SIZE.into()));
    let mut host = Offscreen::new(&bench.gpu, unhurried(), ViewOptions::default())?;
    let mut tiles = Vec::new();
    for camera in flight(body, from, to, 100, |place| body.floor(place)) {
        while !host.preload(world, &camera)?.stats.settled {
            tiles.extend(host.renderer.new_tiles());
        }
    }
    Ok(tiles)
}

/// As little-endian f64: the layers; the counts of tiles and of their samples; each tile's spacing
/// and directions; and the directions of the queries.
fn save(path: &Path, tiles: &[Tile], places: &[LatLon]) -> Result<()> {
    let layers =
        LAYERS.into_iter().flat_map(|(first, count, strength)| [first, count.into(), strength]);
    let parts = |up: DVec3| up.to_array();
    let of_tile =
        |tile: &Tile| [tile.spacing()].into_iter().chain(tile.directions().flat_map(parts));
    let numbers = layers
        .chain([tiles.len() as f64, Tile::SAMPLES as f64])
        .chain(tiles.iter().flat_map(of_tile))
        .chain(places.iter().flat_map(|place| parts(place.up())));
    let mut file = BufWriter::new(std::fs::File::create(path)?);
    numbers.into_iter().try_for_each(|number| file.write_all(&number.to_le_bytes()))?;
    Ok(file.flush()?)
}
