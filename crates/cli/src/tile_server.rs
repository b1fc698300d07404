//! Fetches tiles of heights for `--place`, and keeps them in the user's cache folder.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use burysu_engine::TileServer;
use burysu_formats::{TileAddress, WebTiles};
use ureq::Agent;
use ureq::http::Uri;

const URL_VARIABLE: &str = "BURYSU_TILES_URL";
const CACHE_VARIABLE: &str = "BURYSU_CACHE";
const CONNECTIONS: usize = 4;
const LARGEST_TILE: u64 = 4 << 20;
/// Before the second and the third try, unless the server asks for longer.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_millis(1500)];
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Of one server. They have about 100 kB each.
const MOST_CACHED: usize = 4000;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Land by its place")]
pub struct PlaceArgs {
    /// Fetch the land around a place from open terrain tiles, such as 46.56,7.96,12km
    #[arg(long, value_name = "LAT,LON,WIDTH", allow_hyphen_values = true, conflicts_with = "inputs")]
    pub place: Option<String>,
    /// Another server of Terrarium tiles, with {z}/{x}/{y} in its address [default: BURYSU_TILES_URL, or the Terrain Tiles on AWS]
    #[arg(long, value_name = "TEMPLATE")]
    tiles_url: Option<String>,
    /// Seconds to wait for each tile [default: 15]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u32).range(1..=600))]
    tiles_timeout: Option<u32>,
    /// Let a script or an MCP client fetch tiles too, with 'import place='
    #[arg(long)]
    pub allow_tiles: bool,
}

impl PlaceArgs {
    /// Nothing is sent until it is asked for tiles.
    pub fn server(&self) -> TileServer {
        let named =
            self.tiles_url.clone().or_else(|| env::var(URL_VARIABLE).ok().filter(|url| !url.is_empty()));
        let template = named.unwrap_or_else(|| WebTiles::URL.into());
        let seconds = self.tiles_timeout.unwrap_or(15);
        TileServer {
            template: template.clone(),
            fetch: Box::new(move |addresses| Client::new(&template, seconds)?.tiles(addresses)),
        }
    }
}

struct Client<'a> {
    template: &'a str,
    /// Messages give no more of the address, which may hold a key.
    host: String,
    seconds: u32,
    agent: Agent,
    cache: Option<PathBuf>,
}

struct Failure {
    cause: String,
    /// The least pause before another try, if one is worth making.
    retry_after: Option<Duration>,
}

impl<'a> Client<'a> {
    fn new(template: &'a str, seconds: u32) -> Result<Self, String> {
        let uri = TileAddress { zoom: 0, column: 0, row: 0 }.url(template).parse::<Uri>().ok();
        let host = uri
            .filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")))
            .filter(|_| ["{z}", "{x}", "{y}"].iter().all(|key| template.contains(key)))
            .and_then(|uri| Some(uri.host()?.to_owned()))
            .ok_or("the tiles' address must begin with http:// or https://, and hold {z}, {x} and {y}")?;
        let is_local = matches!(host.as_str(), "localhost" | "127.0.0.1" | "[::1]");
        let agent = Agent::config_builder()
            .timeout_global(Some(Duration::from_secs(seconds.into())))
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("burysu/", env!("CARGO_PKG_VERSION")))
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local))
            .build()
            .into();
        let cache = cache_folder()
            .map(|all| all.join("tiles").join(&burysu_scene::sha256(template.as_bytes())[..16]));
        Ok(Self { template, host, seconds, agent, cache })
    }

    fn tiles(&self, addresses: &[TileAddress]) -> Result<Vec<Vec<u8>>, String> {
        let tiles = Vec::from_iter(
            addresses.iter().map(|&address| self.cached(address).map_or_else(OnceLock::new, OnceLock::from)),
        );
        let missing = Vec::from_iter(addresses.iter().zip(&tiles).filter(|(_, tile)| tile.get().is_none()));
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let fetch_next = || {
            let (&address, tile) =
                *missing.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| failure.get().is_none())?;
            let fetched =
                self.fetch(address).map_err(|cause| format!("tile {address} from {}: {cause}", self.host));
            fetched.map(|bytes| _ = tile.set(bytes)).map_err(|cause| failure.set(cause)).ok()
        };
        // A server that is down hears of one tile only.
        if fetch_next().is_some() {
            thread::scope(|scope| {
                for _ in 0..CONNECTIONS {
                    scope.spawn(|| while fetch_next().is_some() {});
                }
            });
            _ = self.cache.as_deref().map(prune);
        }
        failure
            .into_inner()
            .map_or_else(|| Ok(tiles.into_iter().filter_map(OnceLock::into_inner).collect()), Err)
    }

    fn fetch(&self, address: TileAddress) -> Result<Vec<u8>, String> {
        let mut pauses = PAUSES.iter();
        let bytes = loop {
            match (self.request(address), pauses.next()) {
                (Ok(bytes), _) => break bytes,
                (Err(Failure { retry_after: Some(asked), .. }), Some(&pause)) if asked <= LONGEST_PAUSE => {
                    thread::sleep(asked.max(pause));
                }
                (Err(Failure { cause, .. }), _) => return Err(cause),
            }
        };
        address.check(&bytes).map_err(|error| error.to_string())?;
        // A cache that cannot be written only costs time.
        _ = self.cache.as_deref().map(|folder| store(folder, address, &bytes));
        Ok(bytes)
    }

    fn request(&self, address: TileAddress) -> Result<Vec<u8>, Failure> {
        let explain = |error| {
            let (cause, may_pass) = match error {
                ureq::Error::Timeout(_) => (
                    format!(
                        "the server did not answer within {} s; --tiles-timeout gives it longer",
                        self.seconds
                    ),
                    false,
                ),
                ureq::Error::BodyExceedsLimit(_) => {
                    ("the server sent over 4 MiB, which is no tile".into(), false)
                }
                ureq::Error::Io(error) => {
                    (format!("the server could not be reached ({})", error.kind()), true)
                }
                ureq::Error::Protocol(_) => ("the server's answer is not HTTP".into(), false),
                _ => ("the server could not be reached".into(), true),
            };
            Failure { cause, retry_after: may_pass.then_some(Duration::ZERO) }
        };
        let mut response = self.agent.get(address.url(self.template)).call().map_err(explain)?;
        let status = response.status();
        if status.is_success() {
            return response.body_mut().with_config().limit(LARGEST_TILE).read_to_vec().map_err(explain);
        }
        let asked = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let wait = asked.map(|seconds| format!(", and asks for a wait of {seconds} s")).unwrap_or_default();
        let may_pass = status.is_server_error() || status.as_u16() == 429;
        Err(Failure {
            cause: format!("the server answered {status}{wait}"),
            retry_after: may_pass.then(|| Duration::from_secs(asked.unwrap_or(0))),
        })
    }

    fn cached(&self, address: TileAddress) -> Option<Vec<u8>> {
        let bytes = fs::read(self.cache.as_ref()?.join(file_name(address))).ok()?;
        address.check(&bytes).is_ok().then_some(bytes)
    }
}

fn cache_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let usual =
        || variable("XDG_CACHE_HOME").or(variable("LOCALAPPDATA")).or(Some(variable("HOME")?.join(in_home)));
    variable(CACHE_VARIABLE).or_else(|| Some(usual()?.join("burysu")))
}

fn file_name(TileAddress { zoom, column, row }: TileAddress) -> String {
    format!("{zoom}-{column}-{row}.png")
}

/// A file that is cut short fails its check, and is fetched again.
fn store(folder: &Path, address: TileAddress, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(file_name(address)), bytes)
}

/// Removes the oldest tiles.
fn prune(folder: &Path) -> std::io::Result<()> {
    let dated = fs::read_dir(folder)?
        .flatten()
        .filter_map(|tile| Some((tile.metadata().ok()?.modified().ok()?, tile.path())));
    let mut tiles = Vec::from_iter(dated);
    tiles.sort();
    tiles.iter().rev().skip(MOST_CACHED).try_for_each(|(_, path)| fs::remove_file(path))
}
