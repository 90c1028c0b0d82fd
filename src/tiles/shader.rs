//! Puts shaders together, and has naga check them before wgpu sees them.

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::table::is_short;
use super::{GpuError, bindings};
use crate::planet::Paint;
use crate::program::Kernel;
use crate::world::Body;

pub(crate) const PATCH: &str = include_str!("../../shaders/patch.wgsl");
const BLOCK: &str = include_str!("../../shaders/block.wgsl");
const EDITS: &str = include_str!("../../shaders/edits.wgsl");
const SHEETS: &str = include_str!("../../shaders/sheets.wgsl");
const TILES: &str = include_str!("../../shaders/tiles.wgsl");
const SHAPE_PART: &str = include_str!("../../shaders/shape_part.wgsl");
const FINISH_PART: &str = include_str!("../../shaders/finish_part.wgsl");
const POINTS: &str = include_str!("../../shaders/points.wgsl");
const SHORT_TABLE: &str = include_str!("../../shaders/short_table.wgsl");
const LONG_TABLE: &str = include_str!("../../shaders/long_table.wgsl");

/// The compute shader that generates a body's tiles, checked by naga.
///
/// It holds the structure of the body's modifiers and none of their numbers.
pub fn tile_shader(body: &Body) -> Result<String, GpuError> {
    let source = tiles_source(&Kernel::new(body.surface.painted(Paint::Natural)));
    validate(&source)?;
    Ok(source)
}

pub(super) fn tiles_source(kernel: &Kernel) -> String {
    let table = if is_short(kernel) { SHORT_TABLE } else { LONG_TABLE };
    let [shape, finish] = for_each_part(kernel, [SHAPE_PART, FINISH_PART]);
    [table, &kernel.wgsl, PATCH, BLOCK, EDITS, SHEETS, TILES, &shape, &finish].join("\n")
}

pub(super) fn points_source(kernel: &Kernel) -> String {
    let calls = ["shape_PART(offset);", "finish_PART(offset, height, point.slope);"];
    let [shape, finish] = for_each_part(kernel, calls);
    let points = (POINTS.replace("// EARLIER PARTS OF SHAPE", &shape))
        .replace("// EARLIER PARTS OF FINISH", &finish);
    [LONG_TABLE, &kernel.wgsl, PATCH, BLOCK, EDITS, &points].join("\n")
}

/// Each stage's template, once for each of its earlier parts.
fn for_each_part(kernel: &Kernel, templates: [&str; 2]) -> [String; 2] {
    [0, 1].map(|stage| {
        let parts = 0..kernel.earlier_parts[stage];
        parts.map(|part| templates[stage].replace("PART", &part.to_string()) + "\n").collect()
    })
}

pub(crate) fn validate(source: &str) -> Result<(naga::Module, naga::valid::ModuleInfo), GpuError> {
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|error| GpuError::Shader(error.emit_to_string(source)))?;
    let verdict = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    Ok((module, verdict.map_err(|error| GpuError::Shader(error.emit_to_string(source)))?))
}

pub(crate) fn module(
    device: &wgpu::Device,
    label: &str,
    module: naga::Module,
) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module));
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// Compiles one pipeline for each entry point.
pub(super) fn pipelines(
    device: &wgpu::Device,
    source: &str,
    groups: [&wgpu::BindGroupLayout; 2],
    entry_points: &[String],
) -> Result<Vec<wgpu::ComputePipeline>, GpuError> {
    let module = module(device, "planet", validate(source)?.0);
    let layout = bindings::pipeline_layout(device, "planet", groups);
    let pipeline = |entry_point: &String| {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        })
    };
    bindings::checked(device, GpuError::Shader, || entry_points.iter().map(pipeline).collect())
}

/// Asserts that a Rust struct has the size of a WGSL one, and its fields the same names and offsets.
#[cfg(test)]
macro_rules! assert_layout {
    ($source:expr, $name:literal, $type:ty { $($field:ident),* }) => {{
        let (module, _) = $crate::tiles::shader::validate($source).unwrap();
        let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some($name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("not a struct") };
        let wgsl: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(wgsl, [$((stringify!($field), std::mem::offset_of!($type, $field))),*]);
        assert_eq!(*span as usize, size_of::<$type>());
    }};
}
#[cfg(test)]
pub(crate) use assert_layout;

#[cfg(test)]
#[path = "../../tests/suite/back_ends.rs"]
mod back_ends;
#[cfg(test)]
pub(crate) use back_ends::translate;

#[test]
fn every_back_end_takes_the_shaders_of_the_built_in_bodies() {
    for body in crate::World::built_in().bodies() {
        translate(&tile_shader(body).unwrap());
        translate(&points_source(&Kernel::new(body.surface.everything().clone())));
    }
}
