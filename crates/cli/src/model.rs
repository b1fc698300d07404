//! The optional language model: its flags, and the way to it.

use std::time::Duration;

use burysu_engine::PostError;
use ureq::http::Uri;

const KEY_VARIABLE: &str = "BURYSU_MODEL_KEY";
const LARGEST_RESPONSE: u64 = 1 << 20;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Language model for --prompt (any key is read from BURYSU_MODEL_KEY)")]
pub struct ModelArgs {
    /// An OpenAI-compatible server, such as http://localhost:11434; it gets the sentence and a two-line summary
    #[arg(long, value_name = "URL", value_parser = endpoint)]
    model_url: Option<Uri>,
    /// The model's name on that server [default: default]
    #[arg(long, value_name = "NAME", requires = "model_url")]
    model: Option<String>,
    /// Seconds to wait for it before reading the sentence offline [default: 30]
    #[arg(long, value_name = "S", requires = "model_url", value_parser = clap::value_parser!(u32).range(1..=3600))]
    model_timeout: Option<u32>,
}

/// Takes a bare server, one that ends in `/v1`, or the whole address.
fn endpoint(text: &str) -> Result<Uri, &'static str> {
    let base = text.trim_end_matches('/').trim_end_matches("/chat/completions");
    let version = if base.matches('/').count() > 2 { "" } else { "/v1" };
    let uri = format!("{base}{version}/chat/completions").parse::<Uri>().ok();
    uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")))
        .ok_or("begin it with http:// or https://")
}

impl ModelArgs {
    /// `None` unless a model was asked for.
    pub fn name(&self) -> Option<&str> {
        self.model_url.as_ref().map(|_| self.model.as_deref().unwrap_or("default"))
    }

    /// Its errors hold nothing that was sent or received.
    pub fn post(&self, body: &str) -> Result<String, PostError> {
        let uri = self.model_url.clone().unwrap_or_default();
        let seconds = self.model_timeout.unwrap_or(30);
        let is_local = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let settings = ureq::post(uri)
            .config()
            .timeout_global(Some(Duration::from_secs(seconds.into())))
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !is_local));
        let mut request = settings.build().content_type("application/json");
        if let Some(key) = std::env::var(KEY_VARIABLE).ok().filter(|key| !key.is_empty()) {
            request = request.header("Authorization", format!("Bearer {}", key.trim()));
        }
        let text = request.send(body).and_then(|mut response| {
            response.body_mut().with_config().limit(LARGEST_RESPONSE).read_to_string()
        });
        text.map_err(|error| {
            PostError::Failed(match error {
                ureq::Error::StatusCode(code @ (401 | 403)) => {
                    format!("its server answered {code}; check {KEY_VARIABLE}")
                }
                ureq::Error::StatusCode(code) => return PostError::Status(code),
                ureq::Error::Timeout(_) => {
                    format!("it did not answer within {seconds} s; --model-timeout gives it longer")
                }
                ureq::Error::BodyExceedsLimit(_) => "its answer is over 1 MiB".to_owned(),
                ureq::Error::Io(error) => format!("its server could not be reached ({})", error.kind()),
                _ => "its server could not be reached".to_owned(),
            })
        })
    }
}
