//! Has naga write a shader for Vulkan, Metal and DirectX 12. The library's own tests use it too.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, hlsl, msl, spv};
use naga::valid::Validator;

/// Each entry point, with all switches off and with all on.
pub fn translate(wgsl: &str) {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap();
    let info = Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
    let settings: &[f64] = if module.overrides.is_empty() { &[0.0] } else { &[0.0, 1.0] };
    for (entry, &setting) in
        module.entry_points.iter().flat_map(|entry| settings.iter().map(move |on| (entry, on)))
    {
        let switches: PipelineConstants = module
            .overrides
            .iter()
            .map(|(_, switch)| (switch.name.clone().unwrap(), setting))
            .collect();
        let (module, info) =
            process_overrides(&module, &info, Some((entry.stage, &entry.name)), &switches).unwrap();
        spv::write_vec(&module, &info, &Default::default(), None).unwrap();
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (_, written) =
            msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let reflected =
            hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok), "{}", entry.name);
        assert!(reflected.entry_point_names.iter().all(Result::is_ok), "{}", entry.name);
    }
}
