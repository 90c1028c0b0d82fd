//! Runs `terrane bench heights`, has the peers do the same work, and prints the table.
//!
//! terrane is built as its users build it. The peers are built for this machine's processor, and
//! need cmake and libclang.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const PEERS: [&str; 3] = ["quick-noise", "fastnoise2", "noise"];

fn main() -> Result<()> {
    let (here, work) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::NamedTempFile::new()?);
    let mut terrane = cargo_run(&here.join("../.."));
    let ours = json_of(
        terrane.args(["--", "bench", "heights", "--json", "--save-work"]).arg(work.path()),
    )?;
    let mut peers = cargo_run(here);
    peers
        .env("RUSTFLAGS", "-C target-cpu=native")
        .arg("--target-dir")
        .arg(here.join("target/native"));
    let theirs = json_of(peers.args(["--features", "peers", "--bin", "peers"]).arg(work.path()))?;

    let number =
        |figures: &Value, name: &str| figures[name].as_f64().with_context(|| format!("no {name}"));
    let (tiles, queries) =
        (number(&ours, "stack_tile_heights_ms")?, number(&ours, "stack_height_queries_ms")?);
    println!("{} tiles on {} cores and {}\n", ours["stack_tiles"], ours["cores"], ours["adapter"]);
    println!("{:<14}{:>10}{:>12}   worst height error", "", "tiles, ms", "queries, ms");
    let error = number(&ours, "stack_finest_tiles_worst_error_mm")?;
    println!("{:<14}{tiles:>10.0}{queries:>12.0}   {error} mm against its own f64", "terrane");
    let mut fastest = f64::INFINITY;
    for peer in PEERS {
        let time = number(&theirs, peer)?;
        fastest = fastest.min(time);
        if peer == "noise" {
            println!(
                "{peer:<14}{time:>10.0}{:>12.0}   none: it is f64",
                number(&theirs, "queries")?
            );
        } else {
            let moved = number(&theirs, "rounding")? * 6_371_000.0;
            println!(
                "{peer:<14}{time:>10.0}{:>12}   it has no f64; f32 moves a place by {moved:.2} m",
                ""
            );
        }
    }
    println!("\nratio of batched queries to noise: {:.2}", number(&theirs, "queries")? / queries);
    println!("ratio to fastest peer: {:.2}", fastest / tiles);
    Ok(())
}

fn cargo_run(package: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .args(["run", "--release", "--locked", "--manifest-path"])
        .arg(package.join("Cargo.toml"));
    command
}

fn json_of(command: &mut Command) -> Result<Value> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
