//! From the user's settings and keys to a model, or to a provider's list of them.

use errand_model::{Claims, Connection, Model, Provider, parse_name};
use errand_protocol::{Code, Failure, KeyPlace, ListedModel, ProviderChoice, Settings, advice};
use errand_store::Home;
use std::time::Duration;
use tokio::runtime::{Handle, RuntimeFlavor};

/// Someone is looking at a button that they have just pressed.
const LONGEST_LISTING: Duration = Duration::from_secs(20);

pub fn connect(home: &Home, settings: &Settings) -> Result<Model, Failure> {
    let (provider, name) = chosen(settings)?;
    Model::connect(Connection {
        provider,
        name,
        key: key(home, provider, settings.base_url.as_deref())?.inspect(|key| crate::secrets::remember_key(key)),
        base_url: settings.base_url.clone(),
        timeout: Duration::from_secs(settings.model_timeout_seconds.into()),
        stated: Claims { context_tokens: settings.context_tokens, tools: settings.tools, vision: settings.vision },
    })
}

pub async fn list(home: &Home, choice: ProviderChoice) -> Result<Vec<ListedModel>, Failure> {
    let provider = Provider::named(&choice.provider).ok_or_else(|| {
        Failure::new(Code::BadSettings, format!("“{}” is not a provider. Choose one from the list.", choice.provider))
    })?;
    let key = match choice.key {
        Some(typed) => Some(typed),
        None => key(home, provider, choice.base_url.as_deref())?,
    };
    let (name, stated) = (String::new(), Claims::default());
    let connection = Connection { provider, name, key, base_url: choice.base_url, timeout: LONGEST_LISTING, stated };
    errand_model::list_models(&connection).await
}

/// Where someone with no key gets one, or gets the provider's program.
pub fn starting_page(provider: &str) -> Result<&'static str, Failure> {
    match Provider::named(provider) {
        Some(Provider::OpenAi) => Ok("https://platform.openai.com/api-keys"),
        Some(Provider::Anthropic) => Ok("https://platform.claude.com/settings/keys"),
        Some(Provider::OpenRouter) => Ok("https://openrouter.ai/settings/keys"),
        Some(Provider::Ollama) => Ok("https://ollama.com/download"),
        Some(Provider::Compatible | Provider::Scripted) | None => {
            Err(Failure::new(Code::NotFound, format!("Errand knows no page for “{provider}”. Ask whoever runs it.")))
        }
    }
}

/// Whether connecting would read the keychain, which may ask the user to unlock it.
pub fn needs_keychain(home: &Home, settings: &Settings) -> Result<bool, Failure> {
    let (provider, _) = chosen(settings)?;
    Ok(environment_key(provider).is_none()
        && home.key_place(provider.name(), settings.base_url.as_deref())? == Some(KeyPlace::Keychain))
}

pub fn environment_key(provider: Provider) -> Option<String> {
    std::env::var(provider.key_variable()?).ok().filter(|key| !key.trim().is_empty())
}

/// The keychain may wait for the user's password, and meanwhile other runs must go on.
pub fn patiently<T>(wait: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(wait),
        _ => wait(),
    }
}

fn chosen(settings: &Settings) -> Result<(Provider, String), Failure> {
    parse_name(settings.model.as_deref().ok_or_else(|| {
        let advice = advice(
            "Choose one in Settings.",
            "Choose one in Settings, or on the command line add --model PROVIDER/NAME.",
        );
        Failure::new(Code::NoModel, format!("A task needs a model, and none is set. {advice}"))
    })?)
}

/// The environment's key wins over the stored one.
fn key(home: &Home, provider: Provider, base_url: Option<&str>) -> Result<Option<String>, Failure> {
    if let Some(key) = environment_key(provider) {
        return Ok(Some(key));
    }
    patiently(|| home.key(provider.name(), base_url)).map_err(|failure| match failure.code {
        Code::NoModel => {
            let message = format!(
                "{} Unlock the keychain if it is locked, or else enter the key {}.",
                failure.message,
                provider.key_place()
            );
            Failure { message, ..failure }
        }
        _ => failure,
    })
}
