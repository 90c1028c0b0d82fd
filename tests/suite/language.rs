//! Known values of the types that the game documents and of the landforms; seeds, symbols and water.

use terrane::{LatLon, LoadOptions, World};

use crate::support::*;
use crate::values::*;

#[test]
fn constants_interpolations_terraces_and_lines() {
    let mix = "dataIndexInputA='z' dataIndexInputB='y' dataIndexInputC='y'";
    let cases = [
        ("'GetConstant' value='2.5'".to_owned(), 2.5),
        (format!("'LinearInterpolate01' {mix}"), 0.25),
        (format!("'Interpolate' {mix} inputMaxValue='2' exponent='0.5'"), 0.25),
        (format!("'Interpolate' {mix} inputMaxValue='0.2'"), 0.5),
        ("'Terraces' dataIndexInput='y' positions='2,0,1' exponent='2'".into(), 0.25),
        ("'Terraces' dataIndexInput='y' positions='-1,0.2'".into(), 0.5),
        ("'Terraces' dataIndexInput='y' positions='0.7,1'".into(), 0.5),
        ("'LongitudeLines' count='4'".into(), 1.0),
        ("'LongitudeLines' count='2'".into(), 0.0),
        ("'LongitudeLines' count='1' width='1'".into(), 0.5),
        ("'LongitudeLines' count='1' twist='100' warpDataIndex='y' warp='80'".into(), 1.0),
    ];
    assert_slots(&cases);
    let sections = "<Modifier type='GetPosition' dataIndexY='y' dataIndexZ='1' rotationAxis='1,0,0' rotationAngle='0'/>
        <Modifier type='GetPosition' dataIndexZ='1' rotationAxis='2,0,0' rotationAngle='90'/>
        <Modifier type='Terraces2' dataIndexInput='y' dataIndexOutput='0'><Section start='-1' flatness='0.5' slopeExponent='2'/><Section start='1'/></Modifier>";
    assert_values(&planet(1.0, sections), PLACE, "data0=-0.5 data1=0.5");
}

#[test]
fn flattening_and_colouring() {
    let start = "<Modifier type='AddHeight' height='100'/><Modifier type='GetConstant' value='0.25' dataIndexOutput='q'/><Modifier type='AddColor' dataIndexR='q' dataIndexG='q'/>";
    let table = "<Altitude range='0,200' color='0,0,0'/><Altitude range='0,999'><Slope range='0,0.5' color='0,0,1'/><Slope range='0.4,1' color='1,0,0'/></Altitude>";
    let cases = [
        ("'Flatten' maskDataIndex='q' elevation='20'>".to_owned(), "height=80 r=0.25 g=0.25 b=0"),
        ("'Flatten' maskDataIndex='q' elevation='36' smoothStep='true'>".into(), "height=90"),
        ("'ColorBlend' color='1,0,1' maskDataIndex='q' opacity='0.5'>".into(), "r=0.34375 g=0.21875 b=0.125"),
        ("'ColorBlend' color='1,0,1' sourceFactor='DstColor' destinationFactor='Zero'>".into(), "r=0.25 g=0 b=0"),
        ("'ColorBlend' color='1,0,1' sourceFactor='OneMinusDstColor' destinationFactor='One'>".into(), "r=1 g=0.25 b=1"),
        (format!("'AltitudeSlopeBiomeColorAndTexture'>{table}"), "r=0.25 b=0.5"),
        (format!("'BiomeAltitudeSlopeColorAndTexture' dataIndexInput='q'><Biome range='0,1'>{table}</Biome><Biome range='0,2' color='0,1,0'/>"), "g=0.5 b=0.375"),
        ("'SingleSubBiome'><Data><PrimaryData color='0,0,1'/></Data></Modifier><Modifier type='ApplyBiomeData'>".into(), "r=0.25 b=1"),
        ("'DebugFace'>".into(), "r=0 g=1 b=1"),
    ];
    for (modifier, expected) in cases {
        assert_values(
            &planet(1e5, &format!("{start}<Modifier type={modifier}</Modifier>")),
            PLACE,
            expected,
        );
    }
}

#[test]
fn strengths_are_shared_out_and_read() {
    let common = "<Modifier type='GetPosition' pass='Biome' dataIndexY='y'/><Modifier type='AddBiome' biomeIndex='1' dataIndexInput='y'/>
        <Modifier type='SimpleBiomeRedistribution' sourceBiomeIndex='1' dataIndexInput='y'><Biome index='1' range='0,2'/><Biome index='FN */' range='0,3'/></Modifier>
        <Modifier type='GetBiomeStrength' biomeIndex='1' dataIndexOutput='0'/>";
    let biomes = "<Biome name='氷'/><Biome/><Biome name='fn */'><Modifiers><Modifier type='GetCurrentBiomeStrength' dataIndexOutput='0'/>
        <Modifier type='UpdateFinalHeight' dataIndex='0' ignoreBiomeStrengthScale='true'/></Modifiers></Biome>";
    let world = parse(&planet_xml(1e3, common, biomes));
    assert_values(&world, PLACE, "biome0=0.5 biome1=0.375 biome2=0.125 data0=0.375 height=0.125");
    assert!(terrane::tile_shader(first(&world)).unwrap().is_ascii());
}

fn noise_at(attributes: &str, warp: &str, places: &[LatLon]) -> Vec<f64> {
    let noise = format!(
        "<Modifier type='VertexDataNoise' dataIndex='0' frequency='7' {attributes}><DomainWarping domainWarpingType={warp}/></Modifier>"
    );
    first(&planet(1.0, &(noise + "<Modifier type='UpdateFinalHeight' dataIndex='0'/>")))
        .heights(places)
}

#[test]
fn billow_and_cellular_noise_follow_their_formulas() {
    let places = scattered(3000);
    let of = |attributes: &str| noise_at(attributes, "'None'", &places);
    let cells = |kind: &str| of(&format!("noiseType='Cellular' cellularReturnType='{kind}'"));
    let (plain, near, far) = (of(""), cells("Distance"), cells("Distance2"));
    let expect = |found: Vec<f64>, formula: &dyn Fn(usize) -> f64| {
        (0..).zip(found).for_each(|(at, found)| assert_near(found, formula(at), 1e-12))
    };
    expect(of("fractalType='Billow'"), &|at| 2.0 * plain[at].abs() - 1.0);
    expect(of("noiseType='None'"), &|_| 0.0);
    expect(cells("Distance2Add"), &|at| near[at] + far[at]);
    expect(cells("Distance2Sub"), &|at| (near[at] - far[at]).abs());
    expect(cells("Distance2Mul"), &|at| near[at] * far[at]);
    expect(cells("Distance2Div"), &|at| near[at] / far[at]);
    // One centre to a cell lies between a lattice's mean distance and that of random points.
    assert!((0.48..0.554).contains(&(near.iter().sum::<f64>() / 3000.0)));
    let mut values = cells("CellValue");
    values.sort_by(f64::total_cmp);
    values.dedup();
    assert!(
        (600..1000).contains(&values.len()) && values[0] < -0.98,
        "a sphere of 7 cells' radius meets some 800"
    );
}

#[test]
fn exact_warps_move_the_noise_as_they_say() {
    // Longitude runs the other way about Y in the file's frame.
    let cases = [
        ("'Rotate' rotationAxis='0,3,0' rotationAngle='25'", LatLon::new(30.0, 65.0)),
        ("'AxialTwist' twistAngle='80'", LatLon::new(30.0, 50.0)),
        ("'Offset' offset='0,-1,0'", LatLon::new(-30.0, 90.0)),
    ];
    for (warp, unwarped) in cases {
        assert_near(noise_at("", warp, &[PLACE])[0], noise_at("", "'None'", &[unwarped])[0], 1e-12);
    }
    let basic = |warp| noise_at("", warp, &[PLACE]);
    assert_eq!(basic("'Basic' octaves='5'"), basic("'Fractal'"));
}

/// Heights along the equator, so many metres apart.
fn transect(modifier: &str, step: f64) -> Vec<f64> {
    let places: Vec<LatLon> =
        (0..20_000).map(|at| LatLon::new(0.0, (f64::from(at) * step / 1e6).to_degrees())).collect();
    first(&planet(1e6, &format!("<Modifier type={modifier}/>"))).heights(&places)
}

#[test]
fn landforms_have_the_sizes_that_they_are_given() {
    let extent = |heights: &[f64]| {
        [f64::min, f64::max].map(|pick| heights.iter().copied().reduce(pick).unwrap())
    };
    let share = |heights: &[f64], level: f64| {
        heights.iter().filter(|height| (*height - level).abs() < 1e-6).count() as f64 / 2e4
    };
    let mesas = transect("'Mesas' height='100' coverage='0.5'", 100.0);
    assert!(
        share(&mesas, 0.0) > 0.25 && share(&mesas, 100.0) > 0.35 && extent(&mesas)[1] < 100.001
    );
    let canyons = transect("'Canyons' depth='700'", 200.0);
    assert!(
        share(&canyons, 0.0) > 0.5
            && share(&canyons, -700.0) > 0.005
            && extent(&canyons)[0] > -700.001
    );
    let [low, high] = extent(&transect("'ErodedMountains' height='1000'", 100.0));
    assert!((-150.0..150.0).contains(&low) && (850.0..1150.0).contains(&high), "{low} {high}");
    // Bowls of 500 m to 1 km, with rims a quarter of their depth.
    let [floor, rim] =
        extent(&transect("'CraterField' largest='1000' smallest='1000' density='0.3'", 60.0));
    assert!((-140.0..-60.0).contains(&floor) && (15.0..45.0).contains(&rim), "{floor} {rim}");
    let dunes = transect("'Dunes' spacing='100' height='10' windFrom='0,-30'", 1.0);
    let crests =
        dunes.windows(3).filter(|three| three[0] < three[1] && three[1] > three[2]).count();
    let climbing = dunes.windows(2).filter(|pair| pair[0] < pair[1]).count();
    assert!(
        (185..225).contains(&crests) && climbing > 13_000,
        "{crests} crests, and {climbing} m of back"
    );
}

#[test]
fn gullies_run_down_the_slope() {
    let [smooth, cut] = [0, 1].map(|gullies| {
        planet(
            1e6,
            &format!("<Modifier type='ErodedMountains' gullies='{gullies}' finest='4000'/>"),
        )
    });
    let (mut along, mut across) = (0.0, 0.0);
    for place in scattered(2000) {
        let tilt = |world: &World| first(world).ground(place).normal.reject_from(place.up());
        let (downhill, added) = (tilt(&smooth), tilt(&cut) - tilt(&smooth));
        (along, across) =
            (along + added.dot(downhill).abs(), across + added.cross(downhill).length());
    }
    assert!(across > 1.8 * along, "{across} across the slope, and {along} along it");
}

#[test]
fn seeds_add_up_and_reach_every_modifier() {
    let heights = |modifier: &str, [system, body, option]: [i64; 3]| {
        let body = planet_xml(1e6, modifier, "").replace("name=", &format!("seed='{body}' name="));
        let options = LoadOptions { seed: option, ..LoadOptions::default() };
        let world = options
            .parse("test.xml", &format!("<SolarSystem seed='{system}'>{body}</SolarSystem>"))
            .unwrap();
        first(&world).heights(&scattered(40))
    };
    for modifier in [
        "'VertexDataNoise' dataIndex='0'/><Modifier type='UpdateFinalHeight' dataIndex='0'>",
        "'CratersFast'><Pass maxDepth='9'/>",
        "'Craters' craterDepth='9' craterNoiseStrength='0'>",
        "'Mesas'>",
        "'Dunes'>",
        "'CraterField'>",
    ] {
        let of = |seeds| heights(&format!("<Modifier type={modifier}</Modifier>"), seeds);
        assert!(of([1, 2, 4]) == of([0, 0, 7]) && of([5, 0, -5]) == of([0; 3]));
        [1, -1, 1 << 32, i64::MIN]
            .into_iter()
            .for_each(|seed| assert_ne!(of([0, 0, seed]), of([0; 3]), "{modifier}"));
    }
}

#[test]
fn a_modifier_needs_all_its_enabling_symbols_and_none_of_its_disabling_ones() {
    let xml = "<Planet radius='9'><Terrain symbols='Wet'><Modifiers><Modifier type='AddHeight' height='1' enabledWithSymbols='wet, old'/>
        <Modifier type='AddHeight' height='2' disabledWithSymbols='hot,old'/><Modifier type='AddHeight' height='4' enabledWithSymbols=''/></Modifiers></Terrain></Planet>";
    for (symbols, expected) in [(vec![], 6.0), (vec!["OLD".into()], 5.0), (vec!["hot".into()], 4.0)]
    {
        assert_eq!(
            first(&LoadOptions { symbols, ..LoadOptions::default() }.parse("", xml).unwrap())
                .height(PLACE),
            expected
        );
    }
}

#[test]
fn the_water_pass_colours_the_sea_and_not_the_ground() {
    let modifiers = "<Modifier type='ColorBlend' pass='Water' color='1,0,0' opacity='0.75'/><Modifier type='AddHeight' height='-900'/><Modifier type='ColorBlend' color='0,1,0'/>";
    let xml = planet_xml(1e5, modifiers, "")
        .replace("<Terrain>", "<Terrain waterGradient='0,0,0,1'>")
        .replace("name=", "hasWater='true' name=");
    let world = parse(&xml);
    assert_values(&world, PLACE, "r=0 g=1 water0=0.75 water1=0 water2=0.25");
    let mut host = host();
    for altitude in [1e5, 20.0] {
        settled(&mut host, &world, &camera(first(&world), PLACE, altitude, Some(-80.0)));
        let [red, green, blue] = host.picture().unwrap()[(128, 120)].0;
        assert!(red > blue && blue > green, "{red} {green} {blue} from {altitude} m");
    }
    assert!(
        errors(&xml.replace("height='-900'", "pass='Water'"))[0]
            .message
            .contains("cannot change in the Water pass")
    );
}
