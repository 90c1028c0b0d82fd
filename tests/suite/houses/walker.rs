//! Walks the real meshes.

use std::collections::BTreeSet;

use terrane::glam::{Vec3, Vec3Swizzles};
use terrane::houses::{CellId, Part, STOREY, Solid};

use super::invariants::{Subject, Verdict, require};

/// Points along a flight, from its foot to its head, with so many on the steps themselves.
pub fn way_up(stairs: &Part, [foot, head]: [CellId; 2], count: u16) -> Vec<Vec3> {
    let on_steps = (0..=count).map(|index| f32::from(index) / f32::from(count));
    let local: Vec<Vec3> = if stairs.name == "spiral" {
        let around =
            |share: f32| Vec3::Z.rotate_y(0.4 + 5.5 * share) * 0.58 + Vec3::Y * (0.3 + 2.7 * share);
        [Vec3::new(0.4, 0.0, 1.5)]
            .into_iter()
            .chain(on_steps.map(around))
            .chain([Vec3::new(-0.42, STOREY, 1.5)])
            .collect()
    } else {
        on_steps.map(|share| Vec3::new(0.0, STOREY * share, 1.05 - 4.1 * share)).collect()
    };
    let placed =
        local.into_iter().map(|point| stairs.cell.middle() + stairs.facing.rotation() * point);
    [foot.middle()].into_iter().chain(placed).chain([head.middle()]).collect()
}

pub fn has_legal_stairs(house: &Subject) -> Verdict {
    for &ends in house.cells.landings() {
        let stairs = house.flight(ends).ok_or(format!("no stairs start at {}", ends[0]))?;
        require!(
            ends.iter().all(|&end| house.is_free(end)),
            "a landing at {} is not free",
            ends[0]
        );
        let mut last = ends[0].middle().y;
        for (index, point) in way_up(stairs, ends, 40).into_iter().enumerate() {
            let floor = house.solid.floor(point.with_y(last)).unwrap_or(f32::MIN);
            // One steps onto a spiral from its side.
            let highest = if index == 2 && stairs.name == "spiral" { 0.4 } else { 0.2 };
            require!(
                (-0.02..highest).contains(&(floor - last)),
                "a step at {point} is {} m high",
                floor - last
            );
            require!(
                house
                    .solid
                    .ceiling(point.with_y(floor))
                    .is_some_and(|ceiling| ceiling - floor >= 2.0),
                "there is no headroom at {point}"
            );
            last = floor;
        }
        require!(
            (last - ends[1].middle().y).abs() < 0.02,
            "the stairs from {} end at {last}",
            ends[0]
        );
    }
    Ok(())
}

/// Gives where the feet end.
fn follow(solid: &Solid, mut feet: Vec3, points: &[Vec3]) -> Result<Vec3, String> {
    for point in points {
        for _ in 0..40 {
            if (point - feet).xz().length() > 0.05 {
                feet = solid.walk(feet, (point - feet).xz().clamp_length_max(0.25));
                feet.y = solid.floor(feet).unwrap_or(feet.y);
            }
        }
    }
    let goal = points[points.len() - 1];
    require!(feet.distance(goal) < 0.1, "a walker who makes for {goal} is stuck at {feet}");
    Ok(feet)
}

/// From the ground outside, to the middle of every cell that has free floor.
pub fn can_be_walked(house: &Subject) -> Verdict {
    let door = house.cells.entrance().ok_or("it has no entrance")?;
    let outside = door.cell.middle() + Vec3::new(0.0, -house.cells.lift(), 4.0);
    let mut waiting = vec![(door.cell, follow(&house.solid, outside, &[door.cell.middle()])?)];
    let mut visited = BTreeSet::from([door.cell]);
    while let Some((id, feet)) = waiting.pop() {
        for next in house.neighbours(id).into_iter().filter(|&next| visited.insert(next)) {
            let ends = [id.min(next), id.max(next)];
            let mut points = house
                .flight(ends)
                .map_or(ends.map(CellId::middle).to_vec(), |stairs| way_up(stairs, ends, 10));
            if next < id {
                points.reverse();
            }
            waiting.push((next, follow(&house.solid, feet, &points)?));
        }
    }
    require!(
        house.cells.rooms().iter().all(|room| room.cells.iter().any(|id| visited.contains(id))),
        "a room was not reached"
    );
    Ok(())
}
