//! Modifiers that compute one slot from others.

use super::{Kind, Node, Pass, Stack};
use crate::planet::formula;
use crate::planet::hazard::Site;
use crate::program::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind::game("VertexData.BasicArithmetic", Pass::Height, basic_arithmetic),
    Kind::documented("Expression", Pass::Height, expression),
    Kind::documented("Interpolate", Pass::Height, interpolate),
    Kind::documented("LinearInterpolate01", Pass::Height, |node, stack| {
        let share = stack.read(node, "dataIndexInputC");
        let share = stack.graph.saturate(share);
        mix(node, stack, share);
    }),
];

type Operation = fn(&mut Stack, Site, [Value; 3]) -> Value;

const OPERATIONS: &[(&str, Operation)] = &[
    ("Add_A_PLUS_B", |stack, _, [a, b, _]| stack.graph.add(a, b)),
    ("Add_A_PLUS_C", |stack, _, [a, _, c]| stack.graph.add(a, c)),
    ("Subtract_A_MINUS_B", |stack, _, [a, b, _]| stack.graph.sub(a, b)),
    ("Subtract_A_MINUS_C", |stack, _, [a, _, c]| stack.graph.sub(a, c)),
    ("Subtract_C_MINUS_A", |stack, _, [a, _, c]| stack.graph.sub(c, a)),
    ("Multiply_A_TIMES_B", |stack, _, [a, b, _]| stack.graph.mul(a, b)),
    ("Multiply_A_TIMES_C", |stack, _, [a, _, c]| stack.graph.mul(a, c)),
    ("Divide_A_By_B", |stack, site, [a, b, _]| stack.divide(site, a, b)),
    ("Divide_A_By_C", |stack, site, [a, _, c]| stack.divide(site, a, c)),
    ("Divide_C_By_A", |stack, site, [a, _, c]| stack.divide(site, c, a)),
    ("Exponent_A_POW_B", |stack, site, [a, b, _]| stack.power(site, a, b)),
    ("Exponent_A_POW_C", |stack, site, [a, _, c]| stack.power(site, a, c)),
    ("Exponent_C_POW_A", |stack, site, [a, _, c]| stack.power(site, c, a)),
    ("Min_AB", |stack, _, [a, b, _]| stack.graph.min(a, b)),
    ("Min_AC", |stack, _, [a, _, c]| stack.graph.min(a, c)),
    ("Max_AB", |stack, _, [a, b, _]| stack.graph.max(a, b)),
    ("Max_AC", |stack, _, [a, _, c]| stack.graph.max(a, c)),
    ("AbsoluteValue_A", |stack, _, [a, _, _]| stack.graph.abs(a)),
    ("Sign_A", |stack, _, [a, _, _]| stack.graph.sign(a)),
];

fn basic_arithmetic(node: Node<'_>, stack: &mut Stack) {
    let (a, b) = (stack.read(node, "dataIndexInputA"), stack.read(node, "dataIndexInputB"));
    let c = stack.graph.number(node.get("constantValueInputC", 0.0));
    let site = stack.site(node.spot_of("arithmeticType"));
    let result = node.choice("arithmeticType", OPERATIONS)(stack, site, [a, b, c]);
    stack.write(node, "dataIndexOutput", result);
}

fn expression(node: Node<'_>, stack: &mut Stack) {
    let result = formula::lower(node, "expression", stack);
    stack.write(node, "dataIndexOutput", result);
}

fn interpolate(node: Node<'_>, stack: &mut Stack) {
    let x = stack.read(node, "dataIndexInputC");
    let share =
        stack.graph.ramp(x, [node.get("inputMinValue", 0.0), node.get("inputMaxValue", 1.0)]);
    let share = stack.graph.power_of(share, node.within("exponent", 0.01..=100.0, 1.0));
    mix(node, stack, share);
}

fn mix(node: Node<'_>, stack: &mut Stack, share: Value) {
    let (a, b) = (stack.read(node, "dataIndexInputA"), stack.read(node, "dataIndexInputB"));
    let result = stack.graph.mix(a, b, share);
    stack.write(node, "dataIndexOutput", result);
}
