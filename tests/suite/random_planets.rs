//! Random valid planets: every back end takes each one's shader, and the engines agree on it.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::back_ends::translate;
use crate::support::*;

fn one_of(choices: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    prop::sample::select(choices.split(' ').collect::<Vec<_>>())
}

fn formula() -> impl Strategy<Value = String> {
    let number = (-3.0..3.0).prop_map(|number: f64| format!("({number:.3})"));
    let leaf = prop_oneof![one_of("a b c x y z").prop_map(String::from), number];
    leaf.prop_recursive(3, 12, 2, |inner| {
        prop_oneof![
            (inner.clone(), one_of("+ - *"), inner.clone())
                .prop_map(|(a, sign, b)| format!("({a} {sign} {b})")),
            (one_of("abs sin cos atan"), inner.clone())
                .prop_map(|(name, a)| format!("{name}({a})")),
            (one_of("min max"), inner.clone(), inner.clone())
                .prop_map(|(name, a, b)| format!("{name}({a}, {b})")),
            (inner.clone(), inner)
                .prop_map(|(a, b)| format!("smoothstep(-1, 1, {a}) / (2 + abs({b}))")),
        ]
    })
}

fn modifier() -> impl Strategy<Value = String> {
    let slot = || one_of("a b c");
    let kind = (
        one_of(
            "GradientFractal PerlinFractal ValueFractal CellularFractal ValueFractalWithDerivative",
        ),
        one_of("FBM Billow RigidMulti RigidMultiV2 RigidMultiPowerV2"),
        one_of("None None None Fractal Scaled"),
        one_of("-1 -1 mask"),
    );
    let noise = (slot(), kind, any::<i32>(), 1..10, 0.0..4.0).prop_map(|(slot, (kind, sum, warp, mask), seed, octaves, power)| {
        let frequency = 10.0_f64.powf(power);
        format!(
            "<Modifier type='VertexDataNoise' dataIndex='{slot}' noiseType='{kind}' fractalType='{sum}' seed='{seed}' octaves='{octaves}' frequency='{frequency}' maskDataIndex='{mask}'>
            <DomainWarping domainWarpingType='{warp}' octaves='2' warpScale='1,2,1'/></Modifier>"
        )
    });
    let expression = (slot(), formula()).prop_map(|(slot, formula)| {
        format!("<Modifier type='Expression' dataIndexOutput='{slot}' expression='clamp({formula}, -2, 2)'/>")
    });
    let curve = (slot(), slot(), -2.0..2.0).prop_map(|(from, to, slope): (_, _, f64)| {
        format!("<Modifier type='RemapCurve' dataIndexInput='{from}' dataIndexOutput='{to}' curve='-1,-1,0,0|0.1,0.3,{slope},1|1,-0.5,0,0'/>")
    });
    let kept =
        "<Modifier type='Expression' dataIndexOutput='sum' expression='sum + 30 * (a - b + c)'/>
        <Modifier type='Expression' dataIndexOutput='mask' expression='ramp(0, 0.2, a)'/>";
    prop_oneof![3 => noise, 1 => expression, 1 => curve].prop_map(move |modifier| modifier + kept)
}

#[test]
fn random_planets_translate_and_the_engines_agree() {
    let (mut runner, places) = (TestRunner::deterministic(), scattered(100));
    let start = ["a", "b", "c", "sum", "mask"]
        .map(|slot| format!("<Modifier type='GetConstant' dataIndexOutput='{slot}'/>"))
        .concat();
    // Enough to have the noises of its branches bundled too.
    const CROWDED: usize = 90;
    for count in (1..=10).chain([34, CROWDED]) {
        let modifiers = prop::collection::vec(modifier(), count)
            .new_tree(&mut runner)
            .unwrap()
            .current()
            .concat();
        let world = hazardous(
            6e6,
            &format!("{start}{modifiers}<Modifier type='UpdateFinalHeight' dataIndex='sum'/>"),
        );
        let shader = terrane::tile_shader(first(&world)).unwrap();
        assert!(count < CROWDED || shader.contains("var all"), "no noises were bundled");
        translate(&shader);
        let [cpu, gpu] = on_both(first(&world), &places);
        for (cpu, gpu) in cpu.iter().zip(&gpu) {
            assert!(
                (cpu.height - gpu.height).abs() < 0.002,
                "{} and {}: {modifiers}",
                cpu.height,
                gpu.height
            );
        }
    }
}
