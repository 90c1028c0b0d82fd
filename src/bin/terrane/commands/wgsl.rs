//! `terrane wgsl`

use anyhow::Result;

use crate::planet::PlanetArguments;

pub fn run(planet: &PlanetArguments) -> Result<()> {
    let (world, body) = planet.load()?;
    super::print(terrane::tile_shader(&world[body])?)
}
