//! The numbers that a generated shader reads for one region: where each goes, and its value.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::anchor::Anchors;
use super::op::{Op, Unary, Value};
use super::sheet::{coarse_count, sheets};
use super::{Field, LARGEST_VALUE, Stage};

/// Sixteen bytes of a table: a WGSL `vec4u`, whose parts may hold the bits of floats.
pub(crate) type Row = [u32; 4];

/// A function follows its Taylor cubic for this share of the way over which it bends.
const TAYLOR_REACH: f64 = 1.0 / 64.0;

/// Something that a shader needs to know of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Entry {
    Anchor(Value),
    /// One anchor less another, taken in f64.
    Gap(Value, Value),
    /// A `Nearby` of `functions.wgsl`, for a function of one value.
    Nearby(Value),
    /// What an anchor has beyond a whole number.
    Fraction(Value),
    /// Two rows for a `Run` of `noise.wgsl`, then three for each of the field's quadratics.
    Field(Value),
    /// Which of the kernel's curve pieces are this op's.
    Pieces(Value),
}

/// Places the entries of both stages. Octaves follow them, two rows each.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// By stage and entry, in words.
    places: FxHashMap<(usize, Entry), usize>,
    pub rows: usize,
    /// Of the data array: the first stage's outputs, then what parts lend to later ones.
    pub slots: usize,
    /// The next free word of the last row that holds single numbers.
    free_word: usize,
    /// The file's own numbers. They stand once before all regions' rows, where a shader reads them
    /// with no address to work out.
    constants: Vec<u32>,
    constant_places: FxHashMap<(usize, Value), usize>,
    /// The index of each field that is a sheet, by stage and value. Their rows come first, in order.
    sheets: FxHashMap<(usize, Value), usize>,
}

impl Layout {
    pub fn new(stages: [&Stage; 2]) -> Self {
        let mut layout = Self { slots: stages[0].output_count(), ..Self::default() };
        for (index, stage) in stages.into_iter().enumerate() {
            for value in sheets(stage) {
                layout.sheets.insert((index, value), layout.sheets.len());
                layout.place(index, Entry::Field(value), &stage.ops);
            }
        }
        layout
    }

    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn sheet(&self, stage: usize, value: Value) -> Option<usize> {
        self.sheets.get(&(stage, value)).copied()
    }

    /// The word of a number that is the same in every region.
    pub fn place_constant(&mut self, stage: usize, value: Value, number: f64) -> usize {
        *self.constant_places.entry((stage, value)).or_insert_with(|| {
            self.constants.push(bits(number));
            self.constants.len() - 1
        })
    }

    pub fn constant_rows(&self) -> Vec<Row> {
        let row = |words: &[u32]| std::array::from_fn(|at| words.get(at).copied().unwrap_or(0));
        self.constants.chunks(4).map(row).collect()
    }

    /// The word at which an entry starts. Entries of more than one number start a row.
    pub fn place(&mut self, stage: usize, entry: Entry, ops: &[Op]) -> usize {
        *self.places.entry((stage, entry)).or_insert_with(|| {
            let start = 4 * self.rows;
            match entry {
                Entry::Anchor(_) | Entry::Gap(..) | Entry::Fraction(_) => {
                    if self.free_word.is_multiple_of(4) {
                        self.free_word = start;
                        self.rows += 1;
                    }
                    self.free_word += 1;
                    return self.free_word - 1;
                }
                Entry::Pieces(_) => self.rows += 1,
                Entry::Nearby(_) => self.rows += 2,
                Entry::Field(value) => {
                    if let Op::Field(field, _) = &ops[value.0] {
                        self.rows += 2 + 3 * field.folded_count();
                    }
                }
            }
            start
        })
    }

    /// The values of one stage whose anchors the entries are made from.
    pub fn anchored(&self, index: usize) -> impl Iterator<Item = Value> {
        let entries = self.places.keys().filter(move |(stage, _)| *stage == index);
        entries.flat_map(|&(_, entry)| match entry {
            Entry::Gap(a, b) => vec![a, b],
            Entry::Pieces(_) => Vec::new(),
            Entry::Anchor(x) | Entry::Nearby(x) | Entry::Fraction(x) | Entry::Field(x) => vec![x],
        })
    }

    /// Writes the entries of the stage with this index.
    pub fn fill(&self, index: usize, filler: &mut Filler<'_>) {
        for (&(_, entry), &word) in self.places.iter().filter(|((stage, _), _)| *stage == index) {
            let sheet =
                if let Entry::Field(value) = entry { self.sheet(index, value) } else { None };
            filler.write(entry, word, sheet);
        }
    }
}

/// All that a kernel reads of one region.
#[derive(Debug, Default)]
pub(crate) struct Numbers {
    pub table: Vec<Row>,
    /// What its heights are relative to.
    pub anchor: f64,
    /// The parts of maps that it needs.
    pub texels: Vec<u32>,
    /// The sheets that it needs: those with no fine octave, then the others.
    pub sheets: [Vec<u32>; 2],
}

/// Writes one stage's numbers into a table.
pub(super) struct Filler<'a> {
    pub anchors: &'a Anchors<'a>,
    /// The distance between samples, in radians. Finer octaves fade to their mean.
    pub spacing: f64,
    /// By op: where its curve pieces or its permutation start.
    pub lookups: &'a [u32],
    pub numbers: &'a mut Numbers,
}

impl Filler<'_> {
    fn write(&mut self, entry: Entry, word: usize, sheet: Option<usize>) {
        let (row, anchor) = (word / 4, |value: Value| self.anchors.span(value).anchor);
        match entry {
            Entry::Anchor(value) => self.numbers.table[row][word % 4] = bits(anchor(value)),
            Entry::Gap(a, b) => self.numbers.table[row][word % 4] = bits(anchor(a) - anchor(b)),
            Entry::Fraction(value) => {
                self.numbers.table[row][word % 4] = bits(Unary::Fraction.apply(anchor(value)));
            }
            Entry::Pieces(value) => {
                if let Op::Curve(curve, _) = &self.anchors.stage.ops[value.0] {
                    self.numbers.table[row] =
                        [self.lookups[value.0], curve.pieces.len() as u32, 0, 0];
                }
            }
            Entry::Nearby(value) => {
                let ([from, to], terms) = self.nearby(value);
                self.numbers.table[row] = vector(terms, anchor(value));
                self.numbers.table[row + 1] = [from, to, 0.0, 0.0].map(bits);
            }
            Entry::Field(value) => match &self.anchors.stage.ops[value.0] {
                Op::Field(field, position) if self.anchors.is_used(value) => {
                    self.write_field(value, field, *position, row, sheet);
                }
                _ => {}
            },
        }
    }

    /// The changes of its operand for which a function's change is a cubic, and that cubic.
    fn nearby(&self, value: Value) -> ([f64; 2], DVec3) {
        let anchor = |value: Value| self.anchors.span(value).anchor;
        let (y, operands) = (anchor(value), self.anchors.stage.ops[value.0].operands());
        let x = anchor(operands[0]);
        // The first three derivatives, and the distance over which they change.
        let of_power = |power: f64| {
            let first = y * power / x;
            let second = first * (power - 1.0) / x;
            ([first, second, second * (power - 2.0) / x], x.abs() / power.abs().max(1.0))
        };
        let (derivatives, scale) = match &self.anchors.stage.ops[value.0] {
            Op::Curve(curve, _) => {
                let piece = curve.piece_at(x);
                let [_, terms @ ..] = curve.pieces[piece].terms_about(x);
                return (curve.extent(piece).map(|end| end - x), terms.into());
            }
            Op::Unary(Unary::Arctangent, _) => {
                let q = 1.0 / (1.0 + x * x);
                ([q, -2.0 * x * q * q, (6.0 * x * x - 2.0) * q * q * q], x.hypot(1.0))
            }
            Op::Unary(Unary::Exponential, _) => ([y; 3], 1.0),
            Op::Unary(Unary::Logarithm, _) => {
                ([1.0 / x, -1.0 / (x * x), 2.0 / (x * x * x)], x - 1.0 / LARGEST_VALUE)
            }
            Op::Unary(..) => of_power(-1.0),
            _ => of_power(anchor(operands[1])),
        };
        let (terms, reach) =
            (DVec3::from(derivatives) / DVec3::new(1.0, 2.0, 6.0), scale * TAYLOR_REACH);
        let holds = terms.as_vec3().is_finite() && y.abs() < LARGEST_VALUE;
        if holds { ([-reach, reach], terms) } else { ([0.0; 2], DVec3::ZERO) }
    }

    fn write_field(
        &mut self,
        value: Value,
        field: &Field,
        position: [Value; 3],
        row: usize,
        sheet: Option<usize>,
    ) {
        let anchor = |output: usize| self.anchors.span(Value(value.0 + output)).anchor;
        let anchor = [0, 1, 2].map(|output| anchor(output.min(field.output_count() - 1)));
        let region = self.anchors.region(position);
        let mut plan = field.plan(region, anchor.into(), self.spacing);
        let Numbers { table, texels, sheets, .. } = self.numbers;
        table[row + 1] = vector(region.centre, plan.parameters[1]);
        for (rows, folded) in table[row + 2..].chunks_mut(3).zip(&plan.folded) {
            rows[0] = vector(folded.linear, folded.constant);
            rows[1] = vector(folded.squares, plan.mean);
            rows[2] = vector(folded.products, plan.parameters[0]);
        }
        if !plan.texels.is_empty() {
            table[row] =
                [texels.len(), texels.len() + plan.texels.len(), 0, 0].map(|end| end as u32);
            return texels.append(&mut plan.texels);
        }
        let shown =
            plan.sampled.iter().rposition(|octave| octave.weight > 0.0).map_or(0, |last| last + 1);
        let after = |count: usize| (table.len() + 2 * count) as u32;
        // A sheet has no permutation, and names its first fine octave in that place.
        let last = sheet.map_or(self.lookups[value.0], |index| {
            let coarse = coarse_count(&plan.sampled, region).min(shown);
            sheets[usize::from(coarse < shown)].push(index as u32);
            after(coarse)
        });
        table[row] = [after(0), after(shown), after(plan.sampled.len()), last];
        table.extend(plan.sampled.iter().flat_map(|octave| {
            let amplitudes = [octave.amplitude * octave.weight, octave.amplitude].map(bits);
            [vector(octave.within, octave.frequency), [octave.key, amplitudes[0], amplitudes[1], 0]]
        }));
    }
}

/// WGSL need not handle infinities, so numbers stop short of them.
fn bits(number: f64) -> u32 {
    (number.clamp(-1e38, 1e38) as f32).to_bits()
}

fn vector(xyz: DVec3, w: f64) -> Row {
    xyz.extend(w).to_array().map(bits)
}
