//! Runs arithmetic on the widest vectors that this processor has.
//!
//! The compiler does the vectorising: over places where there are several, and else over a cell's
//! corners. Only what is inlined into [`widest`] gains. The results are the same bits everywhere.

/// Places that a field takes at once.
pub(super) const WIDTH: usize = 8;

#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// As [`std::array::from_fn`], which is not sure to be inlined.
#[inline(always)]
pub(super) fn each<T: Copy + Default, const N: usize>(make: impl Fn(usize) -> T) -> [T; N] {
    let mut made = [T::default(); N];
    for (index, item) in made.iter_mut().enumerate() {
        *item = make(index);
    }
    made
}
