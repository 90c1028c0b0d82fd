//! The `terrane` program: the viewer, and commands that need no window.

mod bench;
mod cli;
mod commands;
mod debug;
mod flight;
mod governor;
mod gpu;
mod interrupt;
mod offscreen;
mod output;
mod planet;
mod points;
mod studio;
mod ui;
mod viewer;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use output::say;
use planet::PlanetArguments;

/// A planet renderer. With no command, opens the viewer.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    viewer: viewer::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one settled frame, with no window
    Render(commands::render::Arguments),
    /// Fly between two named views, and report each frame
    Fly(commands::fly::Arguments),
    /// Evaluate a planet at the places in a CSV file
    Sample(commands::sample::Arguments),
    /// Show, modifier by modifier, how one place got its values
    Probe(commands::probe::Arguments),
    /// Write a short planet to start from
    New(commands::new::Arguments),
    /// Validate a planet, edits, a house pipeline or a skin, with no GPU
    Check(commands::check::Arguments),
    /// Print the compute shader that a planet compiles to
    Wgsl(PlanetArguments),
    /// Append an edit to an edits file
    Edit(commands::edit::Arguments),
    /// Build one house, or open its pipeline in the viewer
    House(commands::house::Arguments),
    /// Write maps and meshes for other programs
    #[command(subcommand)]
    Export(commands::export::Arguments),
    /// Measure speed and memory on this machine
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    env_logger::init();
    interrupt::listen();
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => viewer::run(&cli.viewer),
        Some(Command::Render(args)) => commands::render::run(&args),
        Some(Command::Fly(args)) => commands::fly::run(&args),
        Some(Command::Sample(args)) => commands::sample::run(&args),
        Some(Command::Probe(args)) => commands::probe::run(&args),
        Some(Command::New(args)) => commands::new::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Wgsl(args)) => commands::wgsl::run(&args),
        Some(Command::Edit(args)) => commands::edit::run(&args),
        Some(Command::House(args)) => commands::house::run(&args),
        Some(Command::Export(args)) => commands::export::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader that has seen enough, such as `head`, is no failure.
    if output::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    say(planet::describe(&error));
    if planet::has_only_unknown_types(&error) {
        say("To open it without those modifiers, add --skip-unknown.");
    }
    ExitCode::FAILURE
}
