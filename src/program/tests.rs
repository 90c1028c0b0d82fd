//! What the graph promises: shared work, skipped work, and bounds that hold.

use glam::DVec3;
use rand_mt::Mt64;

use super::map::{Map, Precision, Projection};
use super::noise::{Basis, Craters, Erosion, Fractal, Measure, Octave, Permutation, Shape, Warp};
use super::op::Op;
use super::stage::Step;
use super::*;

fn fractal(basis: Basis, shape: Shape) -> Fractal {
    let octaves = (0..8)
        .map(|index| {
            basis.octave(7, index, 3.0 * 3.1_f64.powi(index as i32), 0.4_f64.powi(index as i32))
        })
        .collect();
    Fractal::new(basis, shape, octaves, 1.0)
}

#[test]
fn equal_expressions_are_shared_and_equal_numbers_are_not() {
    let (mut graph, [x, y, _]) = (Graph::new(), Value::POSITION);
    assert_eq!(graph.mul(x, y), graph.mul(y, x));
    assert_ne!(graph.scale(x, 2.0), graph.scale(x, 2.0));
}

#[test]
fn work_that_only_a_gate_needs_is_inside_its_branch_and_unused_work_is_gone() {
    let mut graph = Graph::new();
    let [shared, private, _unused] =
        [(); 3].map(|()| graph.noise(fractal(Basis::Gradient, Shape::Plain), Value::POSITION));
    let (mut inner, condition) = (graph.add(shared, private), graph.saturate(Value::POSITION[1]));
    graph.gate(condition, [&mut inner]);
    let sum = graph.add(inner, shared);
    let stage = Stage::new(&graph, &[sum]);
    let noises = |steps: &[Step]| {
        steps.iter().filter(|step| matches!(step, Step::Op(value) if matches!(stage.ops[value.0], Op::Field(..)))).count()
    };
    let inside = stage
        .steps
        .iter()
        .map(|step| if let Step::Branch { body, .. } = step { noises(body) } else { 0 });
    assert_eq!((noises(&stage.steps), inside.sum::<usize>()), (1, 1));
}

#[test]
fn bounds_hold_for_every_primitive_and_close_in_on_small_regions() {
    let mut graph = Graph::new();
    let octaves = (0..3)
        .map(|index| Octave::hashed(1, index, 4.0 * 3.0_f64.powi(index as i32), 0.03))
        .collect();
    let warped = graph.field(Field::Warp(Warp { octaves, stretch: 1.0 }), Value::POSITION);
    let values = || Basis::Value(Permutation::of_values(3));
    let mut outputs = warped.to_vec();
    for (basis, shape) in [
        (Basis::Gradient, Shape::Plain),
        (values(), Shape::Plain),
        (values(), Shape::Eroded { strength: 1.0 }),
        (Basis::Perlin(Permutation::of_gradients(3)), Shape::Ridged),
        (Basis::Gradient, Shape::Sharpened { power: 2.5 }),
        (Basis::Cells { jitter: 0.5 }, Shape::Plain),
    ] {
        outputs.extend(
            [Value::POSITION, warped]
                .map(|position| graph.noise(fractal(basis.clone(), shape), position)),
        );
    }
    let (a, b, three) = (outputs[3], outputs[5], graph.number(3.0));
    let keys = [(-0.4, 1.0, 3.0), (0.0, -1.0, 0.0), (0.0, 0.5, 2.0), (0.3, 0.2, -4.0)]
        .map(|(x, y, slope)| Key { x, y, slope_in: slope, slope_out: slope });
    outputs.extend(
        [Graph::mul, Graph::sub, Graph::div, Graph::min, Graph::max, Graph::less, Graph::power]
            .map(|op| op(&mut graph, a, b)),
    );
    outputs.extend([
        graph.power(a, three),
        graph.ramp(a, [0.2, -0.1]),
        graph.curve(&Curve::hermite(&keys).into(), a),
    ]);
    let (base, exponent) = (graph.saturate(a), graph.scale(b, 4.0));
    outputs.extend([graph.power(base, exponent), graph.power(a, exponent), graph.div(b, base)]);
    let (mut gated, condition) = (b, graph.saturate(a));
    graph.gate(condition, [&mut gated]);
    outputs.push(gated);
    let wide = graph.scale(a, 9.0);
    use Unary::*;
    outputs.extend(
        [Floor, Fraction, Sine, Arctangent, Exponential, Logarithm]
            .map(|kind| graph.unary(kind, wide)),
    );
    outputs.extend([graph.within(wide, 1.5), graph.latitude(), graph.longitude()]);
    use Measure::*;
    let craters = Craters { density: 1.0, simple_from: 30.0 };
    let cellular =
        [CellValue, Nearest, Second, Sum, Difference, Product, Ratio].map(Basis::Cellular);
    for basis in cellular.into_iter().chain([Basis::Craters(craters), Basis::Ejecta(craters)]) {
        outputs.push(graph.noise(fractal(basis, Shape::Plain), Value::POSITION));
    }
    let speckles = |size: [usize; 2]| {
        let line = |row| {
            (0..size[0]).map(|column| ((row * 31 + column * column * 17) % 13) as f32).collect()
        };
        Field::Map(Projection { map: Map::new(size, Precision::Floats, line).into(), west: 0.3 })
    };
    let erosion = Field::Erosion(Erosion::new(1, [5.0, 1e5], 0.2, 0.5));
    for field in [erosion, speckles([8, 4]), speckles([37, 100]), speckles([700, 300])] {
        outputs.extend(graph.field::<1>(field, Value::POSITION));
    }

    let mut random = Mt64::new(1);
    let mut signed = || random.next_u64() as i64 as f64 / i64::MAX as f64;
    for (index, &output) in outputs.iter().enumerate() {
        let (stage, mut widths) = (Stage::new(&graph, &[output]), Vec::new());
        for round in 0..900 {
            let mut vector = || DVec3::new(signed(), signed(), signed()).normalize();
            let size = 0.1_f64.powi(round % 9);
            let [length, reach] =
                [[0.0, size], [size, size * size], [size, size]][round as usize / 300];
            let region = Region { centre: vector(), along: vector() * length, reach };
            // Every fourth region is close to a pole.
            let polar =
                (region.centre * size * 3.0 + DVec3::Y * region.centre.y.signum()).normalize();
            let region =
                Region { centre: if round % 4 == 3 { polar } else { region.centre }, ..region };
            let span = stage.bounds(region);
            widths.extend((round % 9 == 8).then_some(span.most - span.least));
            for _ in 0..20 {
                let (s, aside) = (
                    (1.3 * signed()).clamp(-1.0, 1.0),
                    DVec3::new(signed(), signed(), signed()).clamp_length_max(1.0),
                );
                let value = stage
                    .evaluate(&Inputs::at([region.centre + region.along * s + aside * reach]))[0]
                    [0]
                    - span.trend * s;
                let slack = 1e-11 * value.abs().max(1.0);
                assert!(
                    (span.least - slack..=span.most + slack).contains(&value),
                    "output {index}: {value} is outside {span:?}"
                );
            }
        }
        widths.sort_by(f64::total_cmp);
        assert!(
            widths[widths.len() / 4] < 1e-4,
            "output {index} stays {} wide",
            widths[widths.len() / 4]
        );
    }
}
