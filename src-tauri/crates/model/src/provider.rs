use errand_protocol::{Code, Failure, advice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Provider {
    OpenAi,
    Anthropic,
    OpenRouter,
    Ollama,
    /// Any server that speaks Chat Completions.
    Compatible,
    /// No model at all: replies are read from a file.
    Scripted,
}

impl Provider {
    pub const ALL: [Self; 6] =
        [Self::OpenAi, Self::Anthropic, Self::OpenRouter, Self::Ollama, Self::Compatible, Self::Scripted];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|provider| provider.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
            Self::OpenRouter => "openrouter",
            Self::Ollama => "ollama",
            Self::Compatible => "compatible",
            Self::Scripted => "scripted",
        }
    }

    /// The environment variable that usually holds the key.
    pub fn key_variable(self) -> Option<&'static str> {
        match self {
            Self::OpenAi => Some("OPENAI_API_KEY"),
            Self::Anthropic => Some("ANTHROPIC_API_KEY"),
            Self::OpenRouter => Some("OPENROUTER_API_KEY"),
            Self::Compatible => Some("ERRAND_API_KEY"),
            Self::Ollama | Self::Scripted => None,
        }
    }

    /// Whether connecting fails without a key. A compatible server may or may not want one.
    pub fn needs_key(self) -> bool {
        matches!(self, Self::OpenAi | Self::Anthropic | Self::OpenRouter)
    }

    pub(crate) fn default_base_url(self) -> Option<&'static str> {
        match self {
            Self::OpenAi => Some("https://api.openai.com/v1"),
            Self::Anthropic => Some("https://api.anthropic.com"),
            Self::OpenRouter => Some("https://openrouter.ai/api/v1"),
            Self::Ollama => Some("http://localhost:11434"),
            Self::Compatible | Self::Scripted => None,
        }
    }

    /// Where the user puts a key, to end a sentence with.
    pub fn key_place(self) -> String {
        match self.key_variable() {
            Some(variable) => {
                let both = format!("in Settings, or in the environment variable {variable}");
                // The variable wins, so whoever has set it must hear of it in the window too.
                advice(if std::env::var_os(variable).is_some() { &both } else { "in Settings" }, &both)
            }
            None => "in Settings".into(),
        }
    }
}

/// Splits `PROVIDER/NAME` at the first slash, since a name may hold more of them.
pub fn parse_name(model: &str) -> Result<(Provider, String), Failure> {
    let model = model.trim();
    let (prefix, name) = model.split_once('/').unwrap_or((model, ""));
    match Provider::named(prefix) {
        Some(provider) if !name.trim().is_empty() => Ok((provider, name.trim().to_owned())),
        _ => {
            let providers = Provider::ALL.map(Provider::name).join(", ");
            let message = format!(
                "\"{model}\" does not name a provider and a model. Write it as PROVIDER/NAME, where the provider is \
                 one of: {providers}."
            );
            Err(Failure::new(Code::BadSettings, message))
        }
    }
}
