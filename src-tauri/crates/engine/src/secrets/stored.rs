//! Adding, listing and removing the user's secrets.

use super::codes::{self, Seed};
use super::sites;
use errand_protocol::{Code, Failure, SecretText, SecretView, SecretsRequest, advice};
use errand_store::{Home, Secret};

const LONGEST_NAME: usize = 64;
const LONGEST_VALUE: usize = 16 << 10;

pub fn answer(home: &Home, request: SecretsRequest) -> Result<Vec<SecretView>, Failure> {
    match request {
        SecretsRequest::List => {}
        SecretsRequest::Set { name, sites, value, is_seed } => {
            let (name, sites) = (read_name(&name)?, read_sites(&sites)?);
            let Some(value) = value else {
                return change(home, &name, |secret| secret.about.sites = sites);
            };
            let is_seed = is_seed || codes::is_link(&value.0);
            check_value(&name, &value.0, is_seed)?;
            home.change_secrets(|all| {
                all.retain(|secret| secret.about.name != name);
                all.push(Secret { about: SecretView { name, sites, is_seed, saved: errand_store::now() }, value });
                Ok(())
            })?;
        }
        SecretsRequest::AddSites { name, sites } => {
            let mut sites = read_sites(&sites)?;
            return change(home, &name, |secret| {
                sites.retain(|site| !secret.about.sites.contains(site));
                secret.about.sites.extend(sites);
            });
        }
        SecretsRequest::Remove { name } => {
            home.change_secrets(|all| place_of(all, &name).map(|at| drop(all.remove(at))))?
        }
    }
    Ok(home.secrets()?.into_iter().map(|secret| secret.about).collect())
}

pub fn change(home: &Home, name: &str, change: impl FnOnce(&mut Secret)) -> Result<Vec<SecretView>, Failure> {
    home.change_secrets(|all| place_of(all, name).map(|at| all.get_mut(at).map(change)))?;
    answer(home, SecretsRequest::List)
}

/// Stores a password that Errand came across, under a name made from its site, and gives that name. It replaces no
/// secret but `earlier`, which was a first try at the same password.
pub fn adopt(home: &Home, value: &str, sites: Vec<String>, earlier: Option<&str>) -> Result<Adopted, Failure> {
    home.change_secrets(|all| {
        let serves = |it: &Secret| sites.iter().all(|site| it.about.sites.iter().any(|own| sites::covers(own, site)));
        if let Some(known) = all.iter().find(|it| it.value.0 == value && serves(it)) {
            return Ok(Adopted { name: known.about.name.clone(), is_new: false });
        }
        all.retain(|it| Some(it.about.name.as_str()) != earlier);
        let host = sites.first().map_or("my", |site| sites::host_of(site)).split(':').next().unwrap_or_default();
        let stem: String = host.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-").chars().take(48).collect();
        let mut names = (1..).map(|n| if n == 1 { format!("{stem}-password") } else { format!("{stem}-password-{n}") });
        let name = names.find(|name| all.iter().all(|it| it.about.name != *name)).unwrap_or_default();
        let about = SecretView { name: name.clone(), sites, is_seed: false, saved: errand_store::now() };
        all.push(Secret { about, value: SecretText(value.into()) });
        Ok(Adopted { name, is_new: true })
    })
}

pub struct Adopted {
    pub name: String,
    pub is_new: bool,
}

impl Adopted {
    /// For the user, who did not ask for it.
    pub fn notice(&self) -> Option<String> {
        let Self { name, is_new } = self;
        is_new
            .then(|| format!("The password is saved as the secret “{name}”. You can change or remove it in Settings."))
    }
}

fn place_of(all: &[Secret], name: &str) -> Result<usize, Failure> {
    all.iter().position(|secret| secret.about.name == name.trim()).ok_or_else(|| {
        let hint = advice("It may have been removed.", "`errand secrets list` shows those there are.");
        Failure::new(Code::NotFound, format!("There is no secret “{name}”. {hint}"))
    })
}

fn read_name(typed: &str) -> Result<String, Failure> {
    let name = typed.trim();
    let is_sound = name.starts_with(char::is_alphanumeric) && !name.contains(char::is_control);
    (is_sound && name.chars().count() <= LONGEST_NAME).then(|| name.into()).ok_or_else(|| {
        let rule = format!("starts with a letter or a digit, and has at most {LONGEST_NAME} characters");
        wrong("name", format!("A secret needs a name that {rule}, such as shop-password."))
    })
}

fn read_sites(typed: &[String]) -> Result<Vec<String>, Failure> {
    let mut all = Vec::new();
    for site in typed.iter().flat_map(|text| text.split([',', ' ', '\n'])).filter(|site| !site.is_empty()) {
        let site = sites::read(site).map_err(|failure| failure.with_detail("sites"))?;
        all.extend((!all.contains(&site)).then_some(site));
    }
    if all.is_empty() {
        return Err(wrong("sites", "A secret needs the site that it is for, such as https://shop.example.".into()));
    }
    Ok(all)
}

fn check_value(name: &str, value: &str, is_seed: bool) -> Result<(), Failure> {
    if value.trim().is_empty() {
        Err(wrong("value", "The secret is empty, so nothing was saved. Type or paste it.".into()))
    } else if value.len() > LONGEST_VALUE {
        Err(wrong("value", "The secret is over 16 KB, so nothing was saved. Give only the password or key.".into()))
    } else if !super::redaction::is_short(value) && name.contains(value) {
        Err(wrong("name", "The name holds the secret, and names are not hidden. Choose another name.".into()))
    } else if is_seed {
        Seed::read(value).map(drop).map_err(|failure| failure.with_detail("value"))
    } else {
        Ok(())
    }
}

/// The detail is the field's name, by which a form finds it.
fn wrong(field: &str, message: String) -> Failure {
    Failure::new(Code::BadRequest, message).with_detail(field)
}
