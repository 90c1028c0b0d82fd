//! Puts the drawing shaders together.

use super::resources::declaration;
use super::{air, clouds, develop, frame, houses, plants, shadows};
use crate::tiles::shader;

macro_rules! sources {
    ($($name:literal),*) => { [$(include_str!(concat!("../../shaders/draw/", $name, ".wgsl"))),*] };
}

/// Gives a function's instance for each uniform.
macro_rules! for_each_uniform {
    ($function:ident) => {
        [
            $function::<frame::Frame>,
            $function::<frame::Host>,
            $function::<frame::Lens>,
            $function::<frame::Sea>,
            $function::<frame::Rings>,
            $function::<air::Air>,
            $function::<air::Aerial>,
            $function::<clouds::Clouds>,
            $function::<shadows::Cascades>,
            $function::<plants::Flora>,
            $function::<houses::Culling>,
            $function::<develop::Develop>,
        ]
    };
}

/// All the drawing stages are one module.
pub(super) fn source() -> String {
    let uniforms = for_each_uniform!(declaration);
    let files = sources!(
        "resources",
        "frame",
        "air",
        "air_tables",
        "weather",
        "clouds",
        "rings",
        "shadows",
        "materials",
        "terrain",
        "instances",
        "plants",
        "houses",
        "house_finishes",
        "house_light",
        "sea",
        "light",
        "develop",
        "present",
        "host"
    );
    let uniforms: String =
        (100..).zip(uniforms).map(|(binding, declare)| declare(binding)).collect();
    [&uniforms, shader::PATCH, &files.join("\n")].join("\n")
}

/// The bytes of one of their structs.
#[cfg(test)]
pub(super) fn size_of_struct(name: &str) -> usize {
    let (module, _) = shader::validate(&source()).unwrap();
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    found.inner.size(module.to_ctx()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::resources::Uniform;
    use crate::tiles::shader::translate;

    fn check<U: Uniform>(module: &naga::Module) {
        let (_, global) = module
            .global_variables
            .iter()
            .find(|(_, global)| global.name.as_deref() == Some(U::NAME))
            .unwrap();
        let naga::TypeInner::Struct { members, span } = &module.types[global.ty].inner else {
            panic!("not a struct")
        };
        assert!(
            members
                .iter()
                .map(|member| member.offset as usize)
                .eq(U::FIELDS.iter().map(|field| field.2)),
            "{}",
            U::NAME
        );
        assert_eq!(*span as usize, size_of::<U>(), "{}", U::NAME);
    }

    #[test]
    fn the_uniforms_are_laid_out_alike_in_both_languages() {
        let (module, _) = shader::validate(&source()).unwrap_or_else(|error| panic!("{error}"));
        for_each_uniform!(check).iter().for_each(|check| check(&module));
    }

    #[test]
    fn every_back_end_takes_every_stage_and_the_hosts_snippet() {
        translate(&source());
        translate(&format!(
            "{}{}",
            crate::render::lighting::wgsl(1).unwrap().0,
            "@fragment fn main(@location(0) at: vec3f) -> @location(0) vec4f { return terrane_shade(at, at, at, 0.5, 0.0); }"
        ));
    }
}
