//! Every modifier and noise: the engines agree on it, and no release changes what it gives.

use std::fmt::Write;

use terrane::{LatLon, Sample, World};

use crate::back_ends::translate;
use crate::examples::{self, planet_around};
use crate::support::*;

/// The examples of the reference, then each kind of noise.
fn cases() -> Vec<(String, String)> {
    let documented = examples::sections().filter_map(|(name, text)| {
        Some((name.to_owned(), examples::xml_blocks(text).next()?.to_owned()))
    });
    let noises = [
        (
            "noiseType",
            "Gradient Perlin Value None Cellular CellularLN GradientFractal PerlinFractal ValueFractal CellularFractal ValueFractalWithDerivative",
        ),
        ("fractalType", "Billow RigidMulti RigidMultiV2 RigidMultiPowerV2"),
        (
            "noiseType='Cellular' cellularReturnType",
            "CellValue Distance2 Distance2Add Distance2Sub Distance2Mul Distance2Div",
        ),
    ];
    let noises = noises.into_iter().flat_map(|(attribute, choices)| {
        choices.split(' ').map(move |choice| (choice, format!("{attribute}='{choice}'>")))
    });
    let warps = "Fractal Basic Scaled Rotate Offset AxialTwist".split(' ').map(|warp| {
        let attributes = "octaves='3' warpScale='1,2,3' rotationAxis='1,2,3' rotationAngle='50' offset='3,2,1' twistAngle='70'";
        (warp, format!("><DomainWarping domainWarpingType='{warp}' {attributes}/>"))
    });
    let noises = noises.chain(warps).map(|(name, rest)| {
        let noise = format!("<Modifier type='VertexDataNoise' dataIndex='out' seed='-7' frequency='9' octaves='12' lacunarity='3' gain='0.3' {rest}</Modifier>");
        (format!("noise {name}"), noise)
    });
    documented.chain(noises).collect()
}

/// Whatever an example writes to `out` shapes the ground too, which tests the form that heights use.
fn world_of(example: &str) -> World {
    let raise = "<Modifier type='Expression' pass='HeightFinal' expression='out * 1000' dataIndexOutput='rise'/>
        <Modifier type='UpdateFinalHeight' pass='HeightFinal' dataIndex='rise'/></Modifiers>\n    <Biomes>";
    let start = "<Modifier type='GetConstant' dataIndexOutput='out'/>";
    let xml = planet_around(example).replacen("</Modifiers>\n    <Biomes>", raise, 1);
    let xml = xml.replace(
        r#"<Modifier type="AddColor" pass="Biome""#,
        &format!("{start}<Modifier type='AddColor' pass='Biome'"),
    );
    World::parse(examples::PATH, &xml).unwrap_or_else(|error| panic!("{error}"))
}

fn places() -> Vec<LatLon> {
    let special = [
        NORTH_POLE,
        CUBE_CORNER,
        LatLon::new(-89.9, 50.0),
        LatLon::new(10.0, 180.0),
        LatLon::new(21.0, 41.0),
    ];
    scattered(300).into_iter().chain(special).collect()
}

/// To accept a new modifier's values, copy the file that a failure names over `tests/pinned.txt`.
#[test]
fn values_are_as_pinned() {
    let (mut found, places) = (String::new(), places());
    for (name, example) in cases() {
        let samples = first(&world_of(&example)).samples(&places, 10.0);
        // The weights make each place count in its own way.
        let sum = |part: fn(&Sample) -> f64| {
            samples
                .iter()
                .zip(1..)
                .map(|(sample, n)| part(sample) * f64::from(n).sin())
                .sum::<f64>()
        };
        let [height, colour, biome] = [
            sum(|s| s.height),
            sum(|s| s.colour.dot([1.0, 2.0, 4.0].into())),
            sum(|s| s.biomes[1] + 3.0 * s.biomes[2]),
        ];
        writeln!(found, "{name}: height {height:.2} colour {colour:.4} biomes {biome:.4}").unwrap();
    }
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/pinned.txt");
    std::fs::write(path, &found).unwrap();
    assert!(
        found.lines().eq(include_str!("../pinned.txt").lines()),
        "tests/pinned.txt differs from {path}"
    );
}

#[test]
fn the_engines_agree_and_every_back_end_takes_the_shader() {
    let mut faults = Vec::new();
    for (name, example) in cases() {
        let world = world_of(&example);
        let [cpu, gpu] = on_both(first(&world), &places());
        let worst = |gap: fn(&Sample, &Sample) -> f64| {
            cpu.iter().zip(&gpu).map(|(a, b)| gap(a, b)).max_by(f64::total_cmp).unwrap()
        };
        let gaps = [
            (worst(|a, b| (a.height - b.height).abs()), 0.002),
            (worst(|a, b| a.normal.distance(b.normal)), 0.004),
            (worst(|a, b| a.colour.distance(b.colour)), 0.002),
            (worst(|a, b| (a.data[0] - b.data[0]).abs() / a.data[0].abs().max(1.0)), 1e-4),
            (worst(|a, b| (a.biomes[2] - b.biomes[2]).abs()), 1e-5),
        ];
        if !gaps.iter().all(|(gap, allowed)| gap <= allowed) {
            faults.push(format!("{name}: {gaps:.5?}"));
        }
        translate(&terrane::tile_shader(first(&world)).unwrap());
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Tiles of every size, where the point sampler uses only the finest.
#[test]
fn landforms_and_maps_are_drawn_where_queries_put_them() {
    let mut host = host();
    for (name, example) in cases().into_iter().filter(|(name, _)| {
        ["ErodedMountains", "Canyons", "CraterField", "Dunes", "HeightMap"].contains(&name.as_str())
    }) {
        let world = World::parse(examples::PATH, &planet_around(&example)).unwrap();
        for (at, altitude) in
            [(LatLon::new(89.0, 20.0), 4e5), (LatLon::new(12.0, 180.0), 3e3), (CUBE_CORNER, 3.0)]
        {
            let camera = camera(first(&world), at, altitude, Some(-50.0));
            let distances = settled(&mut host, &world, &camera);
            let error = crate::accuracy::height_error(first(&world), &camera, &distances);
            assert!(
                error <= 2.0 && holes(&camera, &distances) == 0,
                "{name} from {altitude} m: {error} px"
            );
        }
    }
}
