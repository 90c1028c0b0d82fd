//! Piecewise cubic curves, which also serve as colour gradients.

/// A point that a cubic Hermite curve passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Key {
    pub x: f64,
    pub y: f64,
    pub slope_in: f64,
    pub slope_out: f64,
}

/// A cubic in the distance past `start`, which holds until the next piece starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub start: f64,
    pub terms: [f64; 4],
}

impl Piece {
    fn level(start: f64, y: f64) -> Self {
        Self { start, terms: [y, 0.0, 0.0, 0.0] }
    }

    /// The same cubic, in the distance past `x`.
    pub fn terms_about(&self, x: f64) -> [f64; 4] {
        let ([a, b, c, d], t) = (self.terms, x - self.start);
        [a + t * (b + t * (c + t * d)), b + t * (2.0 * c + 3.0 * d * t), c + 3.0 * d * t, d]
    }
}

/// A function of one number that holds its end values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve {
    /// The first and the last are level, and reach out for ever.
    pub(super) pieces: Vec<Piece>,
}

impl Curve {
    /// Keys must ascend in x. Two at one x make a step, and an infinite slope holds a key's value
    /// until the next. No keys give 0 everywhere.
    pub fn hermite(keys: &[Key]) -> Self {
        Self::joining(&keys.iter().map(|key| (key.x, key.y)).collect::<Vec<_>>(), |index, _| {
            (keys[index].slope_out, keys[index + 1].slope_in)
        })
    }

    /// Straight lines between `(x, y)` points that ascend in x.
    pub fn linear(points: &[(f64, f64)]) -> Self {
        Self::joining(points, |_, chord| (chord, chord))
    }

    /// `slopes` gives those at the two ends of a piece, from its index and its chord's slope.
    fn joining(points: &[(f64, f64)], slopes: impl Fn(usize, f64) -> (f64, f64)) -> Self {
        let (first_x, first_y) = points.first().copied().unwrap_or_default();
        let mut pieces = vec![Piece::level(first_x, first_y)];
        for (index, pair) in points.windows(2).enumerate() {
            let ((start, y), width) = (pair[0], pair[1].0 - pair[0].0);
            if width > 0.0 {
                let chord = (pair[1].1 - y) / width;
                let (leaving, arriving) = slopes(index, chord);
                let (early, late) = (leaving - chord, arriving - chord);
                let terms =
                    [y, leaving, -(2.0 * early + late) / width, (early + late) / (width * width)];
                let finite = terms.iter().all(|term| term.is_finite());
                pieces.push(if finite { Piece { start, terms } } else { Piece::level(start, y) });
            }
        }
        pieces.extend(points.last().map(|&(x, y)| Piece::level(x, y)));
        Self { pieces }
    }

    pub fn at(&self, x: f64) -> f64 {
        self.pieces[self.piece_at(x)].terms_about(x)[0]
    }

    pub(super) fn piece_at(&self, x: f64) -> usize {
        self.pieces[1..].partition_point(|piece| piece.start <= x)
    }

    /// Where a piece starts and ends.
    pub(super) fn extent(&self, index: usize) -> [f64; 2] {
        let start = if index == 0 { f64::NEG_INFINITY } else { self.pieces[index].start };
        [start, self.pieces.get(index + 1).map_or(f64::INFINITY, |next| next.start)]
    }

    /// The least and greatest of `curve(x) - tilt * x` between `from` and `to`.
    pub(super) fn range(&self, from: f64, to: f64, tilt: f64) -> [f64; 2] {
        let mut range = [f64::INFINITY, f64::NEG_INFINITY];
        for index in self.piece_at(from)..=self.piece_at(to) {
            let (piece, [start, end]) = (&self.pieces[index], self.extent(index));
            let (from, to) = (from.max(start), to.min(end));
            // The roots of the derivative, in the form that stays accurate when `d` is 0.
            let (b, [_, _, c, d]) = (piece.terms[1] - tilt, piece.terms);
            let q = -(c + (c * c - 3.0 * b * d).sqrt().copysign(c));
            let turns = [q / (3.0 * d), b / q].map(|turn| piece.start + turn);
            for x in turns.into_iter().filter(|x| (from..=to).contains(x)).chain([from, to]) {
                let y = piece.terms_about(x)[0] - tilt * x;
                range = [range[0].min(y), range[1].max(y)];
            }
        }
        range
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(x: f64, y: f64, slope: f64) -> Key {
        Key { x, y, slope_in: slope, slope_out: slope }
    }

    #[test]
    fn a_curve_is_cubic_and_holds_its_ends() {
        let curve = Curve::hermite(&[key(0.0, 0.0, 0.0), key(2.0, 1.0, 0.0)]);
        assert_eq!([-5.0, 0.5, 1.0, 9.0].map(|x| curve.at(x)), [0.0, 0.15625, 0.5, 1.0]);
    }

    #[test]
    fn keys_at_one_x_and_infinite_slopes_make_steps() {
        let stairs = Curve::linear(&[(0.0, 1.0), (1.0, 1.0), (1.0, 4.0), (2.0, 6.0)]);
        assert_eq!([0.99, 1.0, 1.5].map(|x| stairs.at(x)), [1.0, 4.0, 5.0]);
        let held = Curve::hermite(&[key(0.0, 2.0, f64::INFINITY), key(1.0, 3.0, 0.0)]);
        assert_eq!([0.99, 1.0].map(|x| held.at(x)), [2.0, 3.0]);
    }

    #[test]
    fn the_range_holds_an_overshoot_between_keys() {
        let arch = Curve::hermite(&[key(0.0, 0.0, 4.0), key(1.0, 0.0, -4.0)]);
        assert_eq!(arch.range(-1e150, 1e150, 0.0), [0.0, 1.0]);
        assert_eq!(arch.range(0.75, 3.0, 0.0), [0.0, 0.75]);
    }
}
