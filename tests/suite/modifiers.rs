//! What each modifier computes, on both engines.

use terrane::LatLon;

use crate::support::*;
use crate::values::*;

const EVERYTHING: &str = include_str!("../everything.xml");

#[test]
fn the_cases_of_order_and_slots_hold() {
    let cases: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap().collect();
    assert_eq!(cases.len(), 10);
    for case in cases {
        let xml = std::fs::read_to_string(case.unwrap().path()).unwrap();
        assert_values(
            &parse(&xml),
            PLACE,
            xml.split("<!-- expect").nth(1).unwrap().split("-->").next().unwrap(),
        );
    }
}

#[test]
fn every_kind_of_arithmetic() {
    let (a, b, c) = (0.5_f64, -(0.75_f64.sqrt()), 3.0_f64);
    let kinds = [
        ("Add_A_PLUS_B", a + b),
        ("Add_A_PLUS_C", a + c),
        ("Subtract_A_MINUS_B", a - b),
        ("Subtract_A_MINUS_C", a - c),
        ("Subtract_C_MINUS_A", c - a),
        ("Multiply_A_TIMES_B", a * b),
        ("Multiply_A_TIMES_C", a * c),
        ("Divide_A_By_B", a / b),
        ("Divide_A_By_C", a / c),
        ("Divide_C_By_A", c / a),
        ("Exponent_A_POW_B", a.powf(b)),
        ("Exponent_A_POW_C", 0.125),
        ("Exponent_C_POW_A", c.sqrt()),
        ("Min_AB", b),
        ("Min_AC", a),
        ("Max_AB", a),
        ("Max_AC", c),
    ];
    let case = |kind: &str, a: &str, c: f64| {
        format!(
            "'BasicArithmetic' arithmeticType='{kind}' dataIndexInputA='{a}' dataIndexInputB='x' constantValueInputC='{c}'"
        )
    };
    let mut cases: Vec<_> = kinds.map(|(kind, value)| (case(kind, "y", c), value)).into();
    cases.extend([
        (case("AbsoluteValue_A", "x", 0.0), -b),
        (case("Sign_A", "x", 0.0), -1.0),
        (case("Sign_A", "-1", 0.0), 0.0),
        (case("Divide_A_By_C", "y", 0.0), 0.0),
        (case("Exponent_A_POW_C", "x", 3.0), b.powi(3)),
        (case("Exponent_A_POW_C", "x", 0.5), 0.0),
    ]);
    assert_slots(&cases);
}

#[test]
fn remaps_and_their_edge_values() {
    let x = -(0.75_f64.sqrt());
    let cases = [
        (
            "'RemapLinear' dataIndexInput='y' fromMinValue='0.4' fromMaxValue='0.4' toMinValue='3' toMaxValue='7'",
            7.0,
        ),
        (
            "'RemapLinear' dataIndexInput='y' fromMinValue='0.6' fromMaxValue='0.6' toMinValue='3' toMaxValue='7'",
            3.0,
        ),
        (
            "'RemapLinearDual' dataIndexInput='x' fromMinValue='0' fromMaxValue='2' toMinValue='1' toMaxValue='3'",
            x - 1.0,
        ),
        ("'Clamp' dataIndexInput='x' clampMin='-0.25' clampMax='0.25'", -0.25),
        ("'Clamp' dataIndexInput='y' clampMin='-0.25' clampMax='0.25'", 0.25),
        (
            "'GenerateHeight' dataIndexInput='y' inputMinValue='0' inputMaxValue='0.25' minHeight='10' maxHeight='20'",
            30.0,
        ),
        (
            "'GenerateHeight' generateHeightType='LerpToFromZero' dataIndexInput='x' minHeight='-400' maxHeight='10'",
            400.0 * x,
        ),
        (
            "'GenerateHeight' generateHeightType='LerpToFromZero' dataIndexInput='y' inputMinValue='0' minHeight='-400' maxHeight='10'",
            5.0,
        ),
        ("'RemapCurve' dataIndexInput='y' curve='0,2,0,Infinity,0,0.3|1,9,0,0'", 2.0),
        ("'GetHeight' includeRadius='true'", 1000.0),
    ];
    assert_slots(&cases.map(|(modifier, value)| (modifier.to_owned(), value)));
}

#[test]
fn biome_strengths() {
    let with = |modifiers: &str| {
        let position = "<Modifier type='GetPosition' pass='Biome' dataIndexY='y'/>";
        let sum =
            "<Modifier type='GetCombinedBiomeStrength' biomeIndexes='0,2' dataIndexOutput='0'/>";
        parse(&planet_xml(1000.0, &[position, modifiers, sum].concat(), &"<Biome/>".repeat(4)))
    };
    let layers = with(
        "<Modifier type='LayeredBiomes' defaultBiomeIndex='3'>
            <BiomeLayer><BiomeInput inputType='DualBiome_NegativeAndPositive' inputDataIndex='y' primaryBiomeIndex='0' otherBiomeIndex='3'/></BiomeLayer>
            <BiomeLayer><BiomeInput inputType='DualBiome_PositiveAndRemainder' inputDataIndex='y' primaryBiomeIndex='1' otherBiomeIndex='2'/></BiomeLayer>
        </Modifier>",
    );
    assert_values(&layers, PLACE, "biome0=0.5 biome1=0.25 biome2=0.25 biome3=0 data0=0.75");
    assert_values(&layers, LatLon::new(-30.0, 0.0), "biome0=0 biome1=0 biome2=0.5 biome3=0.5");
    let swapped = with(
        "<Modifier type='AddBiome' dataIndexInput='y' biomeIndex='2'/><Modifier type='HemisphereBiomeSwap' sourceBiomeIndex='0' targetBiomeIndex='1'/>",
    );
    assert_values(&swapped, PLACE, "biome0=0.5 biome1=0 biome2=0.5");
    assert_values(&swapped, LatLon::new(-30.0, 0.0), "biome0=0 biome1=1 biome2=0");
    let three_overlap = with(
        "<Modifier type='SimpleBiomes' dataIndexInput='y'><Biome index='0' range='0,0.6'/><Biome index='1' range='0.2,0.8'/><Biome index='2' range='0.4,1'/></Modifier>",
    );
    assert_values(&three_overlap, PLACE, "biome0=0.25 biome1=0.75 biome2=0");
    assert_values(&three_overlap, NORTH_POLE, "biome0=0 biome1=0 biome2=1");
}

#[test]
fn sub_biomes_blend_linear_colours_by_altitude_and_slope() {
    // The ground rises one in one to the north at the equator, so the slope is 1 - sqrt(0.5).
    let common = "<Modifier type='GetPosition' dataIndexY='0'/>
        <Modifier type='GenerateHeight' dataIndexInput='0' dataIndexOutput='0' minHeight='-1000' maxHeight='1000'/>
        <Modifier type='UpdateFinalHeight' dataIndex='0'/><Modifier type='ApplyBiomeData'/>";
    let biome = "<Biome><Modifiers><Modifier type='AltitudeBasedSubBiomes'>
        <SubBiome altitude='-50,30'><Data slopeRange='0,0.585786438'><PrimaryData color='1,0,0'/><SlopeData color='0,1,0'/></Data></SubBiome>
        <SubBiome altitude='-10,50'><Data><PrimaryData color='0,0,0.5,0'/></Data></SubBiome>
        </Modifier></Modifiers></Biome>";
    let world = parse(&planet_xml(1000.0, common, biome));
    for samples in on_both(first(&world), &[LatLon::new(0.0, 0.0)]) {
        assert!(
            samples[0].colour.abs_diff_eq([0.375, 0.375, 0.25 * 0.214_041].into(), 1e-4),
            "{samples:?}"
        );
        assert!(samples[0].normal.abs_diff_eq([0.0, -0.5_f64.sqrt(), 0.5_f64.sqrt()].into(), 1e-4));
    }
}

#[test]
fn colours_add_and_a_debug_view_shuts_them_out() {
    let colours = "<Modifier type='GetPosition' dataIndexY='y'/><Modifier type='AddHeight' height='25'/>
        <Modifier type='AltitudeColorGradient' minAltitude='0' maxAltitude='100' color='0,0,0,0|1,1,0,0||0,1|1,1'/>
        <Modifier type='ColorBands' dataIndex='y' minInputValue='0' maxInputValue='2'><ColorBands>
            <ColorBand color='0,1,0,1' weights='9,0,2'/><ColorBand color='0,0,1,1' weights='1,1,9'/>
        </ColorBands></Modifier>";
    assert_values(&planet(1000.0, colours), PLACE, "r=0.25 g=0.75 b=0.25");
    let slot = "<Modifier type='DebugVisualize' pass='Height' dataIndex='y'><Gradient><ColorKeys length='2'>
        <Item value='1,0,0,0'/><Item value='0,0,1,1'/></ColorKeys></Gradient></Modifier>";
    assert_values(&planet(1000.0, &[colours, slot].concat()), PLACE, "r=0.25 g=0 b=0.75");
    assert_values(
        &planet(
            1000.0,
            &[colours, "<Modifier type='DebugVisualizeBiomes' pass='Biome' c0='0,1,1,0'/>"]
                .concat(),
        ),
        PLACE,
        "r=0 g=1 b=1",
    );
}

#[test]
fn a_polar_cap_mask_ramps_in_the_cosine_and_is_negative_in_the_south() {
    let pole = "adjustmentValueInner='4' adjustmentValueOuter='0' adjustmentValueInnerAngle='0' adjustmentValueOuterAngle='90' linearRemapMin='0.5' linearRemapMax='1.5'";
    let mask = format!(
        "<Modifier type='PolarCapMask' dataIndexOutput='0'><NorthPole {pole} linearRemapMaxClamped='false'/><SouthPole {pole}/></Modifier>"
    );
    for (lat, expected) in [(30.0, "data0=1.5"), (-30.0, "data0=-1"), (1.0, "data0=0")] {
        assert_values(&planet(1000.0, &mask), LatLon::new(lat, 10.0), expected);
    }
}

#[test]
fn a_radial_flatten_is_level_inside_and_gone_outside() {
    let world = planet(
        6e6,
        "<Modifier type='AddHeight' height='100'/><Modifier type='RadialFlatten' latLong='30,90' elevation='20' innerRadius='1000' outerRadius='3000'/>",
    );
    for (metres, expected) in [(900.0, "height=20"), (2000.0, "height=60"), (3100.0, "height=100")]
    {
        assert_values(&world, LatLon::new(30.0 + (metres / 6e6_f64).to_degrees(), 90.0), expected);
    }
}

#[test]
fn a_crater_is_deepest_at_its_centre_and_masked() {
    let craters = |mask: &str| {
        let pass = "<Pass frequency='4' randomness='0' maxDepth='50' rotationAxis='0,0,0' rotationAngle='33'/>";
        planet(
            1000.0,
            &format!(
                "<Modifier type='CratersFast' maskDataIndex='{mask}' heightNoiseMinOutputDataIndex='0' curve='0,-1,1,1|1,0,1,1'>{pass}</Modifier>"
            ),
        )
    };
    assert_values(&craters("-1"), NORTH_POLE, "height=-50 data0=0");
    // Half a radius is 0.15 cells, and a cell is a quarter of the body's radius.
    let half_way = LatLon::new(90.0 - (2.0 * (0.15_f64 / 8.0).asin()).to_degrees(), 0.0);
    assert_values(&craters("-1"), half_way, "height=-25 data0=0.5");
    assert_values(&craters("5"), NORTH_POLE, "height=0 data0=1");
}

/// Its heights are pinned, so that no release changes a planet that has not changed.
#[test]
fn a_planet_of_every_noise_keeps_its_heights_and_the_engines_agree_on_it() {
    let world = parse(EVERYTHING);
    let pinned: Vec<String> =
        first(&world).heights(&scattered(4)).iter().map(|height| format!("{height:.4}")).collect();
    assert_eq!(pinned, ["23.8475", "-327.8619", "145.7537", "-23.2528"]);
    let [cpu, gpu] = on_both(first(&world), &scattered(1500));
    for (cpu, gpu) in cpu.iter().zip(&gpu) {
        assert_near(gpu.height, cpu.height, 0.002);
        assert!(
            gpu.colour.abs_diff_eq(cpu.colour, 0.01) && gpu.normal.abs_diff_eq(cpu.normal, 0.002),
            "{cpu:?}\n{gpu:?}"
        );
        (0..10).for_each(|slot| assert_near(gpu.data[slot], cpu.data[slot], 1e-5));
    }
}
