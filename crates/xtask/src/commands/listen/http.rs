//! Just enough of an HTTP server to take a POST of JSON from a program on this machine.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure, Context, Error, Result};
use httparse::{Request, Status};

/// The most bytes that a request may have before its body.
const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: usize = 64 << 20;
const MOST_HEADERS: usize = 100;

/// How long a client may take to send its request. On loopback, even the largest needs far less.
const REQUEST_TIME_LIMIT: Duration = Duration::from_secs(3);

/// Listens on `localhost`. A browser may take that name for the IPv4 or the IPv6 address, so there
/// is a listener for each.
pub fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, ipv4.local_addr()?.port())) {
        Ok(ipv6) => Ok(vec![ipv4, ipv6]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        // Any other error means that this machine has no IPv6.
        Err(_) => Ok(vec![ipv4]),
    }
}

/// Gives the body of each request to `take`, and the reason for each refusal to `report`. This
/// function never returns.
pub fn serve(
    listeners: &[TcpListener],
    take: impl Fn(&[u8]) -> Result<()> + Sync,
    report: impl Fn(Error) + Sync,
) {
    let answer = &|stream: TcpStream| {
        let mut client = Client { stream, deadline: Instant::now() + REQUEST_TIME_LIMIT };
        let status = match client.read_body().and_then(|body| take(&body)) {
            Ok(()) => "200 OK",
            Err(error) => {
                report(error);
                "400 Bad Request"
            }
        };
        // A client that has gone needs no reply.
        let _ = client.reply(status);
    };

    thread::scope(|scope| {
        for listener in listeners {
            scope.spawn(move || {
                for stream in listener.incoming().flatten() {
                    // Each client has a thread, so one that stalls holds up no other. If no thread
                    // can be started, the connection is closed.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || answer(stream));
                }
            });
        }
    });
}

/// A connection on which reading fails after a deadline.
struct Client {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Client {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // Once the deadline has passed, this time is zero, which `set_read_timeout` refuses.
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        self.stream
            .set_read_timeout(Some(time_left))
            .and_then(|()| self.stream.read(bytes))
            .map_err(|_| io::Error::other("the client has stalled or gone"))
    }
}

impl Client {
    /// Reads a whole request, and returns its body.
    fn read_body(&mut self) -> Result<Vec<u8>> {
        let mut received = Vec::new();
        loop {
            let mut piece = [0; 4096];
            let count = self.read(&mut piece)?;
            ensure!(count > 0 && received.len() < LARGEST_HEAD, "its head does not end");
            received.extend(&piece[..count]);

            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = Request::new(&mut headers);
            let status =
                request.parse(&received).map_err(|error| anyhow!("it is not HTTP: {error}"))?;
            if let Status::Complete(head_length) = status {
                ensure_allowed(&request)?;
                return self.read_rest_of_body(&received[head_length..], body_length(&request)?);
            }
        }
    }

    /// Returns a body of `length` bytes, whose `start` arrived together with the head.
    fn read_rest_of_body(&mut self, start: &[u8], length: usize) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        start.chain(self).take(length as u64).read_to_end(&mut body)?;
        ensure!(body.len() == length, "its body is cut off");
        Ok(body)
    }

    /// Sends a reply with no body. The reply never has a CORS header, which would let a web page
    /// send JSON here.
    fn reply(&mut self, status: &str) -> io::Result<()> {
        let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        self.stream.write_all(reply.as_bytes())?;
        self.stream.shutdown(Shutdown::Write)?;

        // Closing with input unread would reset the connection, and the reply could be lost.
        io::copy(self, &mut io::sink())?;
        Ok(())
    }
}

/// Refuses what a web page could have sent. Any page can send a request to `localhost`, but the
/// browser then adds an `Origin`, and does not let the page send JSON unless the server agrees.
fn ensure_allowed(request: &Request) -> Result<()> {
    let origins = header_values(request, "origin");
    ensure!(!origins.iter().any(|origin| origin.starts_with("http")), "it comes from a web page");

    let content_types = header_values(request, "content-type");
    let media_type = content_types.first().and_then(|value| value.split(';').next());
    ensure!(
        request.method == Some("POST") && media_type.map(str::trim) == Some("application/json"),
        "it is not a POST of application/json"
    );
    Ok(())
}

fn body_length(request: &Request) -> Result<usize> {
    header_values(request, "content-length")
        .first()
        .and_then(|value| value.parse().ok())
        .filter(|&length| length <= LARGEST_BODY)
        .context("its Content-Length is missing or over 64 MiB")
}

/// The value of each header called `name`, in lower case.
fn header_values(request: &Request, name: &str) -> Vec<String> {
    let headers = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    headers.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase()).collect()
}
