//! Images as heights, data and colours.

use std::path::Path;

use image::{ImageBuffer, Luma, Rgb};
use terrane::{LatLon, World};
use tiff::encoder::{TiffEncoder, colortype};

use crate::support::*;
use crate::values::*;

fn middle_of([width, height]: [u32; 2], column: u32, row: u32) -> LatLon {
    LatLon::new(
        90.0 - 180.0 * (f64::from(row) + 0.5) / f64::from(height),
        360.0 * (f64::from(column) + 0.5) / f64::from(width) - 180.0,
    )
}

fn save_floats(path: &Path, size: [u32; 2], value: impl Fn(LatLon) -> f64) {
    let floats: Vec<f32> = (0..size[0] * size[1])
        .map(|at| value(middle_of(size, at % size[0], at / size[0])) as f32)
        .collect();
    TiffEncoder::new(std::fs::File::create(path).unwrap())
        .unwrap()
        .write_image::<colortype::Gray32Float>(size[0], size[1], &floats)
        .unwrap();
}

fn load(folder: &Path, modifier: &str) -> Result<World, terrane::LoadError> {
    let path = folder.join("planet.xml");
    std::fs::write(&path, planet_xml(6e6, &format!("<Modifier type={modifier}/>"), "")).unwrap();
    World::load(path)
}

#[test]
fn each_format_gives_its_pixels_at_their_places() {
    let (folder, size) = (tempfile::tempdir().unwrap(), [48, 24]);
    let maps = folder.path().join("cartes é");
    std::fs::create_dir(&maps).unwrap();
    ImageBuffer::from_fn(48, 24, |x, y| Luma([(x * 1000 + y) as u16]))
        .save(maps.join("words.png"))
        .unwrap();
    ImageBuffer::from_fn(48, 24, |x, _| Rgb([255, if x < 24 { 0 } else { 188 }, 0_u8]))
        .save(maps.join("bytes.png"))
        .unwrap();
    ImageBuffer::from_fn(48, 24, |_, y| Luma([if y < 8 { 255 } else { 0_u8 }]))
        .save(maps.join("photo.JPG"))
        .unwrap();
    save_floats(&maps.join("floats.tif"), size, |place| place.lat * 100.0 - place.lon);
    let place = middle_of(size, 35, 5);
    let cases = [
        (r"'HeightMap' path='cartes é\words.png' minHeight='-5' maxHeight='65530'", "height=35000"),
        (
            "'HeightMap' path='cartes é/words.png' maxHeight='65535' centerLongitude='180'",
            "height=11005",
        ),
        ("'HeightMap' path='cartes é/floats.tif'", "height=4788.75"),
        ("'ColorMap' path='cartes é/bytes.png'", "r=1 g=0.502886 b=0"),
        (
            "'MapData' path='cartes é/bytes.png' channel='Green' maxValue='255' dataIndexOutput='0'",
            "data0=188",
        ),
        ("'MapData' path='cartes é/photo.JPG' dataIndexOutput='0'", "data0=1"),
    ];
    for (modifier, expected) in cases {
        assert_values(&load(folder.path(), modifier).unwrap(), place, expected);
    }
}

#[test]
fn a_cube_strip_has_its_faces_in_order_and_upright() {
    let folder = tempfile::tempdir().unwrap();
    ImageBuffer::from_fn(192, 32, |x, y| Luma([(x / 32 * 10_000 + x % 32 * 100 + y) as u16]))
        .save(folder.path().join("cube.png"))
        .unwrap();
    let world =
        load(folder.path(), "'CubemapData' path='cube.png' maxValue='65535' dataIndexOutput='0'")
            .unwrap();
    let value = |lat, lon| first(&world).samples(&[LatLon::new(lat, lon)], 1.0)[0].data[0];
    for (face, (lat, lon)) in
        (0..).zip([(0.0, -90.0), (0.0, 90.0), (90.0, 0.0), (-90.0, 0.0), (0.0, 0.0), (0.0, 180.0)])
    {
        assert_near(value(lat, lon), f64::from(face) * 1e4 + 1565.5, 1.0);
    }
    // On Z+, X+ is to the right and lies west.
    assert!(
        value(0.0, -20.0) > value(0.0, 0.0) + 500.0 && value(20.0, 0.0) < value(0.0, 0.0) - 5.0
    );
}

#[test]
fn there_is_no_spike_at_a_pole_and_no_seam_at_the_date_line() {
    let folder = tempfile::tempdir().unwrap();
    // The poles differ, and so does every pixel of the first line.
    let rough = |place: LatLon| {
        1000.0 * place.up().y + 300.0 * place.up().x + 40.0 * (place.lon * 12.9898).sin()
    };
    save_floats(&folder.path().join("a.tiff"), [256, 128], rough);
    let world = load(folder.path(), "'HeightMap' path='a.tiff'").unwrap();
    for (middle, expected) in [
        (NORTH_POLE, 1000.0),
        (LatLon::new(-90.0, 0.0), -1000.0),
        (LatLon::new(30.0, 180.0), 500.0),
    ] {
        for metres in [0.05, 30.0, 2e4] {
            let ring = (0..16)
                .map(|step| f64::from(step).sin_cos())
                .map(|(sin, cos)| moved(first(&world), middle, metres * sin, metres * cos));
            let [cpu, gpu] = on_both(first(&world), &ring.chain([middle]).collect::<Vec<_>>());
            for (sample, on_gpu) in cpu.iter().zip(gpu) {
                assert_near(sample.height, cpu[16].height, 0.002 * metres);
                assert_near(on_gpu.height, sample.height, 0.001);
            }
            assert_near(cpu[16].height, expected, 45.0);
        }
    }
}

#[test]
fn a_gentle_slope_in_eight_bits_has_no_terraces_and_a_plain_beside_a_cliff_stays_level() {
    let folder = tempfile::tempdir().unwrap();
    let byte = |x: u32| if x < 600 { 100 + x / 20 } else { 0 } as u8;
    ImageBuffer::from_fn(1024, 512, |x, _| Luma([byte(x)]))
        .save(folder.path().join("a.png"))
        .unwrap();
    let world = load(folder.path(), "'HeightMap' path='a.png' maxHeight='255'").unwrap();
    let heights = first(&world)
        .heights(&(0..1024).map(|x| middle_of([1024, 512], x, 256)).collect::<Vec<_>>());
    heights[100..500].windows(2).for_each(|pair| assert_near(pair[1] - pair[0], 0.05, 0.015));
    (0..).zip(&heights).for_each(|(x, &height)| {
        assert_near(height, byte(x).into(), if x < 600 { 0.505 } else { 1e-6 })
    });
}

#[test]
fn a_map_wider_than_any_texture_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    save_floats(&folder.path().join("a.tiff"), [16_384, 512], |place| {
        900.0 * (place.lon * 30.0).sin() * place.lat.to_radians().cos()
    });
    let (world, mut host) = (load(folder.path(), "'HeightMap' path='a.tiff'").unwrap(), host());
    for (place, altitude) in [(PLACE, 2e7), (PLACE, 9e3), (NORTH_POLE, 3e5)] {
        let camera = camera(first(&world), place, altitude, None);
        let distances = settled(&mut host, &world, &camera);
        assert!(crate::accuracy::height_error(first(&world), &camera, &distances) <= 2.0);
    }
}

#[test]
fn a_missing_or_bad_image_is_an_error_at_its_line_and_gaps_are_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    ImageBuffer::from_fn(64, 64, |x, y| Luma([(x * y) as u8])).save(file("grey.png")).unwrap();
    std::fs::write(file("cut.png"), &std::fs::read(file("grey.png")).unwrap()[..90]).unwrap();
    std::fs::write(file("text.png"), "hello").unwrap();
    ImageBuffer::from_pixel(70_000, 1, Luma([0_u8])).save(file("wide.png")).unwrap();
    image::open(file("grey.png")).unwrap().save(file("cut.jpg")).unwrap();
    std::fs::write(file("cut.jpg"), &std::fs::read(file("cut.jpg")).unwrap()[..900]).unwrap();
    save_floats(&file("metres.tif"), [8, 4], |place| place.lat);
    let cases = [
        ("'ColorMap' path='cut.jpg'", "cut short"),
        ("'HeightMap' path='metres.tif' maxHeight='90'", "holds metres"),
        ("'ColorMap' path='absent.png'", "absent.png"),
        ("'ColorMap' path='cut.png'", "cut.png"),
        ("'ColorMap' path='text.png'", "not a PNG"),
        ("'ColorMap' path='.'", "not a file"),
        ("'ColorMap'", "needs `path`"),
        ("'ColorMap' path='wide.png'", "limit"),
        ("'HeightMap' path='grey.png'", "`maxHeight`"),
        ("'CubemapData' path='grey.png'", "six times"),
        ("'MapData' path='grey.png' channel='Alpha'", "no alpha"),
    ];
    for (modifier, expected) in cases {
        let message = load(folder.path(), modifier).unwrap_err().to_string();
        assert!(
            message.contains("planet.xml:3:") && message.lines().next().unwrap().contains(expected),
            "{message}"
        );
    }
    save_floats(&file("gaps.tif"), [8, 4], |place| {
        if place.lat > 50.0 {
            f64::NAN
        } else if place.lat < -50.0 {
            -3.4e38
        } else {
            7.0
        }
    });
    let world = load(folder.path(), "'HeightMap' path='gaps.tif'").unwrap();
    assert!(world.warnings()[0].message.starts_with("16 of the numbers"));
    assert_values(&world, NORTH_POLE, "height=0");
}
