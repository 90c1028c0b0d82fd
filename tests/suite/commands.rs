//! The command line.

use std::assert_matches;

use serde_json::Value;

use crate::support::*;

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let system = "<SolarSystem><Planet name='Star' planetType='Sun' radius='9e8'/><Planet name='Rock' radius='5000'><Terrain><Modifiers>
        <Modifier type='GetPosition' dataIndexY='3'/><Modifier type='AddHeight' height='7'/>
        <Modifier type='AltitudeColorGradient' color='0,0.6,0.5,0.4'/></Modifiers></Terrain></Planet></SolarSystem>";
    std::fs::write(folder.path().join("system.xml"), system).unwrap();
    std::fs::write(folder.path().join("points.csv"), "lat,lon\n-30,20.5\n").unwrap();
    folder
}

#[test]
fn render_writes_a_picture_its_depth_and_its_figures() {
    let folder = folder();
    let report = stdout(run(
        &folder,
        "render system.xml --lat -30 --lon=-5 --altitude 12 --pitch -90 --size 65x33 -o a.png --depth a.tiff --json",
    ));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        (&report["radius"], &report["error"], &report["houses"]),
        (&5000.0.into(), &2.0.into(), &0.into())
    );
    assert_near(report["camera"]["eye"][1].as_f64().unwrap(), -5019.0 / 2.0, 1e-6);
    assert!(report["gpu_bytes"].as_u64().unwrap() <= 1_000_000_000);
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    assert!(
        picture.dimensions() == (65, 33)
            && picture.pixels().all(|pixel| pixel[0] > pixel[2] && pixel[2] > 40)
    );
    let depth =
        tiff::decoder::Decoder::new(std::fs::File::open(folder.path().join("a.tiff")).unwrap())
            .unwrap()
            .read_image()
            .unwrap();
    assert_matches!(
        depth,
        tiff::decoder::DecodingResult::F32(metres) if (metres[16 * 65 + 32] - 12.0).abs() < 0.01
    );
}

#[test]
fn each_debug_view_gives_its_own_picture() {
    let folder = folder();
    let mut pictures = std::collections::HashSet::new();
    for mode in ["slot:3", "biomes", "height", "normals", "tiles", "error", "wireframe"] {
        stdout(run(&folder, &format!("render system.xml --size 96x96 --debug {mode} -o a.png")));
        assert!(pictures.insert(std::fs::read(folder.path().join("a.png")).unwrap()), "{mode}");
    }
}

#[test]
fn sample_reads_tables_as_people_save_them_and_applies_edits() {
    let folder = folder();
    let clean = stdout(run(&folder, "sample system.xml points.csv"));
    let header = "lat,lon,height,r,g,b,nx,ny,nz,data0,data1,data2,data3,data4,data5,data6,data7,data8,data9,biome0\n";
    assert!(clean.starts_with(&format!("{header}-30,20.5,7,")), "{clean}");
    for table in [
        "\u{feff}My points\r\n\r\nname;Longitude ;LAT\r\n\"a;b\";20,5; -30\r\n;;\r\n",
        "lon\tlat\n20.5\t-3e1",
    ] {
        std::fs::write(folder.path().join("saved.csv"), table).unwrap();
        assert_eq!(stdout(run(&folder, "sample system.xml saved.csv")), clean);
    }
    stdout(run(&folder, "edit e.xml flatten --lat -30 --lon 20.5 --radius 50 --amount -4"));
    stdout(run(&folder, "edit e.xml raise --lat -30 --lon 20.5 --radius 50 --amount 1"));
    assert!(
        stdout(run(&folder, "sample system.xml points.csv --edits e.xml --body rock"))
            .contains("\n-30,20.5,-3,")
    );
    assert_eq!(stdout(run(&folder, "check e.xml")), "ok: 2 edits\n");
}

#[test]
fn fly_reports_every_frame() {
    let folder = folder();
    let report: Value = serde_json::from_str(&stdout(run(
        &folder,
        "fly system.xml --from orbit --to ground --frames 5 --size 64x36 -o frames --json",
    )))
    .unwrap();
    let altitudes: Vec<f64> = report["frames"]
        .as_array()
        .unwrap()
        .iter()
        .map(|frame| frame["altitude"].as_f64().unwrap())
        .collect();
    assert!(altitudes.len() == 5 && altitudes.is_sorted_by(|a, b| a > b));
    assert_near(altitudes[4], 2.0, 1e-6);
    assert_eq!(std::fs::read_dir(folder.path().join("frames")).unwrap().count(), 5);
}

#[test]
fn check_and_wgsl_need_no_adapter() {
    let folder = folder();
    let without = |arguments: [&str; 2]| {
        terrane().args(arguments).current_dir(&folder).env("WGPU_BACKEND", "none").output().unwrap()
    };
    assert_eq!(stdout(without(["check", "system.xml"])).lines().count(), 2);
    assert!(
        stdout(without(["wgsl", "earthlike"]))
            .contains("var<storage, read_write> data: array<f32>")
    );
}

#[test]
fn failures_say_what_to_do_and_set_the_exit_status() {
    let folder = folder();
    std::fs::write(folder.path().join("commas.csv"), "lat,lon\n1,2\n1,5,2,5\n").unwrap();
    let cases = [
        ("render system.xml --body Moon -o a.png", 1, "choose from Star, Rock"),
        ("render earthlike --view nowhere -o a.png", 1, "choose from orbit"),
        ("render missing.xml -o a.png", 1, "cannot read missing.xml"),
        ("render system.xml --size 90000x9 -o a.png", 1, "at most"),
        ("sample system.xml commas.csv", 1, "commas.csv:3"),
        ("sample system.xml system.xml", 1, "no header"),
        ("render --lat 91 -o a.png", 2, "from -90 to 90"),
        ("render --debug slot:10 -o a.png", 2, "slot:9"),
    ];
    for (arguments, status, expected) in cases {
        let output = run(&folder, arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status)
                && said.contains(expected)
                && output.stdout.is_empty(),
            "{arguments}: {said}"
        );
    }
    for (variable, value) in [("WGPU_BACKEND", "none"), ("WGPU_ADAPTER_NAME", "no such adapter")] {
        let output = terrane()
            .args(["render", "-o", "a.png"])
            .current_dir(&folder)
            .env(variable, value)
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers")
        );
    }
}
