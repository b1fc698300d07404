//! One request for each connection, each on a thread of its own, so that an idle one can hold up no other.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::site::{HttpRequest, HttpResponse, Site};

/// Cookies that other programs set for localhost come along too.
const LONGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);
const GARBLED: &[u8] = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

pub fn serve(listener: &TcpListener, site: &Site) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A browser may hang up at any time, and tries again if no thread could be had.
            let _ = thread::Builder::new().spawn_scoped(scope, move || serve_connection(stream, site));
        }
    });
}

fn serve_connection(mut stream: TcpStream, site: &Site) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut head = vec![0; LONGEST_HEAD];
    let mut length = 0;
    loop {
        let arrived = stream.read(&mut head[length..])?;
        length += arrived;
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head[..length]) {
            Ok(httparse::Status::Complete(_)) => return respond(stream, &request, site),
            Ok(httparse::Status::Partial) if arrived > 0 => {}
            _ => return stream.write_all(GARBLED),
        }
    }
}

fn respond(mut stream: TcpStream, request: &httparse::Request, site: &Site) -> io::Result<()> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.and_then(|header| str::from_utf8(header.value).ok()).unwrap_or_default()
    };
    let method = request.method.unwrap_or_default();
    let HttpResponse { status, headers, body } = site.answer(HttpRequest {
        method,
        url: request.path.unwrap_or_default(),
        host: header("Host"),
        accepts_gzip: header("Accept-Encoding").contains("gzip"),
    });
    let headers = String::from_iter(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    let head =
        format!("HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n", body.len());
    stream.set_nodelay(true)?;
    stream.write_all(head.as_bytes())?;
    stream.write_all(if method == "HEAD" { &[] } else { body })
}
