//! The tables of the legacy FastNoise library, which the game's planets are made with.

use rand_mt::Mt64;

/// FastNoise's `VAL_LUT`, as bytes: a value is `byte / 127.5 - 1`. The numbers are Jordan Peck's,
/// under the MIT licence; see `NOTICE`.
const VALUES: [u8; 256] = [
    172, 183, 70, 209, 202, 112, 219, 114, 178, 133, 123, 168, 220, 145, 237, 23, 26, 85, 42, 78,
    161, 169, 45, 10, 60, 195, 68, 231, 176, 212, 132, 49, 125, 82, 116, 223, 234, 76, 32, 249,
    122, 9, 44, 245, 119, 71, 180, 74, 36, 24, 95, 190, 244, 228, 0, 67, 229, 236, 41, 186, 255,
    104, 185, 146, 98, 4, 18, 182, 128, 127, 155, 192, 225, 154, 52, 201, 103, 8, 138, 117, 243,
    233, 131, 106, 28, 142, 7, 153, 130, 199, 162, 184, 5, 206, 246, 118, 167, 254, 11, 90, 84, 48,
    30, 14, 135, 158, 221, 211, 159, 157, 77, 121, 99, 80, 207, 217, 22, 181, 137, 238, 59, 63, 25,
    139, 66, 213, 27, 140, 50, 230, 51, 86, 75, 126, 189, 149, 239, 81, 107, 200, 1, 248, 193, 129,
    109, 57, 54, 113, 194, 148, 175, 102, 35, 208, 218, 55, 144, 88, 222, 19, 160, 46, 56, 87, 247,
    253, 203, 216, 164, 61, 150, 196, 65, 69, 101, 100, 226, 174, 97, 163, 15, 242, 143, 141, 16,
    2, 38, 250, 165, 171, 147, 136, 3, 166, 210, 53, 134, 62, 110, 177, 94, 89, 105, 31, 151, 58,
    64, 92, 6, 115, 241, 91, 79, 198, 227, 21, 215, 224, 191, 40, 13, 29, 37, 96, 12, 252, 152,
    235, 120, 173, 205, 197, 179, 34, 73, 204, 214, 47, 124, 111, 170, 20, 156, 83, 39, 240, 188,
    187, 33, 93, 251, 232, 43, 72, 17, 108,
];

/// One seed's shuffle, laid out so that seven reads give a cell's eight corners.
///
/// Entry `i` holds the shuffle at `i` and `i + 1`, then what a corner with each of those two
/// hashes carries.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Permutation(pub(in crate::program) [[u8; 4]; 256]);

impl Permutation {
    /// Corners carry a value.
    pub fn of_values(seed: i32) -> Box<Self> {
        Self::new(seed, |hash| VALUES[usize::from(hash)])
    }

    /// Corners carry the number of one of Perlin's twelve gradients.
    pub fn of_gradients(seed: i32) -> Box<Self> {
        Self::new(seed, |hash| hash % 12)
    }

    fn new(seed: i32, carried: impl Fn(u8) -> u8) -> Box<Self> {
        let mut random = Mt64::new(i64::from(seed) as u64);
        let mut order: [u8; 256] = std::array::from_fn(|index| index as u8);
        for index in 0..256 {
            order.swap(index, index + (random.next_u64() % (256 - index as u64)) as usize);
        }
        Box::new(Self(std::array::from_fn(|index| {
            let (this, next) = (order[index], order[(index + 1) % 256]);
            [this, next, carried(this), carried(next)]
        })))
    }

    pub(super) fn shuffle(&self, index: usize) -> u8 {
        self.0[index % 256][0]
    }

    /// What the corners of a cell carry, x changing fastest.
    #[inline(always)]
    pub(super) fn corners(&self, key: u32) -> [u8; 8] {
        let [x, y, z, _] = key.to_le_bytes();
        let entry = |a: u8, b: u8| self.0[usize::from(a.wrapping_add(b))];
        let planes = entry(z, 0);
        let (near, far) = (entry(y, planes[0]), entry(y, planes[1]));
        let [a, b, c, d] = [near[0], near[1], far[0], far[1]].map(|row| entry(x, row));
        [a[2], a[3], b[2], b[3], c[2], c[3], d[2], d[3]]
    }
}
