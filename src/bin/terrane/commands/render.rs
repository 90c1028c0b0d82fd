//! `terrane render`

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};

use crate::cli::{PictureArguments, VantageArguments};
use crate::gpu::Gpu;
use crate::offscreen::{Frame, Offscreen, unhurried};
use crate::output;
use crate::planet::PlanetArguments;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    planet: PlanetArguments,
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Also write each pixel's metres from the eye, as 32-bit floats
    #[arg(long, value_name = "FILE.tiff")]
    depth: Option<PathBuf>,
    /// Print the camera and the frame's figures
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    vantage: VantageArguments,
    #[command(flatten)]
    picture: PictureArguments,
}

pub fn run(args: &Arguments) -> Result<()> {
    let is_png =
        args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "pictures are PNG files, so {} should end in .png", args.output.display());
    let (world, body) = args.planet.load()?;
    let camera = args.picture.camera(&world[body], args.vantage.resolve(&world[body])?)?;
    let options = args.picture.options(&world[body])?;
    let mut offscreen = Offscreen::new(&Gpu::headless()?, unhurried(), options)?;
    let (Frame { stats, .. }, frames_to_settle) = offscreen.finished(&world, &camera)?;
    let debug = options.debug.filter(|_| !options.terrain_only);
    if let Some(legend) = debug.and_then(|debug| debug.legend(&world[body])) {
        crate::ui::overlay(&offscreen, |ui| crate::ui::legend::show(ui, &legend, 0.0))?;
    }

    output::save_png(&args.output, &offscreen.picture()?)?;
    if let Some(path) = &args.depth {
        let mut tiff = Cursor::new(Vec::new());
        TiffEncoder::new(&mut tiff)?.write_image::<Gray32Float>(
            camera.size.x,
            camera.size.y,
            &offscreen.distances()?,
        )?;
        output::save(path, tiff.get_ref())?;
    }
    if args.json {
        output::print(json!({
            "radius": world[body].radius(),
            "error": options.error,
            "camera": {
                "eye": camera.eye.to_array(),
                "right": camera.right().to_array(),
                "up": camera.up().to_array(),
                "forward": camera.forward().to_array(),
                "fov": camera.fov,
            },
            "tiles": stats.tiles,
            "triangles": stats.triangles,
            "draw_calls": stats.draw_calls,
            "houses": stats.houses,
            "frames_to_settle": frames_to_settle,
            "gpu_bytes": stats.gpu_bytes,
        }))?;
    }
    Ok(())
}
