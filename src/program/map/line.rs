//! One line of a map: a ring of texels around the body.

use std::ops::Range;

/// How texels are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// In 16 bits, from 0 to 1.
    Words,
    Floats,
}

#[derive(Debug)]
pub(super) enum Line {
    Words(Box<[u16]>),
    Floats(Box<[f32]>),
}

impl Line {
    pub fn new(texels: Vec<f32>, precision: Precision) -> Self {
        match precision {
            Precision::Words => {
                Self::Words(texels.iter().map(|texel| (texel * 65535.0 + 0.5) as u16).collect())
            }
            Precision::Floats => Self::Floats(texels.into()),
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Words(words) => words.len(),
            Self::Floats(floats) => floats.len(),
        }
    }

    /// The ring has no ends, so `columns` may lie anywhere.
    pub fn texels(&self, columns: Range<i64>) -> impl Iterator<Item = f64> {
        let width = self.width();
        let mut next = columns.start.rem_euclid(width as i64) as usize;
        columns.map(move |_| {
            let column = next;
            next = if next + 1 == width { 0 } else { next + 1 };
            match self {
                Self::Words(words) => f64::from(words[column]) * (1.0 / 65535.0),
                Self::Floats(floats) => floats[column].into(),
            }
        })
    }

    pub fn to_vec(&self) -> Vec<f32> {
        self.texels(0..self.width() as i64).map(|texel| texel as f32).collect()
    }

    /// The column whose middle is so many turns from the left edge.
    pub fn column(&self, across: f64) -> f64 {
        across * self.width() as f64 - 0.5
    }

    pub fn at(&self, across: f64) -> f64 {
        let column = self.column(across);
        let left = column.floor();
        let texels = self.texels(left as i64 - 1..left as i64 + 3);
        texels.zip(cubic_weights(column - left)).map(|(texel, weight)| texel * weight).sum()
    }
}

/// Catmull-Rom: it passes through the texels, and has no creases.
pub(super) fn cubic_weights(t: f64) -> [f64; 4] {
    let u = 1.0 - t;
    [
        -0.5 * t * u * u,
        1.0 + t * t * (1.5 * t - 2.5),
        1.0 + u * u * (1.5 * u - 2.5),
        -0.5 * t * t * u,
    ]
}

/// Which of `from` parts lie under part `index` of `to`, each with its share of that.
pub(super) fn covered(from: usize, to: usize, index: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to)).map(move |part| {
        (part, (end.min((part + 1) * to) - start.max(part * to)) as f32 / from as f32)
    })
}

/// The same ring with `width` texels, each the mean of what it covers.
pub(super) fn narrowed(texels: Vec<f32>, width: usize) -> Vec<f32> {
    if texels.len() == width {
        return texels;
    }
    let mean = |column| {
        let parts = covered(texels.len(), width, column);
        parts.map(|(part, share)| f64::from(texels[part]) * f64::from(share)).sum::<f64>() as f32
    };
    (0..width).map(mean).collect()
}
