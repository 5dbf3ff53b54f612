//! `listen`: makes each problem that the browser extension Competitive Companion sends.

mod again;
mod http;
mod page;

use std::io::{stdout, Write};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use cargokit::Workspace;

use crate::messages::shell::{self, argument};
use crate::scaffold::{self, Changes, Scaffold};
use page::{printable, Page};

/// The extension sends to each of these with no setting up. Each is the usual port of some other
/// tool, so those of the most popular come last.
const PORTS: [u16; 7] = [10042, 6174, 4244, 1327, 10043, 10045, 27121];

#[derive(clap::Args)]
pub struct Args {
    /// Listen on this port [default: a free one among the extension's own]
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    // A project that cannot take a problem is refused now, and not at the first click.
    Scaffold::of(workspace)?;
    let listeners = match args.port {
        Some(port) => http::bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => PORTS.into_iter().find_map(|port| http::bind(port).ok()).context(
            "all of the extension's ports are taken; add one in its options, and pass it with --port",
        )?,
    };
    let port = listeners[0].local_addr()?.port();
    writeln!(
        stdout(),
        "Listening on port {port}. Click Competitive Companion's button. Ctrl-C stops."
    )?;
    let one_at_a_time = Mutex::new(());
    http::serve(
        &listeners,
        |body| {
            let page =
                serde_json::from_slice(body).context("this is not a problem from the extension")?;
            let _turn = one_at_a_time.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(writeln!(stdout(), "{}", make(&page)?)?)
        },
        |error| eprintln!("warning: refused a request: {}", printable(&format!("{error:#}"))),
    );
    Ok(ExitCode::SUCCESS)
}

/// Returns what to tell the user.
fn make(page: &Page) -> Result<String> {
    // The project changes with each problem, and while this waits.
    let workspace = Workspace::find(None)?;
    if let Some(problem) = again::find(&workspace, page) {
        return again::update(&workspace, problem, page);
    }
    let scaffold = Scaffold::of(&workspace)?;
    // Settings that are left from an earlier problem must not fall on this one.
    let has_settings =
        |name: &str| scaffold.package.is_some_and(|it| !it.metadata["judge"][name].is_null());
    let is_free = |name: &String| !has_settings(name) && scaffold.ensure_free(name).is_ok();
    let name = page.names().find(is_free).context("no name is free")?;
    let mut changes = Changes::default();
    scaffold.add(&mut changes, &name, page.draft())?;
    let (source, name) = (argument(&scaffold.source(&name)), scaffold.full_name(&name));
    scaffold::apply(changes, std::slice::from_ref(&name))?;
    let (title, xtask, notes) = (page.heading().title, shell::xtask(), notes(page.remarks()));
    Ok(format!("{name}: {title}\n  solve: {source}\n  check: {xtask} check {name}{notes}"))
}

fn notes(remarks: Vec<String>) -> String {
    remarks.iter().flat_map(|it| ["\n  note:  ", it]).collect()
}
