//! `terrane wgsl`

use anyhow::Result;

use crate::output;
use crate::planet::PlanetArguments;

pub fn run(planet: &PlanetArguments) -> Result<()> {
    let (world, body) = planet.load()?;
    output::print(terrane::tile_shader(&world[body])?)
}
