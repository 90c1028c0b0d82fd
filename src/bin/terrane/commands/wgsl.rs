//! `terrane wgsl`

use anyhow::Result;

use crate::cli::PlanetArguments;

pub fn run(planet: &PlanetArguments) -> Result<()> {
    let (world, body) = planet.load()?;
    super::print(terrane::tile_shader(&world[body])?)
}
