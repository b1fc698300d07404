//! The studio's server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Stdio};

use crate::{Folder, burysu};

struct Server {
    process: Child,
    address: SocketAddr,
}

impl Server {
    /// `None` if the binary has no web app, which it must then say.
    fn start(folder: &Folder) -> Option<Self> {
        let mut command = burysu();
        command.current_dir(&folder.0).args(["studio", "small.burysu", "--port", "0", "--no-open"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let Some(url) = BufReader::new(process.stdout.take().unwrap()).lines().next() else {
            let refusal = String::from_utf8(process.wait_with_output().unwrap().stderr).unwrap();
            assert!(refusal.contains("without the web app") && std::env::var("CI").is_err(), "{refusal}");
            eprintln!("skipped: {refusal}");
            return None;
        };
        let address = url.unwrap().trim_start_matches("http://").trim_end_matches('/').parse().unwrap();
        Some(Self { process, address })
    }

    fn send(&self, request: &[u8]) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.address).unwrap(), Vec::new());
        stream.write_all(request).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }

    fn ask(&self, line: &str, host: &str) -> String {
        self.send(format!("{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn the_server_gives_only_its_own_files_and_only_on_loopback() {
    let folder = Folder::new();
    let Some(server) = Server::start(&folder) else { return };
    // It prints the address that its socket reports.
    assert!(server.address.ip().is_loopback());
    let own = server.address.to_string();
    assert!(server.ask("GET /scene.burysu", &own).contains(r#""burysu""#));
    for page in ["/", "/diag.html"] {
        let answer = server.ask(&format!("GET {page}"), &own);
        assert!(
            answer.contains("frame-ancestors 'self'") && answer.contains("default-src 'none'"),
            "{answer}"
        );
    }

    let beside = folder.0.path().join("small.burysu");
    for path in ["/small.burysu", "/assets/../small.burysu", "/%2e%2e/small.burysu", beside.to_str().unwrap()]
    {
        assert!(server.ask(&format!("GET {path}"), &own).starts_with("HTTP/1.1 404"), "{path}");
    }
    for host in ["example.test", "127.0.0.1.example.test", ""] {
        assert!(server.ask("GET /scene.burysu", host).starts_with("HTTP/1.1 403"), "{host}");
    }
    assert!(server.ask("DELETE /scene.burysu", &own).starts_with("HTTP/1.1 405"));
}

#[test]
fn silent_and_garbled_connections_do_not_stop_the_server() {
    let folder = Folder::new();
    let Some(server) = Server::start(&folder) else { return };
    assert!(server.send(b"nonsense\r\n\r\n").starts_with("HTTP/1.1 400"));
    let _silent = [(); 40].map(|()| TcpStream::connect(server.address).unwrap());
    assert!(server.ask("GET /", "localhost").starts_with("HTTP/1.1 200"));
}
