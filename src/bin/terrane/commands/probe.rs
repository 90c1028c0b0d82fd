//! `terrane probe`

use anyhow::Result;
use serde_json::json;
use terrane::{LatLon, Reading, Turn};

use crate::cli::within;
use crate::output::print;
use crate::planet::PlanetArguments;
use crate::ui::words;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    planet: PlanetArguments,
    /// Degrees north
    #[arg(long, allow_hyphen_values = true, value_parser = within(-90.0, 90.0))]
    lat: f64,
    /// Degrees east
    #[arg(long, allow_hyphen_values = true, value_parser = within(-720.0, 720.0))]
    lon: f64,
    /// Print one JSON object, with every digit
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Arguments) -> Result<()> {
    let (mut world, id) = args.planet.load()?;
    let (body, place) = (world[id].clone(), LatLon::new(args.lat, args.lon));
    world.clear_edits(id);
    let (turns, height) = (body.probe(place), body.height(place));
    let by_edits = height - world[id].height(place);
    if args.json {
        let modifiers: Vec<_> = turns.iter().map(to_json).collect();
        return print(
            json!({ "height": height, "height_from_edits": by_edits, "modifiers": modifiers }),
        );
    }
    print(format_args!("{} at {}", body.name(), words::place(place, 5)))?;
    for group in turns.chunk_by(words::is_same_group) {
        print(format_args!("\n{}", words::group(&body, &group[0])))?;
        for turn in group {
            print(format_args!("{:>6}  {}", turn.line, words::modifier(turn)))?;
            for (way, readings) in [("in ", &turn.inputs), ("out", &turn.outputs)] {
                if !readings.is_empty() {
                    let all: Vec<String> = readings.iter().map(words::reading).collect();
                    print(format_args!("          {way}  {}", all.join(",  ")))?;
                }
            }
            turn.troubles
                .iter()
                .try_for_each(|trouble| print(format_args!("          !    {trouble}")))?;
        }
    }
    let edited = if by_edits == 0.0 {
        String::new()
    } else {
        format!(", of which edits add {by_edits:.3} m")
    };
    print(format_args!("\nThe height is {height:.3} m{edited}."))
}

fn to_json(turn: &Turn) -> serde_json::Value {
    let [inputs, outputs]: [Vec<_>; 2] = [&turn.inputs, &turn.outputs].map(|readings| {
        let one = |Reading { name, value, change, .. }: &Reading| json!({ "name": name, "value": value, "change": change });
        readings.iter().map(one).collect()
    });
    json!({
        "line": turn.line,
        "type": turn.kind,
        "name": turn.name,
        "pass": turn.pass,
        "biome": turn.biome.map(|(index, strength)| json!({ "index": index, "strength": strength })),
        "inputs": inputs,
        "outputs": outputs,
        "troubles": turn.troubles,
    })
}
