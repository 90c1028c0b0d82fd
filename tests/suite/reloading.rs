//! Drawing a planet that has been loaded again.

use terrane::{Edit, World};

use crate::support::*;
use crate::values::PLACE;

fn hills(noise: &str, lift: f64) -> World {
    planet(2e5, &format!(
        "<Modifier type='VertexDataNoise' dataIndex='0' frequency='90' octaves='7' {noise}/><Modifier type='UpdateFinalHeight' dataIndex='0'/>
        <Modifier type='AddHeight' height='{lift}'/><Modifier type='ColorBlend' color='0.5,0.5,0.5'/>"
    ))
}

#[test]
fn the_ground_never_goes_away_and_ends_as_it_would_from_a_fresh_start() {
    let (before, mut host) = (hills("strength='300'", 0.0), host_with(24, 140 << 20));
    let camera = camera(first(&before), PLACE, 700.0, Some(-45.0));
    settled(&mut host, &before, &camera);
    for world in
        [hills("strength='400'", -900.0), hills("strength='350' noiseType='ValueFractal'", 150.0)]
    {
        loop {
            let stats = host.frame(&world, &camera).unwrap().stats;
            let sky =
                host.distances().unwrap().iter().filter(|distance| distance.is_infinite()).count();
            assert!(stats.tiles > 10 && sky < 200, "{sky} pixels of sky, with {stats:?}");
            if stats.settled {
                break;
            }
        }
        let distances = host.distances().unwrap();
        assert!(crate::accuracy::height_error(first(&world), &camera, &distances) <= 2.0);
        assert_eq!(holes(&camera, &distances), 0);
    }
}

#[test]
fn edits_go_over_to_a_body_of_another_radius() {
    let (mut small, mut large) = (planet(1e3, ""), planet(1e6, ""));
    let id = first(&small).id();
    small.edit(id, [Edit::Raise { at: PLACE, radius: 20.0, amount: 5.0 }]).unwrap();
    large.copy_edits(id, first(&small)).unwrap();
    let heights =
        [0.0, 21.0].map(|east| first(&large).height(moved(first(&large), PLACE, east, 0.0)));
    assert_near(heights[0], 5.0, 1e-6);
    assert_eq!(heights[1], 0.0);
}
