//! The generator's short cuts give the ground that the long way gives.

use terrane::{LatLon, Tile, TileHeights, World};

use crate::support::*;

const PLACE: LatLon = LatLon { lat: 31.0, lon: 52.0 };

/// One of each size that a view from the ground asks for.
fn tiles_of(world: &World) -> Vec<Tile> {
    let (mut host, camera, mut tiles) =
        (host(), camera(first(world), PLACE, 2.0, None), Vec::new());
    while !host.preload(world, &camera).unwrap().stats.settled {
        tiles.extend(host.renderer.new_tiles());
    }
    tiles.sort_by(|a, b| a.spacing().total_cmp(&b.spacing()));
    tiles.dedup_by_key(|tile| tile.spacing());
    tiles
}

fn heights(world: &World, tiles: &[Tile]) -> Vec<f64> {
    TileHeights::new(&GPU.device, &GPU.queue, first(world)).unwrap().read(tiles).unwrap()
}

#[test]
fn sheets_stay_within_a_fraction_of_a_sample_of_noise_that_is_run_at_each() {
    const RADIUS: f64 = 1e6;
    // Each octave's amplitude is about a tenth of its cell.
    const SLOPE: f64 = 0.1;
    for (sum, octaves) in [("FBM", 1), ("FBM", 18), ("RigidMultiV2", 18)] {
        // A warp that moves nothing keeps a noise from being a sheet.
        let [sheeted, direct] = ["", "<DomainWarping domainWarpingType='Offset' offset='0,0,0'/>"].map(|warp| {
            let strength = SLOPE * RADIUS / 8.0;
            planet(RADIUS, &format!(
                "<Modifier type='VertexDataNoise' dataIndex='0' fractalType='{sum}' frequency='8' octaves='{octaves}' strength='{strength}'>{warp}</Modifier>
                <Modifier type='UpdateFinalHeight' dataIndex='0'/>"
            ))
        });
        let has_sheet = |world| terrane::tile_shader(first(world)).unwrap().contains("= sheet(0u)");
        assert!(has_sheet(&sheeted) && !has_sheet(&direct));
        let tiles = tiles_of(&sheeted);
        assert!(tiles.len() > 12);
        let [found, expected] = [&sheeted, &direct].map(|world| heights(world, &tiles));
        let pairs = found.chunks(Tile::SAMPLES).zip(expected.chunks(Tile::SAMPLES));
        for (tile, (found, expected)) in tiles.iter().zip(pairs) {
            let rise = SLOPE * RADIUS * tile.spacing();
            let errors = || found.iter().zip(expected).map(|(a, b)| (a - b).abs() / rise);
            let mean_square = errors().map(|error| error * error).sum::<f64>() / found.len() as f64;
            assert!(
                errors().all(|error| error < 0.4) && mean_square.sqrt() < 0.05,
                "{sum} {tile:?}"
            );
        }
    }
}

/// A biome and the Final pass each take `steps` steps out, and as many back.
fn detour(steps: usize) -> World {
    let there_and_back = |slot: &str, pass: &str| {
        let step = |sign: char, index: usize| {
            format!(
                "<Modifier type='Expression' pass='{pass}' dataIndexOutput='{slot}' expression='{slot} {sign} 0.001 * (x + {index} * y * z)'/>"
            )
        };
        ['+', '-']
            .map(|sign| (0..steps).map(|index| step(sign, index % 7)).collect::<String>())
            .concat()
    };
    let (shaping, painting) = (there_and_back("rise", "Height"), there_and_back("steep", "Final"));
    let modifiers = format!(
        "<Modifier type='Expression' pass='Biome' dataIndexOutput='north' expression='ramp(0, 0.1, y)'/>
        <Modifier type='LayeredBiomes' defaultBiomeIndex='1'><BiomeLayer><BiomeInput dataIndexInput='north'/></BiomeLayer></Modifier>
        <Modifier type='ColorBlend' color='0.2,0.5,0.1'/>
        <Modifier type='Expression' pass='Final' dataIndexOutput='steep' expression='slope * 30'/>{painting}
        <Modifier type='ColorBlend' pass='Final' maskDataIndex='steep' color='0.9,0.8,0.7'/>"
    );
    let biomes = format!(
        "<Biome name='hills'><Modifiers>
        <Modifier type='VertexDataNoise' dataIndex='rise' frequency='300' octaves='9' strength='900'><DomainWarping amplitude='0.001' octaves='2'/></Modifier>
        {shaping}<Modifier type='UpdateFinalHeight' dataIndex='rise'/></Modifiers></Biome><Biome name='plain'/>"
    );
    parse(&planet_xml(1e6, &modifiers, &biomes))
}

#[test]
fn a_shader_that_is_cut_into_parts_draws_the_same() {
    let (whole, cut) = (detour(0), detour(150));
    let shader = terrane::tile_shader(first(&cut)).unwrap();
    assert!(shader.contains("fn shape_0(") && shader.contains("fn finish_0("));
    let [cpu, gpu] = on_both(first(&cut), &scattered(50));
    for (cpu, gpu) in cpu.iter().zip(&gpu) {
        assert_near(gpu.height, cpu.height, 0.002);
        assert!(gpu.colour.abs_diff_eq(cpu.colour, 0.01));
    }
    let [expected, found] = [whole, cut].map(|world| {
        let (mut host, camera) = (host(), camera(first(&world), PLACE, 3000.0, Some(-60.0)));
        (settled(&mut host, &world, &camera), host.picture().unwrap())
    });
    found.0.iter().zip(&expected.0).for_each(|(&a, &b)| assert_near(a.into(), b.into(), 0.05));
    assert!(found.1.iter().zip(expected.1.iter()).all(|(a, b)| a.abs_diff(*b) <= 2));
    assert!(found.1.pixels().any(|pixel| pixel[0].abs_diff(found.1[(0, 0)][0]) > 20));
}

#[test]
fn a_longer_chain_of_parts_keeps_no_more_values() {
    let [short, long] = [150, 900].map(|steps| {
        let shader = terrane::tile_shader(first(&detour(steps))).unwrap();
        let (_, rest) = shader.split_once("const DATA_SLOTS = ").unwrap();
        rest.split_once('u').unwrap().0.parse::<usize>().unwrap()
    });
    assert!(long < short * 3 / 2, "{short} {long}");
}
