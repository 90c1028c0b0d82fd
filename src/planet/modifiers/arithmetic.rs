//! One operation on two slots and a constant.

use super::{Kind, Node, Pass, Stack};
use crate::program::{Graph, Value};

pub(super) const KINDS: &[Kind] = &[Kind::new("BasicArithmetic", Pass::Height, basic_arithmetic)];

type Operation = fn(&mut Graph, [Value; 3]) -> Value;

const OPERATIONS: &[(&str, Operation)] = &[
    ("Add_A_PLUS_B", |graph, [a, b, _]| graph.add(a, b)),
    ("Add_A_PLUS_C", |graph, [a, _, c]| graph.add(a, c)),
    ("Subtract_A_MINUS_B", |graph, [a, b, _]| graph.sub(a, b)),
    ("Subtract_A_MINUS_C", |graph, [a, _, c]| graph.sub(a, c)),
    ("Subtract_C_MINUS_A", |graph, [a, _, c]| graph.sub(c, a)),
    ("Multiply_A_TIMES_B", |graph, [a, b, _]| graph.mul(a, b)),
    ("Multiply_A_TIMES_C", |graph, [a, _, c]| graph.mul(a, c)),
    ("Divide_A_By_B", |graph, [a, b, _]| graph.div(a, b)),
    ("Divide_A_By_C", |graph, [a, _, c]| graph.div(a, c)),
    ("Divide_C_By_A", |graph, [a, _, c]| graph.div(c, a)),
    ("Exponent_A_POW_B", |graph, [a, b, _]| graph.power(a, b)),
    ("Exponent_A_POW_C", |graph, [a, _, c]| graph.power(a, c)),
    ("Exponent_C_POW_A", |graph, [a, _, c]| graph.power(c, a)),
    ("Min_AB", |graph, [a, b, _]| graph.min(a, b)),
    ("Min_AC", |graph, [a, _, c]| graph.min(a, c)),
    ("Max_AB", |graph, [a, b, _]| graph.max(a, b)),
    ("Max_AC", |graph, [a, _, c]| graph.max(a, c)),
    ("AbsoluteValue_A", |graph, [a, _, _]| graph.abs(a)),
    ("Sign_A", |graph, [a, _, _]| graph.sign(a)),
];

fn basic_arithmetic(node: Node<'_>, stack: &mut Stack) {
    let (a, b) = (stack.read(node, "dataIndexInputA"), stack.read(node, "dataIndexInputB"));
    let c = stack.graph.number(node.get("constantValueInputC", 0.0));
    let result = node.choice("arithmeticType", OPERATIONS)(&mut stack.graph, [a, b, c]);
    stack.write(node, "dataIndexOutput", result);
}
