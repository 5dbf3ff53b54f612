//! `listen`: makes each problem that the browser extension Competitive Companion sends.
//!
//! A click on the extension's button sends one request for each problem on the page. [`http`] takes
//! the request, and [`page`] reads it. If the page is that of a [`known`] problem, [`again`] adds
//! what is missing. Otherwise the problem is made, under a name from [`naming`].

mod again;
mod http;
mod known;
mod naming;
mod page;
mod samples;

use std::io::{stdout, Write};
use std::net::TcpListener;
use std::process::ExitCode;
use std::slice;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use cargokit::{Problem, Workspace};

use crate::letters::at_hand;
use crate::messages::shell::{self, argument};
use crate::scaffold::{self, Changes, Scaffold};
use known::Known;
use page::{printable, Page};

/// The extension sends to each of these ports with no setting up. Each is the usual port of some
/// other tool, so those of the most popular tools come last.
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

    let listeners = bind(args.port)?;
    let port = listeners[0].local_addr()?.port();
    writeln!(
        stdout(),
        "Listening on port {port}. Click Competitive Companion's button. Ctrl-C stops."
    )?;

    let one_at_a_time = Mutex::new(());
    let take_request = |body: &[u8]| {
        let page =
            serde_json::from_slice(body).context("this is not a problem from the extension")?;
        let _turn = one_at_a_time.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(writeln!(stdout(), "{}", take_page(&page)?)?)
    };
    http::serve(&listeners, take_request, |error| {
        eprintln!("warning: refused a request: {}", printable(&format!("{error:#}")));
    });
    Ok(ExitCode::SUCCESS)
}

fn bind(port: Option<u16>) -> Result<Vec<TcpListener>> {
    match port {
        Some(port) => http::bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => PORTS.into_iter().find_map(|port| http::bind(port).ok()).context(
            "all of the extension's ports are taken; add one in its options, and pass it with \
             --port",
        ),
    }
}

/// Finds or makes the problem of `page`, which is then at hand. Returns what to tell the user.
fn take_page(page: &Page) -> Result<String> {
    // Cargo is asked anew, as the project changes with each problem and between clicks.
    let workspace = Workspace::find(None)?;
    let known = Known::all(&workspace);
    match known::find(&known, page) {
        Some(problem) => revisit(&workspace, problem, page),
        None => make(&workspace, &known, page),
    }
}

fn revisit(workspace: &Workspace, problem: &Problem, page: &Page) -> Result<String> {
    at_hand::remember(workspace, problem);
    let notes = again::update(workspace, problem, page)?;

    let title = page.heading().title;
    let source = argument(problem.own_roots().last().unwrap_or(problem.folder()));
    Ok(with_notes(format!("{}: {title} is here already, in {source}", problem.name), &notes))
}

fn make(workspace: &Workspace, known: &[Known], page: &Page) -> Result<String> {
    let scaffold = Scaffold::of(workspace)?;
    let heading = page.heading();
    let mut candidates = naming::candidates(&heading, known).into_iter();
    let name = candidates.find(|name| is_free(&scaffold, name)).context("no name is free")?;

    let mut changes = Changes::default();
    scaffold.add(&mut changes, &name, page.draft())?;
    let full_name = scaffold.full_name(&name);
    let grown = scaffold::apply(changes, slice::from_ref(&full_name))?;
    at_hand::remember(&grown, grown.problem(&full_name)?);

    let lines = [
        format!("{full_name}: {}", heading.title),
        format!("  solve: {}", argument(&scaffold.source(&name))),
        format!("  check: {} check {full_name}", shell::xtask()),
    ];
    Ok(with_notes(lines.join("\n"), &page.notes()))
}

fn is_free(scaffold: &Scaffold, name: &str) -> bool {
    // Settings that are left from a deleted problem must not apply to the new one.
    let has_settings =
        scaffold.package.is_some_and(|package| !package.metadata["judge"][name].is_null());
    !has_settings && scaffold.ensure_free(name).is_ok()
}

fn with_notes(mut message: String, notes: &[String]) -> String {
    for note in notes {
        message += &format!("\n  note:  {note}");
    }
    message
}
