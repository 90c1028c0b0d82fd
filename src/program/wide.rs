//! Runs arithmetic on the widest vectors that this processor has.
//!
//! The compiler does the vectorising: over places where there are several, and else over a cell's
//! corners. Only what is inlined into [`widest`] gains, which is why these are macros. The results
//! are the same bits everywhere.

/// Places that a field takes at once.
pub(super) const WIDTH: usize = 8;

/// Calls a closure that has been compiled for each width of vector.
macro_rules! widest {
    (|| $work:expr) => {
        $crate::program::wide::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use widest;

/// The bound makes the closure a `FnOnce`. Any other kind is called through a shim that is not inlined.
#[inline(always)]
pub(crate) fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// As [`std::array::from_fn`], but sure to be inlined.
macro_rules! each {
    (|$index:ident| $item:expr) => {
        $crate::program::wide::filled(
            #[inline(always)]
            |$index| $item,
        )
    };
}
pub(super) use each;

#[inline(always)]
pub(super) fn filled<T: Copy + Default, const N: usize>(make: impl Fn(usize) -> T) -> [T; N] {
    let mut made = [T::default(); N];
    for (index, item) in made.iter_mut().enumerate() {
        *item = make(index);
    }
    made
}
