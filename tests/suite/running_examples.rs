//! The examples that need no window.

use crate::support::*;

fn numbers(name: &str) -> Vec<f64> {
    stdout(example(name).output().unwrap())
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn heights_are_asked_for_with_no_gpu() {
    let (found, world) = (numbers("heights"), terrane::World::built_in());
    assert_near(found[0], first(&world).height(terrane::LatLon::new(38.39, 22.33)), 0.01);
    assert!(found[1] > found[0] && found.last() == Some(&8.0));
}

#[test]
fn a_custom_modifier_and_image_shape_a_planet() {
    let found = numbers("custom_modifier");
    assert!(found[..2] == [-100.0, 100.0] && found[2] > 4000.0 && found[3] == 3100.0, "{found:?}");
}

#[test]
fn a_ball_rolls_ten_kilometres_and_into_a_crater() {
    let found = numbers("rolling_ball");
    assert!(found[0] > 10_000.0 && found[2] > 200.0 && found[3].abs() < 1.0, "{found:?}");
}

#[test]
fn a_spacecraft_lands() {
    let folder = tempfile::tempdir().unwrap();
    stdout(example("landing").arg("192").current_dir(&folder).output().unwrap());
    for index in 0..3 {
        let picture =
            image::open(folder.path().join(format!("landing-{index}.png"))).unwrap().into_rgb8();
        assert!(
            picture.pixels().filter(|pixel| pixel[0] > pixel[1].saturating_add(25)).count() > 8,
            "no orange in picture {index}"
        );
    }
}
