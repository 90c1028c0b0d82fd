//! Asks about the ground, with no GPU.

use terrane::{Edit, LatLon, Ray, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::built_in();
    let (body, place) = (world.body("earthlike")?.clone(), LatLon::new(38.39, 22.33));
    let ground = body.ground(place);
    let slope = ground.normal.angle_between(place.up()).to_degrees();
    println!(
        "{} at {:.2} m, sloping by {slope:.0}°",
        body.biome_names()[ground.biome],
        ground.height
    );

    // Many places at once use every core.
    let line: Vec<LatLon> =
        (0..1000).map(|step| LatLon::new(place.lat, place.lon + f64::from(step) * 1e-3)).collect();
    println!(
        "The highest ground within a degree east is at {:.0} m",
        body.heights(&line).into_iter().fold(f64::MIN, f64::max)
    );

    let eye = place.up() * (body.radius() + ground.height + 1.7);
    match body.raycast(Ray::new(eye, place.north())) {
        Some(hit) => println!("Looking north, the ground is {:.0} m away", hit.distance),
        None => println!("Looking north, there is only sky"),
    }

    // `body` is a snapshot, and keeps the ground as it was.
    world.edit(body.id(), [Edit::Crater { at: place, radius: 40.0, depth: 8.0 }])?;
    println!("A crater lowers it by {:.2} m", body.height(place) - world[body.id()].height(place));
    Ok(())
}
