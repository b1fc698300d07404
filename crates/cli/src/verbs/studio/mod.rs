//! `burysu studio`

mod http;
mod site;

use std::net::{Ipv4Addr, TcpListener};

use serde_json::json;

use crate::scene::SceneArgs;
use crate::{CliError, Output};
use site::Site;

/// Each URL path of the web app, with its bytes; empty if the app had not been built.
pub const APP: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/app.rs"));
/// A browser keeps its storage by port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 7994;

pub const MISSING: &str = concat!("this burysu was built without the web app: ", env!("BURYSU_STUDIO_LACK"));

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 7994, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn is_built_in() -> bool {
    !APP.is_empty()
}

pub async fn perform(args: Args, output: &mut Output) -> Result<(), CliError> {
    if !is_built_in() {
        return Err(CliError::StudioNotBuiltIn(MISSING));
    }
    let document = match args.scene.is_given() {
        true => Some(args.scene.load_for_editing(output).await?.document_file()?),
        false => None,
    };
    let site = Site::new(APP, document);
    let listener = listen(args.port, output)?;
    let address = listener
        .local_addr()
        .map_err(|cause| CliError::System { context: "the server did not start", cause })?;
    let url = format!("http://{address}/");
    output.answer(&json!({ "ok": true, "url": url }), &url);
    output.note("The studio is running; Ctrl+C stops it.");
    if !args.no_open && open::that_detached(&url).is_err() {
        output.warn(&["no browser could be started; open the address yourself".to_owned()]);
    }
    http::serve(&listener, &site);
    Ok(())
}

fn listen(port: Option<u16>, output: &Output) -> Result<TcpListener, CliError> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| {
            output.warn(&[format!("port {USUAL_PORT} is taken, so another is used")]);
            bind(0)
        }),
    };
    listener.map_err(|cause| CliError::PortUnavailable { port: port.unwrap_or(0), cause })
}
