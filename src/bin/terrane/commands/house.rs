//! `terrane house`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use terrane::glam::Vec3;
use terrane::houses::{Building, CellId, Cells, Pipeline};

use crate::cli::PictureArguments;
use crate::gpu::Gpu;
use crate::offscreen::{Offscreen, unhurried};
use crate::output;
use crate::planet::print_messages;
use crate::studio::{Studio, lawn, stand};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    studio: Studio,
    /// Where to write it: .png, .glb or .json [default: open it in the viewer]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArguments,
}

pub fn run(Arguments { studio, output, picture }: &Arguments) -> Result<()> {
    let Some(output) = output else { return crate::viewer::run_workshop(studio, picture) };
    let (site, (mut world, body)) = (studio.site(Pipeline::open(&studio.pipeline)?)?, lawn());
    print_messages(&[site.pipeline.warnings(), site.skin.warnings()].concat());
    let house = stand(&mut world, site)?;
    match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("glb") => output::save(output, &house.building()?.to_glb()?),
        Some("json") => output::save(
            output,
            described(house.cells(), &house.building()?).to_string().as_bytes(),
        ),
        Some("png") => {
            let mut offscreen =
                Offscreen::new(&Gpu::headless()?, unhurried(), picture.options(&world[body])?)?;
            offscreen.finished(&world, &studio.camera(&world, &house, picture.size, 0.88)?.0)?;
            output::save_png(output, &offscreen.picture()?)
        }
        _ => bail!("{} should end in .png, .glb or .json", output.display()),
    }
}

fn described(cells: &Cells, building: &Building) -> Value {
    let word = |value: &dyn std::fmt::Debug| format!("{value:?}").to_lowercase();
    // To a tenth of a millimetre, which spares the reader an f32's noise.
    let numbers =
        |vector: Vec3| vector.to_array().map(|part| (f64::from(part) * 1e4).round() / 1e4 + 0.0);
    let mut parts = std::collections::BTreeMap::<CellId, Vec<Value>>::new();
    for (slot, part) in cells.parts() {
        parts.entry(part.cell).or_default().push(json!({
            "name": part.name.as_str(),
            "turns": part.facing as u8,
            "layer": word(&slot.layer),
            "position": numbers(slot.position() + Vec3::Y * part.lift),
            "scale": numbers(part.scale),
        }));
    }
    let listed = cells.cells().map(|(id, cell)| {
        json!({
            "x": id.x, "z": id.z, "storey": id.storey,
            "room": cell.room,
            "role": cell.room.map(|room| cells.rooms()[room].role.as_str()),
            "parts": parts.remove(&id).unwrap_or_default(),
        })
    });
    let instances = building.instances().map(|(mesh, instance)| {
        json!({
            "mesh": mesh.name,
            "matrix": instance.transform.to_cols_array_2d().map(|column| numbers(column.into())),
            "color": numbers(instance.colour),
            "finish": word(&instance.finish),
            "indoors": instance.room.is_some(),
        })
    });
    json!({ "cells": listed.collect::<Vec<_>>(), "instances": instances.collect::<Vec<_>>() })
}
