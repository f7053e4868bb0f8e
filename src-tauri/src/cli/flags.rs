//! The flags that several commands have. Most stand for settings, which are laid over all others.

use super::deliver::DeliveryFlags;
use super::remotes::RemoteArguments;
use clap::Args;
use errand_protocol::{Consent, RunOptions, signed_in_as};
use serde::Serialize;
use std::path::PathBuf;

/// For every command that starts a run.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    config: Config,
    /// Allow, in advance, the steps that cannot be undone
    #[arg(short, long)]
    yes: bool,
    /// Do everything up to the first step that cannot be undone, then show what it would send
    #[arg(long, alias = "dry-run")]
    practice: bool,
    #[command(flatten)]
    account: Account,
    /// Pause before this step, until `errand resume` or the window lets the run go on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pause_before: Vec<u32>,
    /// Store nothing of what the pages show: no steps, pictures, result or script
    #[arg(long)]
    private: bool,
    /// Also write the run to this folder
    #[arg(short, long, value_name = "FOLDER")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    delivery: DeliveryFlags,
    #[command(flatten)]
    sites: Sites,
    #[command(flatten)]
    remote: RemoteArguments,
}

impl Common {
    pub fn options(&self) -> RunOptions {
        let is_attended = super::terminal::is_there();
        let consent = match (self.yes, is_attended) {
            (true, _) => Consent::Given,
            (false, true) => Consent::Ask,
            (false, false) => Consent::Unattended,
        };
        // With --yes, whoever is at the terminal can still answer a question.
        let mut config = Vec::from_iter(is_attended.then(|| "wait_for_answers=true".into()));
        config.extend(self.config.settings.clone());
        config.extend(self.sites.config());
        config.extend(self.private.then(|| "private=true".into()));
        config.extend(self.account.chosen().iter().flat_map(|names| signed_in_as(names)));
        config.extend(self.remote.config());
        config.extend(self.delivery.config());
        let (pause_before, practice) = (self.pause_before.clone(), self.practice);
        RunOptions { config, consent, pause_before, practice, ..RunOptions::default() }
    }
}

#[derive(Args)]
pub struct Config {
    /// A TOML file of settings, or one setting as key=value; later ones win
    #[arg(short = 'c', long = "config", id = "config", value_name = "CONFIG")]
    pub settings: Vec<String>,
}

#[derive(Args)]
pub struct SignIns {
    /// Begin signed in with this saved sign-in; give one for each site
    #[arg(long = "sign-in", id = "sign_ins", value_name = "NAME")]
    names: Vec<String>,
}

impl SignIns {
    pub fn config(&self) -> Option<String> {
        list_setting("sign_ins", &self.names)
    }
}

/// For a command that may play a skill, which can have sign-ins of its own.
#[derive(Args)]
pub struct Account {
    #[command(flatten)]
    sign_ins: SignIns,
    /// Begin signed out, even if the skill has a saved sign-in
    #[arg(long, conflicts_with = "sign_ins")]
    signed_out: bool,
}

impl Account {
    /// `None` leaves it to the skill.
    pub fn chosen(&self) -> Option<Vec<String>> {
        Some(self.sign_ins.names.clone()).filter(|names| self.signed_out || !names.is_empty())
    }
}

pub fn account(sign_ins: &[String]) -> String {
    if sign_ins.is_empty() { "signed out".into() } else { format!("signed in as {}", sign_ins.join(", ")) }
}

#[derive(Args)]
pub struct Model {
    /// The model to ask. Providers: openai, anthropic, openrouter, ollama, compatible, scripted [default: as in Settings]
    #[arg(long, value_name = "PROVIDER/NAME")]
    model: Option<String>,
    /// The model's address, such as http://localhost:1234/v1
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

impl Model {
    pub fn config(&self) -> impl Iterator<Item = String> {
        setting("model", &self.model).into_iter().chain(setting("base_url", &self.base_url))
    }
}

pub const WHERE: &str = "Where it runs and may go";

#[derive(Args)]
pub struct Sites {
    /// Keep the run to this site and what is under it; give it once for each site
    #[arg(long, value_name = "SITE", value_delimiter = ',', help_heading = WHERE)]
    only_site: Vec<String>,
    /// Keep the run from this site, as well as from those blocked in the settings
    #[arg(long, value_name = "SITE", value_delimiter = ',', help_heading = WHERE)]
    block_site: Vec<String>,
    /// Let the run reach this address on this computer or its private network
    #[arg(long, value_name = "SITE", value_delimiter = ',', help_heading = WHERE)]
    allow_local: Vec<String>,
}

impl Sites {
    pub fn config(&self) -> impl Iterator<Item = String> {
        let lists =
            [("only_sites", &self.only_site), ("blocked_sites", &self.block_site), ("local_sites", &self.allow_local)];
        lists.into_iter().filter_map(|(key, sites)| list_setting(key, sites))
    }
}

/// As `-c` takes it, if the flag was given.
pub fn setting(key: &str, value: &Option<impl Serialize>) -> Option<String> {
    value.as_ref().map(|value| format!("{key}={}", serde_json::json!(value)))
}

pub fn list_setting(key: &str, values: &[String]) -> Option<String> {
    setting(key, &Some(values).filter(|values| !values.is_empty()))
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as query=kettle")?;
    Ok((key.trim().into(), value.into()))
}
