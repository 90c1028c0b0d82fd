//! What the viewer does at a key or a click, on `earthlike` and on a much larger version of it.

use anyhow::{Context, Result};
use terrane::glam::DVec2;
use terrane::{Camera, DebugView, Edit, EditFile, LatLon, Quality, World};

use super::authoring::with_modifiers;
use super::edits::craters;
use super::{Bench, scattered, timed, tried};
use crate::cli::named_view;
use crate::offscreen::Offscreen;

const SIZE: [u32; 2] = [640, 360];
const VIEW: &str = "mountains";
const MORE_MODIFIERS: usize = 500;
const EDITS: usize = 100_000;

pub fn run(bench: &mut Bench) -> Result<()> {
    let noise = |seed: usize| {
        let frequency = 100 << (seed % 12);
        format!(
            r#"<Modifier type="VertexDataNoise" dataIndex="rise" seed="{seed}" frequency="{frequency}"
            octaves="3" strength="0.1"/><Modifier type="UpdateFinalHeight" dataIndex="rise"/>"#
        )
    };
    let noises: String = (0..MORE_MODIFIERS / 2).map(noise).collect();
    let mut large = World::parse("system.xml", &with_modifiers(&noises)?)?;
    large.edit(large.bodies()[0].id(), craters(&scattered(EDITS)))?;
    for (size, mut world) in [("small", bench.world.clone()), ("large", large)] {
        let body = &world.bodies()[0];
        let camera = body.camera(named_view(body, VIEW)?, SIZE.into());
        let mut figures = at_the_pointer(&mut world, &camera)?;
        figures.extend(of_the_view(bench.like_the_viewer()?, &world, &camera)?);
        for (action, time) in figures {
            bench.report(&format!("{size}_{action}_ms"), time)?;
        }
    }
    Ok(())
}

fn at_the_pointer(world: &mut World, camera: &Camera) -> Result<Vec<(&'static str, f64)>> {
    let (body, folder) = (world.bodies()[0].clone(), tempfile::tempdir()?);
    let ray = camera.ray(camera.size.as_dvec2() * DVec2::new(0.5, 0.7));
    let at = LatLon::under(body.raycast(ray).context("the view shows no ground")?.point);
    let stroke = Edit::Raise { at, radius: 100.0, amount: 5.0 };
    let mut file = EditFile::open_or_new(folder.path().join("edits.xml"))?;
    file.save(&body.edits())?;
    Ok(vec![
        ("point", timed(|| body.raycast_with_houses(ray))),
        ("probe", timed(|| body.probe(at))),
        ("legend", timed(|| DebugView::Height.legend(&body))),
        ("stroke", tried(|| Ok(world.edit(body.id(), [stroke.clone()])?))?),
        ("undo", tried(|| Ok(world.copy_edits(body.id(), &body)?))?),
        ("save", tried(|| Ok(file.amend(&[], &[&stroke])?))?),
    ])
}

/// Each change is timed until the frame that has nothing left to wait for.
fn of_the_view(
    mut host: Offscreen,
    world: &World,
    camera: &Camera,
) -> Result<Vec<(&'static str, f64)>> {
    let show = |host: &mut Offscreen, camera: &Camera| tried(|| host.finished(world, camera));
    let open = show(&mut host, camera)?;
    let screenshot = tried(|| host.picture())?;
    let (body, larger) = (&world.bodies()[0], camera.size * 5 / 4);
    let resize = show(&mut host, &body.camera(named_view(body, VIEW)?, larger))?;
    let camera = &body.camera(named_view(body, "ground")?, camera.size);
    let go_to = show(&mut host, camera)?;
    host.view.options.quality = Quality::Medium;
    let quality = show(&mut host, camera)?;
    host.view.options.debug = Some(DebugView::Height);
    let debug_view = show(&mut host, camera)?;
    Ok(vec![
        ("open", open),
        ("screenshot", screenshot),
        ("resize", resize),
        ("go_to", go_to),
        ("quality", quality),
        ("debug_view", debug_view),
    ])
}
