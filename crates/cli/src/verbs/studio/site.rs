//! What the studio's server answers. It serves from memory and never touches the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::OnceLock;

use flate2::Compression;
use flate2::write::GzEncoder;

const SCENE_TAG: &str = r#"<meta name="burysu-scene" content="scene.burysu">"#;

pub struct Site {
    files: BTreeMap<&'static str, File>,
}

struct File {
    bytes: Cow<'static, [u8]>,
    gzipped: OnceLock<Option<Vec<u8>>>,
}

#[derive(Clone, Copy)]
pub struct HttpRequest<'a> {
    pub method: &'a str,
    pub url: &'a str,
    pub host: &'a str,
    pub accepts_gzip: bool,
}

pub struct HttpResponse<'a> {
    pub status: u16,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: &'a [u8],
}

impl Site {
    /// With a `document`, the page is told to open it.
    pub fn new(app: &[(&'static str, &'static [u8])], document: Option<Vec<u8>>) -> Self {
        let mut files = BTreeMap::from_iter(app.iter().map(|&(path, bytes)| (path, Cow::Borrowed(bytes))));
        if let (Some(document), Some(page)) = (document, files.get_mut("/index.html")) {
            *page = String::from_utf8_lossy(page)
                .replacen("</head>", &format!("{SCENE_TAG}</head>"), 1)
                .into_bytes()
                .into();
            files.insert("/scene.burysu", document.into());
        }
        Self {
            files: files
                .into_iter()
                .map(|(path, bytes)| (path, File { bytes, gzipped: OnceLock::new() }))
                .collect(),
        }
    }

    pub fn answer(&self, request: HttpRequest) -> HttpResponse<'_> {
        let path = match request.url.split('?').next() {
            Some("/") | None => "/index.html",
            Some(path) => path,
        };
        match self.files.get(path) {
            _ if !is_loopback(request.host) => {
                refusal(403, "The studio answers only at 127.0.0.1 and localhost.\n")
            }
            _ if !matches!(request.method, "GET" | "HEAD") => {
                refusal(405, "The studio's server only gives files.\n")
            }
            None => refusal(404, "No such file.\n"),
            Some(file) => {
                let mut headers = headers(media_type(path));
                let gzipped = request.accepts_gzip.then(|| file.gzipped()).flatten();
                headers.extend(gzipped.map(|_| ("Content-Encoding", "gzip")));
                HttpResponse { status: 200, headers, body: gzipped.unwrap_or(&file.bytes) }
            }
        }
    }
}

impl File {
    /// `None` where it would not be smaller, or would take longer than it saves.
    fn gzipped(&self) -> Option<&[u8]> {
        const LARGEST: usize = 16 << 20;
        let gzip = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            let packed = encoder.write_all(&self.bytes).and_then(|()| encoder.finish());
            packed.ok().filter(|packed| packed.len() < self.bytes.len())
        };
        self.gzipped.get_or_init(|| (self.bytes.len() <= LARGEST).then(gzip).flatten()).as_deref()
    }
}

/// Another site can point its own name at 127.0.0.1, and would then be allowed to read the user's scene.
/// The port is not checked, so that it can be forwarded.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name))
}

fn refusal(status: u16, text: &'static str) -> HttpResponse<'static> {
    HttpResponse { status, headers: headers(media_type(".txt")), body: text.as_bytes() }
}

fn headers(media_type: &'static str) -> Vec<(&'static str, &'static str)> {
    vec![
        ("Content-Type", media_type),
        ("Allow", "GET, HEAD"),
        ("Cache-Control", "no-cache"),
        // The rest of the policy is in the page, where this one directive would be ignored.
        ("Content-Security-Policy", "frame-ancestors 'self'"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ]
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "txt" | "muse" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    const APP: &[(&str, &[u8])] = &[("/index.html", b"<head></head>"), ("/assets/a.wasm", &[7; 1000])];
    const HOME: HttpRequest =
        HttpRequest { method: "GET", url: "/?compat=1", host: "127.0.0.1:80", accepts_gzip: false };

    #[test]
    fn the_page_names_a_scene_only_when_there_is_one() {
        let scene = HttpRequest { url: "/scene.burysu", ..HOME };
        let bare = Site::new(APP, None);
        let loaded = Site::new(APP, Some("{}".into()));
        assert_eq!((bare.answer(HOME).body, bare.answer(scene).status), (APP[0].1, 404));
        assert_eq!(loaded.answer(HOME).body, format!("<head>{SCENE_TAG}</head>").as_bytes());
        assert_eq!(loaded.answer(scene).body, b"{}");
    }

    #[test]
    fn other_hosts_methods_and_paths_are_refused() {
        let site = Site::new(APP, None);
        for host in ["", "example.test", "localhost.example.test:80", "127.0.0.1:80@example.test"] {
            assert_eq!(site.answer(HttpRequest { host, ..HOME }).status, 403, "{host}");
        }
        for host in ["localhost", "LOCALHOST:9", "[::1]:9"] {
            assert_eq!(site.answer(HttpRequest { host, ..HOME }).status, 200, "{host}");
        }
        assert_eq!(site.answer(HttpRequest { method: "PUT", ..HOME }).status, 405);
        assert_eq!(site.answer(HttpRequest { url: "/../Cargo.toml", ..HOME }).status, 404);
    }

    #[test]
    fn wasm_has_its_type_and_is_gzipped_on_request() {
        let site = Site::new(APP, None);
        let answer = site.answer(HttpRequest { url: "/assets/a.wasm", accepts_gzip: true, ..HOME });
        assert!(answer.headers.contains(&("Content-Type", "application/wasm")));
        assert!(answer.headers.contains(&("Content-Encoding", "gzip")));
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(answer.body).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, APP[1].1);
    }
}
