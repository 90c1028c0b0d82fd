//! Chance as a hash of what it is asked about, so that one draw never moves another.

use super::CellId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// Other dice for each key. The mixer is SplitMix64's.
    pub fn and(self, key: impl Into<i64>) -> Self {
        let mixed =
            (self.0.rotate_left(23) ^ key.into() as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ mixed >> 31)
    }

    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self, Self::and)
    }

    pub fn at(self, CellId { storey, z, x }: CellId) -> Self {
        self.and((i64::from(storey) << 40) + (i64::from(z) << 20) + i64::from(x))
    }

    /// From 0 to just under 1.
    pub fn share(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// One of `choices`, each as likely as its weight.
    pub fn weighted<T>(self, choices: &[(f64, T)]) -> Option<&T> {
        let mut left = self.share() * choices.iter().map(|(weight, _)| weight).sum::<f64>();
        let is_reached = |(weight, _): &&(f64, T)| {
            left -= weight;
            left < 0.0
        };
        choices.iter().find(is_reached).or(choices.last()).map(|(_, choice)| choice)
    }
}
