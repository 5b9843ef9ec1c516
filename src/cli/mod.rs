//! The command line.

// Unlike the rules, a command may look at the time.
#![allow(clippy::disallowed_methods)]

mod audit;
mod healthcheck;
#[cfg(test)]
mod reference;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::server::{self, Settings};

/// Referees chess games over gRPC and REST. With no command, it serves.
#[derive(Parser)]
#[command(name = "chess-arbiter", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Serve gRPC and REST on one port
    Serve(Box<Settings>),
    /// Replay PGN files, and list the games whose record the rules contradict
    Audit(audit::Audit),
    /// Exit with 0 if a running server is ready, and with 1 if not
    Healthcheck(healthcheck::Target),
}

/// Runs the `chess-arbiter` program with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or_else(|| Command::Serve(Box::new(cli.settings))) {
        Command::Serve(settings) => server::run(*settings).map_err(|error| error.to_string()),
        Command::Audit(audit) => return audit::run(audit),
        Command::Healthcheck(target) => healthcheck::run(&target),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("chess-arbiter: {message}");
            ExitCode::FAILURE
        }
    }
}
