//! Maps and meshes for other programs.

use terrane::export::{Houses, Layer, Projection, Square, write_map, write_mesh};
use terrane::glam::{DVec3, Quat, Vec3};
use terrane::{Edit, LatLon, World};

use crate::support::*;

fn dunes() -> World {
    let mut world = planet(
        5e4,
        "<Modifier type='VertexDataNoise' dataIndex='0' frequency='3' octaves='3' strength='2000'/><Modifier type='UpdateFinalHeight' dataIndex='0'/><Modifier type='ColorBlend' color='0.2,0.6,0.4'/>",
    );
    world
        .edit(
            first(&world).id(),
            [Edit::Raise { at: LatLon::new(30.0, 60.0), radius: 2e4, amount: 3000.0 }],
        )
        .unwrap();
    world
}

#[test]
fn a_height_map_reads_back_as_the_same_ground() {
    let (world, folder, places) = (dunes(), tempfile::tempdir().unwrap(), scattered(3000));
    let [flat, cube] =
        [Projection::Equirectangular { width: 1024 }, Projection::Cube { side: 256 }];
    for (projection, name, within) in
        [(flat, "a.png", 4.0), (flat, "a.TIF", 4.0), (cube, "b.png", 8.0)]
    {
        let (path, mut shares) = (folder.path().join(name), Vec::new());
        let [least, most] =
            write_map(first(&world), Layer::Height, projection, &path, |share| shares.push(share))
                .unwrap();
        assert!(shares.len() > 4 && shares.is_sorted() && most > 2500.0);
        let modifiers = match name {
            "a.png" => format!("type='HeightMap' minHeight='{least}' maxHeight='{most}'"),
            "a.TIF" => "type='HeightMap'".to_owned(),
            _ => format!(
                "type='CubemapData' minValue='{least}' maxValue='{most}' dataIndexOutput='0'"
            ),
        };
        let back = planet(
            5e4,
            &format!(
                "<Modifier {modifiers} path='{}'/><Modifier type='UpdateFinalHeight' dataIndex='0'/>",
                path.display()
            ),
        );
        first(&back)
            .heights(&places)
            .into_iter()
            .zip(first(&world).heights(&places))
            .for_each(|(back, height)| assert_near(back, height, within));
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_square_has_north_at_the_top_in_every_layer() {
    let (mut world, folder, at) = (
        planet(6e6, "<Modifier type='ColorBlend' color='0.2,0.6,0.4'/>"),
        tempfile::tempdir().unwrap(),
        LatLon::new(-20.0, 179.999),
    );
    let hill = moved(first(&world), at, 200.0, 300.0);
    world
        .edit(first(&world).id(), [Edit::Raise { at: hill, radius: 150.0, amount: 80.0 }])
        .unwrap();
    let written = |layer: Layer, name: &str| {
        write_map(
            first(&world),
            layer,
            Projection::Square(Square { at, metres: 1000.0, samples: 101 }),
            &folder.path().join(name),
            drop,
        )
        .unwrap();
        std::fs::read(folder.path().join(name)).unwrap()
    };
    let (png, raw) = (written(Layer::Height, "h.png"), written(Layer::Height, "h.r16"));
    let heights = image::load_from_memory(&png).unwrap().into_luma16();
    assert!(
        heights[(70, 20)][0] > 65_500
            && heights[(70, 80)][0] == 0
            && heights.iter().flat_map(|word| word.to_le_bytes()).eq(raw)
    );
    assert!(String::from_utf8_lossy(&png).contains("maxHeight\u{0}80"));
    let [colours, normals] = [Layer::Colour, Layer::Normal]
        .map(|layer| image::load_from_memory(&written(layer, "c.png")).unwrap().into_rgb8());
    assert!(
        colours[(9, 9)].0 == [51, 153, 102]
            && normals[(9, 90)][2] == 255
            && normals[(77, 20)][0] > 190
            && normals[(70, 13)][1] > 190
    );
}

#[test]
fn a_mesh_has_the_ground_and_its_houses_in_their_places() {
    let (world, folder, at) =
        (World::built_in(), tempfile::tempdir().unwrap(), LatLon::new(38.083, 22.699));
    let (body, path) = (first(&world), folder.path().join("a.glb"));
    let count =
        write_mesh(body, Square { at, metres: 80.0, samples: 140 }, Houses::Shells, &path, drop)
            .unwrap();
    let (document, buffers, _) = gltf::import(&path).unwrap();
    let origin = at.up() * (body.radius() + body.height(at));
    let in_body = |point: Vec3| {
        origin + at.east() * f64::from(point.x) + at.up() * f64::from(point.y)
            - at.north() * f64::from(point.z)
    };
    let (ground, houses): (Vec<_>, Vec<_>) =
        document.nodes().partition(|node| node.name() == Some("ground"));
    assert!(ground.len() == 4 && houses.len() == count && count > 4);
    for primitive in ground.iter().flat_map(|node| node.mesh().unwrap().primitives()) {
        let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
        let points: Vec<DVec3> =
            reader.read_positions().unwrap().map(|point| in_body(point.into())).collect();
        points.iter().step_by(37).for_each(|point| {
            assert_near(point.length() - body.radius(), body.height(LatLon::under(*point)), 1e-3)
        });
        let first: Vec<DVec3> = reader
            .read_indices()
            .unwrap()
            .into_u32()
            .take(3)
            .map(|index| points[index as usize])
            .collect();
        assert!((first[1] - first[0]).cross(first[2] - first[0]).dot(at.up()) > 0.0);
    }
    for (position, turn, _) in houses.iter().map(|node| node.transform().decomposed()) {
        let corner = in_body(Vec3::from(position) + Quat::from_array(turn) * Vec3::ONE);
        assert!(
            body.houses_near(at, 80.0)
                .iter()
                .any(|house| house.to_body(Vec3::ONE).distance(corner) < 1e-3)
        );
    }
}

#[test]
fn the_command_states_what_it_wrote_and_leaves_nothing_when_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let said = |arguments: &str| stdout(run(&folder, &format!("export {arguments}")));
    assert!(said("heightmap moon --size 32 -o h.tif").starts_with("h.tif: 32x16, from -"));
    assert!(said("heightmap moon --size 32 -o h.png").starts_with("h.png: 32x16, minHeight=\"-"));
    assert!(
        said("cubemap --size 8 --layer biome -o b.png").starts_with("b.png: 48x8, 0 is Grassland")
    );
    assert!(
        image::open(folder.path().join("b.png"))
            .unwrap()
            .into_luma8()
            .iter()
            .filter(|&&biome| biome == 5)
            .count()
            > 100
    );
    assert!(said("mesh moon --lat -3 --lon -4 --size 9 -o m.glb").contains("with 0 houses"));
    for (wrong, status) in [
        ("heightmap -o a.jpg", 1),
        ("heightmap --size 99999 -o a.png", 1),
        ("heightmap --layer normal -o a.tif", 1),
        ("mesh -o a.glb", 2),
        ("mesh asteroid --lat 0 --lon 0 --extent 9000 -o a.glb", 1),
    ] {
        assert_eq!(run(&folder, &format!("export {wrong}")).status.code(), Some(status), "{wrong}");
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 4);
}
