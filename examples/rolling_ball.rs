//! A ball rolls 10 km over collision chunks that are streamed into rapier, and into a crater that is
//! dug ahead of it. It needs no GPU.

use std::collections::HashMap;
use std::error::Error;

use rapier3d_f64::prelude::*;
use terrane::glam::DVec3;
use terrane::{Body, ChunkKey, Edit, LatLon, World};

const RADIUS: f64 = 2.0;
/// Metres a second, and metres.
const SPEED: f64 = 18.0;
const JOURNEY: f64 = 10_000.0;
const CRATER_DEPTH: f64 = 25.0;

/// The chunks that rapier has, each with its revision.
type Chunks = HashMap<ChunkKey, (u64, ColliderHandle)>;

// rapier has its own version of glam.
fn theirs(vector: DVec3) -> Vector {
    vector.to_array().into()
}

/// Adds the chunks about a place that are missing or stale, and removes the rest. Returns how many it built.
fn stream(
    body: &Body,
    place: LatLon,
    chunks: &mut Chunks,
    physics: &mut PhysicsWorld,
) -> Result<usize, Box<dyn Error>> {
    let wanted = body.chunks_near(place, 25.0, 2.0)?;
    for (_, (_, collider)) in chunks.extract_if(|&key, (revision, _)| {
        !wanted.contains(&key) || *revision != body.chunk_revision(key)
    }) {
        physics.remove_collider(collider);
    }
    let missing: Vec<ChunkKey> =
        wanted.into_iter().filter(|key| !chunks.contains_key(key)).collect();
    for &key in &missing {
        let chunk = body.chunk(key);
        let vertices = chunk.vertices.iter().map(|&vertex| theirs(vertex - chunk.origin)).collect();
        let mesh = ColliderBuilder::trimesh_with_flags(
            vertices,
            chunk.triangles,
            TriMeshFlags::FIX_INTERNAL_EDGES,
        )?;
        chunks.insert(
            key,
            (
                chunk.revision,
                physics.insert_collider(mesh.translation(theirs(chunk.origin)).friction(1.0), None),
            ),
        );
    }
    Ok(missing.len())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, start) = (World::built_in(), LatLon::new(35.05, -120.6));
    let (id, radius) = world.body("earthlike").map(|body| (body.id(), body.radius()))?;
    let goal = LatLon::under(start.up() * radius + start.east() * (JOURNEY + 20.0));
    let (mut physics, mut chunks, mut built, mut floor) =
        (PhysicsWorld::new(), Chunks::new(), 0, None);
    let ball = RigidBodyBuilder::dynamic()
        .translation(theirs(start.up() * (radius + world[id].height(start) + RADIUS)))
        .can_sleep(false);
    let (ball, _) = physics.insert(ball, ColliderBuilder::ball(RADIUS).friction(1.0));

    for step in 0..200_000 {
        let position = DVec3::from(physics.bodies[ball].translation().to_array());
        let (place, left) = (LatLon::under(position), (goal.up() - position.normalize()) * radius);
        let clearance = position.length() - radius - world[id].height(place);
        if clearance < 0.0 {
            return Err(format!("the ball fell through the ground at {place:?}").into());
        } else if floor.is_none() && left.length() < 100.0 {
            floor = Some(world[id].height(goal) - CRATER_DEPTH);
            world.edit(id, [Edit::Crater { at: goal, radius: 90.0, depth: CRATER_DEPTH }])?;
        } else if let Some(floor) =
            floor.filter(|_| left.length() < 3.0 && physics.bodies[ball].linvel().length() < 0.5)
        {
            let (gone, above) = (
                place.up().distance(start.up()) * radius,
                position.length() - radius - floor - RADIUS,
            );
            println!(
                "It rolled {gone:.0} m in {} s over {built} chunks, and lies {above:.1} m above the crater's floor.",
                step / 60
            );
            return Ok(());
        }
        if step % 10 == 0 {
            built += stream(&world[id], place, &mut chunks, &mut physics)?;
        }
        // A motor spins it towards the goal.
        physics.bodies[ball].set_angvel(
            theirs(place.up().cross((left / 4.0).clamp_length_max(SPEED)) / RADIUS),
            true,
        );
        physics.gravity = theirs(place.up() * -world[id].gravity());
        physics.step();
    }
    Err("the ball did not arrive".into())
}
