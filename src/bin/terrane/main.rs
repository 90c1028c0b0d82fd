//! The `terrane` program: the viewer, and commands that need no window.

mod bench;
mod cli;
mod commands;
mod debug;
mod flight;
mod governor;
mod gpu;
mod offscreen;
mod planet;
mod studio;
mod ui;
mod viewer;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};

fn main() -> ExitCode {
    env_logger::init();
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
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("{}", planet::describe(&error));
    if planet::has_only_unknown_types(&error) {
        eprintln!("To open it without those modifiers, add --skip-unknown.");
    }
    ExitCode::FAILURE
}
