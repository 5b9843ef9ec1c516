//! Keeps `docs/flags.md` the same as the command line.

use std::{env, fmt::Write, fs};

use clap::{Arg, CommandFactory};

use super::Cli;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/flags.md");
const HEAD: &str = "# Flags

This page is generated from the code by `UPDATE_DOCS=1 cargo test --lib flags`.
A flag overrides its variable, and an empty variable is not set. Times are written like `250ms`, `5s` or `5m`.
";

fn row(arg: &Arg) -> String {
    let value = arg.get_value_names().filter(|_| arg.get_action().takes_values());
    let value = value.map(|names| names[0].to_string());
    let flag = [arg.get_long().map(|long| format!("--{long}")), value];
    let flag: Vec<String> = flag.into_iter().flatten().collect();
    let code = |text: &std::ffi::OsStr| format!("`{}`", text.display());
    let mut help = arg.get_help().unwrap().to_string();
    let choices: Vec<_> =
        arg.get_possible_values().iter().map(|v| format!("`{}`", v.get_name())).collect();
    if !choices.is_empty() && arg.get_action().takes_values() {
        write!(help, ": {}", choices.join(", ")).unwrap();
    }
    format!(
        "| `{}` | {} | {} | {help} |\n",
        flag.join(" "),
        arg.get_env().map(code).unwrap_or_default(),
        arg.get_default_values().first().map(|value| code(value)).unwrap_or_default(),
    )
}

#[test]
fn the_flags_page_is_current() {
    let mut page = String::from(HEAD);
    for command in Cli::command().get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().unwrap());
        write!(page, "\n## `chess-arbiter {name}`\n\n{about}.\n\n").unwrap();
        page += "| Flag | Variable | Default | Meaning |\n|---|---|---|---|\n";
        page.extend(command.get_arguments().map(row));
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert_eq!(fs::read_to_string(PAGE).unwrap(), page, "run it again with UPDATE_DOCS=1");
}

#[test]
fn every_server_flag_has_its_variable() {
    for arg in Cli::command().get_arguments() {
        let name = format!("ARBITER_{}", arg.get_long().unwrap().to_uppercase().replace('-', "_"));
        assert_eq!(arg.get_env(), Some(name.as_ref()));
    }
}
