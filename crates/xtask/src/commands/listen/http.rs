//! Just enough HTTP to take a POST of JSON from a program on this machine.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure, Context, Error, Result};

const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: usize = 64 << 20;

/// For a whole request. On loopback, the largest takes a small part of that.
const PATIENCE: Duration = Duration::from_secs(3);

/// Listens on `localhost`, which a browser may take for either of two addresses.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Err(taken) if taken.kind() == ErrorKind::AddrInUse => Err(taken),
        // Any other error means that this machine has no IPv6.
        second => Ok([first].into_iter().chain(second).collect()),
    }
}

/// Gives each body to `take`, and each reason for a refusal to `report`. It never returns.
pub fn serve(
    listeners: &[TcpListener],
    take: impl Fn(&[u8]) -> Result<()> + Sync,
    report: impl Fn(Error) + Sync,
) {
    let answer = &|stream: TcpStream| {
        let mut client = Client { stream, deadline: Instant::now() + PATIENCE };
        let outcome = client.body().and_then(|body| take(&body)).map_err(&report);
        // No reply has a header that agrees to a request from another origin.
        let status = if outcome.is_ok() { "200 OK" } else { "400 Bad Request" };
        let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        let _ =
            client.stream.write_all(reply.as_bytes()).and(client.stream.shutdown(Shutdown::Write));
        // Closing with input unread would reset the connection, and could lose the reply.
        let _ = io::copy(&mut client, &mut io::sink());
    };
    thread::scope(|scope| {
        for listener in listeners {
            // Each client has a thread, so that one that stalls holds up no other.
            let start = move |stream| {
                drop(thread::Builder::new().spawn_scoped(scope, move || answer(stream)))
            };
            scope.spawn(move || listener.incoming().flatten().for_each(start));
        }
    });
}

struct Client {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Client {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // A time-out of zero is an error, as it should be here.
        let left = self.deadline.saturating_duration_since(Instant::now());
        let read = self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(bytes));
        read.map_err(|_| io::Error::other("the client has stalled or gone"))
    }
}

impl Client {
    fn body(&mut self) -> Result<Vec<u8>> {
        let (mut bytes, mut piece) = (Vec::new(), [0; 4096]);
        let (start, length) = loop {
            let count = self.read(&mut piece)?;
            ensure!(count > 0 && bytes.len() < LARGEST_HEAD, "its head does not end");
            bytes.extend(&piece[..count]);
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(start) =
                request.parse(&bytes).map_err(|it| anyhow!("it is not HTTP: {it}"))?
            {
                break (start, length_if_allowed(&request)?);
            }
        };
        let mut body = Vec::new();
        bytes[start..].chain(self).take(length as u64).read_to_end(&mut body)?;
        ensure!(body.len() == length, "its body is cut off");
        Ok(body)
    }
}

/// A web page can send to `localhost` too. Its browser adds an `Origin`, and does not let it send
/// JSON unless the server agrees.
fn length_if_allowed(request: &httparse::Request) -> Result<usize> {
    let values = |name: &'static str| {
        let headers = request.headers.iter().filter(move |it| it.name.eq_ignore_ascii_case(name));
        headers.map(|it| String::from_utf8_lossy(it.value).trim().to_lowercase())
    };
    ensure!(!values("origin").any(|it| it.starts_with("http")), "it comes from a web page");
    let is_json = |kind: String| kind.split(';').next().map(str::trim) == Some("application/json");
    let is_allowed =
        request.method == Some("POST") && values("content-type").next().is_some_and(is_json);
    ensure!(is_allowed, "it is not a POST of application/json");
    let length = values("content-length").next().and_then(|it| it.parse().ok());
    length.filter(|&it| it <= LARGEST_BODY).context("its Content-Length is missing or over 64 MiB")
}
