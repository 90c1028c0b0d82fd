//! `Expression`, and arithmetic that has no finite result.

use std::assert_matches;
use std::f64::consts::{E, FRAC_PI_4, PI};

use terrane::{LatLon, World};

use crate::support::*;
use crate::values::*;

fn expression(formula: &str) -> String {
    format!("<Modifier type='Expression' expression=\"{formula}\" dataIndexOutput='0'/>")
}

#[test]
fn operators_and_functions_give_their_values() {
    // `y` is 0.5. It keeps a formula from being folded to a number before the engines see it.
    let cases = [
        ("1 + 2 * y ^ 2 - -y", 2.0),
        ("-y^2", -0.25),
        ("2^y^-1", 4.0),
        ("(1 - y) / 4 / y", 0.25),
        ("2 ** (y * 6)", 8.0),
        ("7.25 % (4 * y)", 1.25),
        ("mod(-y, 3)", 2.5),
        ("mod(147, 49)", 0.0),
        ("floor(y * 0.1 + 4.5) % 2 == 0", 1.0),
        ("floor(floor(y * 0.1 + 49.5) / 49) + floor(log2(floor(y + 8.2)))", 4.0),
        ("ramp(y, y, 1)", 1.0),
        ("1e-1 * y + .5E+1", 5.05),
        (
            "(y &lt; 1) + 2 * (y > 1) + 4 * (y >= y) + 8 * (y <= 0) + 16 * (y == y) + 32 * (y != y)",
            21.0,
        ),
        ("y > 0 and x > 0 or not y > 1", 1.0),
        ("y &amp;&amp; 0 || !y", 0.0),
        ("IF(x, 3, 4) + if(y > 1, 10, 20)", 23.0),
        ("abs(x) * sign(x)", -0.866_025_4),
        ("min(y, 3, -y) + max(y, -2)", 0.0),
        ("clamp(y, 1, 2) + saturate(9 * y)", 2.0),
        ("mix(2, 6, y) + lerp(0, 1, y)", 4.5),
        ("step(0.4, y) + 2 * step(0.6, y)", 1.0),
        ("ramp(2, 0, y)", 0.75),
        ("ramp(y, 2.5, 1)", 0.25),
        ("smoothstep(0, 2, y)", 0.156_25),
        ("floor(-y) + 10 * ceil(y) + 100 * round(y * 5.2)", 309.0),
        ("fract(1e6 + y / 2)", 0.25),
        ("pow(-4 * y, 3)", -8.0),
        ("sqrt(8 * y) + hypot(6 * y, 4)", 7.0),
        ("exp(2 * y)", E),
        ("log(exp(y)) + log2(16 * y) + log10(200 * y)", 5.5),
        ("sin(pi * y / 3)", 0.5),
        ("cos(1000 * pi + pi * y / 1.5)", 0.5),
        ("tan(pi * y / 2)", 1.0),
        ("degrees(asin(y))", 30.0),
        ("acos(-y)", PI / 1.5),
        ("atan(2 * y)", FRAC_PI_4),
        ("atan2(-y, -y)", -3.0 * FRAC_PI_4),
        ("radians(latitude)", PI / 6.0),
        ("longitude + radius", 1090.0),
        ("slot('y') + slot(9) + biome(0) + height", 1.5),
    ];
    assert_slots(
        &cases.map(|(formula, value)| (format!("'Expression' expression=\"{formula}\""), value)),
    );
}

#[test]
fn a_formula_sees_biomes_common_slots_height_and_slope() {
    let common = "<Modifier type='GetConstant' pass='Biome' value='0.25' dataIndexOutput='2'/><Modifier type='AddBiome' biomeIndex='dry land' dataIndexInput='2'/>
        <Modifier type='Expression' expression='y * radius' dataIndexOutput='tilt'/><Modifier type='UpdateFinalHeight' dataIndex='tilt'/>
        <Modifier type='Expression' pass='Final' expression='slope' dataIndexOutput='0'/>";
    let biomes = r#"<Biome/><Biome name='Dry land'><Modifiers><Modifier type='Expression' dataIndexOutput='2'
        expression="common(2) * 400 + slot(2) + biome('Dry Land') * 16 + height - tilt"/><Modifier type='UpdateFinalHeight' dataIndex='2'/></Modifiers></Biome>"#;
    let world = parse(&planet_xml(1e6, common, biomes));
    let slope = 1.0 - (0.75_f64.sqrt() * 1e6 / 1_500_026.0).atan().cos();
    assert_values(&world, PLACE, "height=500026");
    assert_near(first(&world).samples(&[PLACE], 1.0)[0].data[0], slope, 1e-6);
}

#[test]
fn an_error_points_into_the_formula() {
    // The mark stands before the cause.
    let cases = [
        ("1 + §hieght", "did you mean `height`"),
        ("§lat", "`latitude`"),
        ("y &lt; 2 and §smothstep(1)", "`smoothstep`"),
        ("2 * §clamp(1, 2)", "takes 3 arguments, not 2"),
        ("(1 + 2§", "`)` is missing"),
        ("1 + 2§)", "closes nothing"),
        ("2 §y", "operator"),
        ("1§,5", "decimals take a point"),
        ("1 +§", "ends where"),
        ("§", "ends where"),
        ("y §= 1", "`==`"),
        ("0 > y §> 1", "do not chain"),
        ("y +\r\n   §€", "means nothing"),
        ("§slope", "Final"),
        ("slot(§12)", "0 to 9"),
        ("biome(§Dessert)", "no biome `dessert`"),
        ("§1e99", "limit"),
        ("slot(§'a)", "never closed"),
        ("if(y, 1§)", "`,` is missing"),
    ];
    for (marked, expected) in cases {
        let xml = planet_xml(1.0, &expression(marked), "");
        let before = xml.split('§').next().unwrap();
        let spot = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
        let found = errors(&xml.replace('§', ""));
        assert_matches!(
            &found[..],
            [error] if (error.line, error.column) == spot && error.message.contains(expected),
            "{marked}"
        );
    }
    for huge in ["(".repeat(5000), "-".repeat(5000), "y+".repeat(9000)] {
        assert!(errors(&planet_xml(1.0, &expression(&huge), ""))[0].message.contains("limit"));
    }
}

#[test]
fn what_has_no_value_is_finite_alike_on_both_engines_and_its_modifier_is_named() {
    let cases = [
        (expression("5 / (y - y)"), "divides by 0", 0.0),
        (expression("1 / x"), "passes through 0", -1.154_700_5),
        (expression("sqrt(x)"), "no value", 0.0),
        (expression("log(x)"), "logarithm", 0.0),
        (expression("exp(1000 * y)"), "passes the limit", 1e18),
        (expression("(1e15 * y) * (1e15 * y) * (1e15 * x) * (1e15 * y)"), "passes the limit", -1e18),
        (expression("(100 * y) ^ 1000"), "passes the limit", 1e18),
        ("<Modifier type='BasicArithmetic' arithmeticType='Divide_C_By_A' constantValueInputC='1' dataIndexOutput='0'/>".into(), "divides by 0", 0.0),
    ];
    for (modifier, trouble, value) in cases {
        let xml = planet_xml(
            1e6,
            &format!(
                "{modifier}\n<Modifier type='UpdateFinalHeight' dataIndex='0'/><Modifier type='AddColor' dataIndexR='0'/>"
            ),
            "",
        );
        let world = World::parse("test.xml", &xml).unwrap();
        let warning = &world.warnings()[0];
        assert!(warning.line == 3 && warning.message.contains(trouble), "{warning}");
        assert_values(
            &world,
            PLACE,
            &format!("data0={value} height={}", f64::clamp(value, -1e9, 1e9)),
        );
        for sample in on_both(first(&world), &scattered(200)).concat() {
            assert!(
                sample.height.abs() <= 1.001e9
                    && sample.normal.is_finite()
                    && sample.colour.is_finite(),
                "{modifier}"
            );
        }
        assert_eq!(
            first(&world).probe(PLACE)[0].troubles.is_empty(),
            trouble == "passes through 0",
            "{modifier}"
        );
    }
    parse(&planet_xml(1.0, &expression("if(x > 0, sqrt(x) + log(x), 1 / (x - 1))"), ""));
}

#[test]
fn ground_that_overflows_is_still_drawn_with_finite_numbers() {
    let modifiers = expression("-exp(900 * (y - 0.9)) + 1 / x")
        + "<Modifier type='UpdateFinalHeight' dataIndex='0'/><Modifier type='AddColor' dataIndexR='0'/>";
    let world = hazardous(1e4, &modifiers);
    let distances =
        settled(&mut host(), &world, &camera(first(&world), LatLon::new(20.0, 60.0), 3e4, None));
    assert!(
        distances.iter().all(|distance| *distance > 0.0)
            && distances[distances.len() / 2 + 128].is_finite()
    );
}
