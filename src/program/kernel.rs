//! A program as a shader takes it: WGSL that holds only its structure, and its numbers apart.

use super::anchor::Anchors;
use super::form::Form;
use super::op::Op;
use super::stage::Step;
use super::table::{Filler, Layout, Numbers};
use super::wgsl::Writer;
use super::{Program, Row};
use crate::sphere::Cap;

const FUNCTIONS: &str = include_str!("../../shaders/functions.wgsl");
const NOISE: &str = include_str!("../../shaders/noise.wgsl");

/// The WGSL functions `shape` and `finish` of one [`Program`], and the data that they read.
///
/// The stage that includes them supplies `table_row`, `sheet` and the data array's `load` and `store`.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub wgsl: String,
    /// Two texels for each piece of each curve.
    pub pieces: Vec<[f32; 8]>,
    /// A line of 256 texels for each noise that has a table.
    pub permutations: Vec<[[u8; 4]; 256]>,
    /// The first rows of a table. Those of its regions follow.
    pub constants: Vec<Row>,
    /// The most rows that a region's table takes.
    pub rows: usize,
    /// How many parts of each stage must run before its own function.
    pub earlier_parts: [usize; 2],
    pub program: Program,
    layout: Layout,
    /// By stage. Most of what only colours need has no anchor.
    anchored: [Vec<Step>; 2],
    /// By stage and op: where its pieces or its permutation start.
    lookups: [Vec<u32>; 2],
}

impl Kernel {
    pub fn new(program: Program) -> Self {
        let mut layout = Layout::new([&program.shape, &program.finish]);
        let (wgsl, earlier_parts) = write(&program, &mut layout);
        let (mut pieces, mut permutations, mut octaves) = (Vec::new(), Vec::new(), 0);
        let mut look_up = |op: &Op| match op {
            Op::Curve(curve, _) => {
                pieces.extend(curve.pieces.iter().map(|piece| {
                    let [a, b, c, d] = piece.terms;
                    [a, b, c, d, piece.start, 0.0, 0.0, 0.0].map(|number| number as f32)
                }));
                (pieces.len() - curve.pieces.len()) as u32
            }
            Op::Field(field, _) => {
                let line = permutations.len() as u32;
                permutations.extend(field.permutation().map(|table| table.0));
                octaves += field.octaves().len();
                line
            }
            _ => 0,
        };
        let lookups = [&program.shape, &program.finish]
            .map(|stage| stage.ops.iter().map(&mut look_up).collect());
        let height = program.shape.outputs[0];
        let anchored = [
            program.shape.steps_for(layout.anchored(0).chain([height])),
            program.finish.steps_for(layout.anchored(1)),
        ];
        Self {
            anchored,
            wgsl,
            pieces,
            permutations,
            constants: layout.constant_rows(),
            rows: (layout.rows + 2 * octaves).max(1),
            earlier_parts,
            program,
            layout,
            lookups,
        }
    }

    pub fn slot_count(&self) -> usize {
        self.layout.slots
    }

    pub fn sheet_count(&self) -> usize {
        self.layout.sheet_count()
    }

    /// `spacing` is the distance between samples in radians; 0 keeps every octave.
    pub fn numbers(&self, region: Cap, spacing: f64) -> Numbers {
        let stages = [&self.program.shape, &self.program.finish];
        let anchors = [0, 1].map(|at| Anchors::new(stages[at], &self.anchored[at], region.into()));
        let mut numbers = Numbers {
            table: Vec::with_capacity(self.rows),
            anchor: anchors[0].span(self.program.shape.outputs[0]).anchor,
            ..Numbers::default()
        };
        numbers.table.resize(self.layout.rows, Row::default());
        for (index, (anchors, lookups)) in anchors.iter().zip(&self.lookups).enumerate() {
            self.layout
                .fill(index, &mut Filler { anchors, spacing, lookups, numbers: &mut numbers });
        }
        numbers
    }
}

fn write(Program { shape, finish }: &Program, layout: &mut Layout) -> (String, [usize; 2]) {
    let mut forms = vec![Form::Whole; shape.outputs.len()];
    forms[0] = Form::Difference;
    let mut writer = Writer::new(shape, 0, layout, &forms);
    for (slot, &output) in shape.outputs.iter().enumerate().skip(1) {
        let name = writer.name(output, Form::Whole);
        writer.line(&format!("store({slot}u, {name});"));
    }
    let height = writer.name(shape.outputs[0], Form::Difference);
    writer.line(&format!("return {height};"));
    let (shape_parts, shape_body, mut sources) = (writer.earlier, writer.text, writer.sources);

    let mut writer = Writer::new(finish, 1, layout, &vec![Form::Whole; finish.outputs.len()]);
    let outputs: Vec<String> =
        finish.outputs.iter().map(|&output| writer.name(output, Form::Whole)).collect();
    sources.append(&mut writer.sources);
    let fields: String = sources.into_iter().map(|source| source + "\n").collect();

    let (finish_parts, finish_body) = (writer.earlier, writer.text);
    let counts = [shape_parts.len(), finish_parts.len()];
    let shape_parts = functions("shape", "offset: vec3f", &shape_parts);
    let finish_parts = functions("finish", "offset: vec3f, height: f32, slope: f32", &finish_parts);
    let (slots, sheets) = (layout.slots, layout.sheet_count());
    let (output_count, outputs) = (outputs.len(), outputs.join(", "));
    let wgsl = format!(
        "{FUNCTIONS}\n{NOISE}\n{fields}\
        // The planet's modifiers. `v7` is a value, and `d7` is its difference from its anchor.\n\n\
        const DATA_SLOTS = {slots}u;\n\
        const SHEETS = {sheets}u;\n\
        const OUTPUTS = {output_count}u;\n\n\
        {shape_parts}\
        // Biome, Height and HeightFinal. Returns the height's difference from its anchor, for slot 0.\n\
        fn shape(offset: vec3f) -> f32 {{\n{shape_body}}}\n\n\
        {finish_parts}\
        // Final.\n\
        fn finish(offset: vec3f, height: f32, slope: f32) -> array<f32, OUTPUTS> {{\n{finish_body}    \
        return array<f32, OUTPUTS>({outputs});\n}}\n"
    );
    (wgsl, counts)
}

fn functions(stage: &str, parameters: &str, bodies: &[String]) -> String {
    let function = |(index, body)| format!("fn {stage}_{index}({parameters}) {{\n{body}}}\n\n");
    bodies.iter().enumerate().map(function).collect()
}
