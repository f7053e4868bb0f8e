//! Which model to ask and where, and the checks on that which need no network.

use crate::{Claims, Provider};
use errand_protocol::{Code, Failure, advice};
use std::{fmt, time::Duration};
use url::Url;

#[derive(Clone)]
pub struct Connection {
    pub provider: Provider,
    pub name: String,
    /// In place of the provider's usual address.
    pub base_url: Option<String>,
    pub key: Option<String>,
    /// The longest silence, before the answer or within it.
    pub timeout: Duration,
    /// What the user says of the model. It outranks what the provider says.
    pub stated: Claims,
}

const EXAMPLE: &str = "http://localhost:1234/v1";

impl Connection {
    pub(crate) fn checked_base_url(&self) -> Result<Url, Failure> {
        let Some(text) = filled(&self.base_url).or(self.provider.default_base_url()) else {
            let message = format!(
                "A compatible model needs the address of its server. Enter it in Settings{}, for example {EXAMPLE}.",
                advice("", ", or pass --base-url")
            );
            return Err(Failure::new(Code::BadSettings, message));
        };
        // The address is not quoted: until it parses, nobody can tell which part of it is a password.
        Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            let message = format!(
                "The model's base URL is not a web address. Correct it in Settings{}: it starts with http:// or \
                 https://, for example {EXAMPLE}.",
                advice("", " or --base-url")
            );
            Failure::new(Code::BadSettings, message)
        })
    }

    pub(crate) fn checked_key(&self) -> Result<Option<&str>, Failure> {
        let (provider, place) = (self.provider.name(), self.provider.key_place());
        match filled(&self.key) {
            None if self.provider.needs_key() => {
                Err(Failure::new(Code::NoModel, format!("There is no key for {provider}. Enter one {place}.")))
            }
            Some(key) if !key.chars().all(|c| c.is_ascii_graphic() || c == ' ') => {
                let message = format!(
                    "The key for {provider} holds a line break or another character that no key has. Copy it afresh \
                     and enter it {place}."
                );
                Err(Failure::new(Code::BadSettings, message))
            }
            key => Ok(key),
        }
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// All of an address that is safe to show: credentials turn up in the user name, the path and the query.
pub(crate) fn shown(url: &Url) -> String {
    url.origin().ascii_serialization()
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection")
            .field("provider", &self.provider)
            .field("name", &self.name)
            .field("server", &self.checked_base_url().ok().as_ref().map(shown))
            .field("has_key", &filled(&self.key).is_some())
            .field("timeout", &self.timeout)
            .field("stated", &self.stated)
            .finish()
    }
}
