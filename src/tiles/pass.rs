//! The dispatches that make a tile, in order.

use crate::program::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    FineSheets,
    CoarseSheets,
    ProbeSheets,
    Shape,
    Edit,
    Finish,
    Measure,
}

/// Those that a kernel needs, with their entry points.
pub(super) fn passes(kernel: &Kernel) -> Vec<(Pass, String)> {
    let [shape_parts, finish_parts] = kernel.earlier_parts;
    let all = [
        (Pass::FineSheets, "make_fine_sheets", 0),
        (Pass::CoarseSheets, "make_coarse_sheets", 0),
        (Pass::ProbeSheets, "probe_sheets", 0),
        (Pass::Shape, "shape_tiles", shape_parts),
        (Pass::Edit, "edit_tiles", 0),
        (Pass::Finish, "finish_tiles", finish_parts),
        (Pass::Measure, "measure_tiles", 0),
    ];
    let with_parts = |(pass, name, parts): (Pass, &'static str, usize)| {
        let earlier = (0..parts).map(move |part| format!("{name}_{part}"));
        earlier.chain([name.to_owned()]).map(move |name| (pass, name))
    };
    let is_needed =
        |(pass, ..): &(Pass, &str, usize)| *pass >= Pass::Shape || kernel.sheet_count() > 0;
    all.into_iter().filter(is_needed).flat_map(with_parts).collect()
}
