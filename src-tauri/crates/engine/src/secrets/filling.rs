//! Puts secrets in place of their placeholders, for their own sites only. Where that is a page, the browser asks through
//! the [`Keyring`]. Where a call itself says where it goes, it is done here.

use super::codes::Seed;
use super::sites::{self, covers, origin_of};
use super::{Secrets, placeholder, redaction, stored};
use crate::lock;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use errand_browser::{Escape, Keyring, as_it_is, in_json};
use errand_protocol::browser::*;
use errand_protocol::{Code, Failure, SecretText, Thrown, advice};
use errand_store::{Mask, Secret};
use std::time::Duration;

impl Keyring for Secrets {
    fn holds_placeholder(&self, text: &str) -> bool {
        placeholder::is_in(text)
    }

    fn fill(&self, text: &str, origin: &str, escape: Escape) -> Result<String, Thrown> {
        let (mut filled, mut done) = (String::new(), 0);
        for found in placeholder::all_in(text) {
            let value = self.value_for(self.named(&found)?, origin)?;
            filled.extend([text.get(done..found.place.start).unwrap_or_default(), &escape(&value)]);
            done = found.place.end;
        }
        Ok(filled + text.get(done..).unwrap_or_default())
    }

    fn strike_out(&self, text: &str) -> String {
        let mut text = text.to_owned();
        self.hide_in([&mut text]);
        let places: Vec<_> = placeholder::all_in(&text).map(|found| found.place).collect();
        places.into_iter().rev().for_each(|place| text.replace_range(place, "hidden"));
        text
    }

    fn is_being_typed(&self, field: &str, text: &str) {
        self.change(|state| state.typing.insert(field.into(), text.into()));
    }
}

impl Secrets {
    /// Fails for a call that would take a secret anywhere but to its site.
    pub fn filled_in(&self, mut call: BrowserCall) -> Result<BrowserCall, Thrown> {
        self.watch_call(&call);
        if !has_placeholder(&call) {
            return Ok(call);
        }
        match &mut call {
            BrowserCall::Frame { op: FrameOp::Goto { url, referer: None, .. }, .. } => {
                self.fill_request(origin_of(url), Some(url), &mut [], &mut None)?;
            }
            BrowserCall::Fetch { request, .. } => {
                // Where a redirect leads is seen in an address or a body, but not in a header or for a short secret.
                let is_unseen =
                    |it: &Pair| !it.name.eq_ignore_ascii_case("authorization") && placeholder::is_in(&it.value);
                let is_short = |secret: &Secret| redaction::is_short(&secret.value.0);
                if request.headers.iter().any(is_unseen) || self.all_in(&*request).iter().any(is_short) {
                    request.max_redirects = 0;
                }
                let OwnRequest { url, headers, body, .. } = &mut **request;
                self.fill_request(origin_of(url), Some(url), headers, body)?;
            }
            BrowserCall::Route { route, op: RouteOp::Continue { url, headers, body, .. } } => {
                let origin = url.as_deref().map_or_else(|| self.origin_routed(*route), origin_of);
                self.fill_request(origin, url.as_mut(), headers.as_deref_mut().unwrap_or_default(), body)?;
            }
            BrowserCall::Context { op: ContextOp::SetCredentials { credentials }, .. } => {
                credentials.iter_mut().filter(has_placeholder).try_for_each(|it| self.fill_credentials(it))?;
            }
            BrowserCall::Element { op, .. } if is_input(op) && has_placeholder(op) => return Err(cannot_go_there()),
            BrowserCall::Input { op: InputOp::Type { .. } | InputOp::InsertText { .. }, .. } => {}
            BrowserCall::Page { op, .. } if !matches!(**op, PageOp::SetHeaders { .. }) => {}
            BrowserCall::Frame { op: FrameOp::Goto { .. }, .. }
            | BrowserCall::Input { .. }
            | BrowserCall::Page { .. }
            | BrowserCall::Context { .. }
            | BrowserCall::NewContext { .. } => return Err(cannot_go_there()),
            // The browser fills these in, or they keep the placeholder, as a page that the script writes does.
            _ => {}
        }
        Ok(call)
    }

    /// How long until the one-time codes in a call are new ones. Sites take each only once.
    pub fn wait_for_new_codes(&self, call: &BrowserCall) -> Option<Duration> {
        if !lock(&self.state).stored.iter().any(|secret| secret.about.is_seed) {
            return None;
        }
        let seeds = self.all_in(call).into_iter().filter(|secret| secret.about.is_seed);
        let is_used = |seed: &Seed| lock(&self.state).derived.iter().any(|it| it.value.0 == seed.code(now()));
        seeds.filter_map(|it| Seed::read(&it.value.0).ok()).filter(is_used).map(|seed| seed.time_left(now())).max()
    }

    fn fill_request(
        &self,
        origin: String,
        url: Option<&mut String>,
        headers: &mut [Pair],
        body: &mut Option<Content>,
    ) -> Result<(), Thrown> {
        lock(&self.state).watch.steers_requests = true;
        if let Some(url) = url {
            *url = self.fill(url, &origin, in_address)?;
        }
        if let Some(Content::Text(text)) = body {
            let kind = headers.iter().find(|it| it.name.eq_ignore_ascii_case("content-type")).map(|it| &it.value);
            let escape: Escape = match kind {
                Some(kind) if kind.contains("urlencoded") => in_address,
                Some(kind) if kind.contains("json") => in_json,
                _ if text.starts_with(['{', '[']) => in_json,
                None if text.contains('=') && !text.contains(char::is_whitespace) => in_address,
                _ => as_it_is,
            };
            *text = self.fill(text, &origin, escape)?;
        }
        headers.iter_mut().try_for_each(|it| self.fill(&it.value, &origin, as_it_is).map(|value| it.value = value))
    }

    /// Credentials that name no origin go to any site that asks, so these are given the secret's own.
    fn fill_credentials(&self, it: &mut SiteCredentials) -> Result<(), Thrown> {
        let own = self.all_in(&*it).into_iter().flat_map(|secret| secret.about.sites).next();
        let origin = it.origin.clone().or(own.map(|site| site.replace("*.", ""))).unwrap_or_default();
        (it.username, it.password) =
            (self.fill(&it.username, &origin, as_it_is)?, self.fill(&it.password, &origin, as_it_is)?);
        it.origin = Some(origin);
        self.derive(BASE64_STANDARD.encode(format!("{}:{}", it.username, it.password)), "_credentials");
        Ok(())
    }

    fn all_in(&self, part: &impl serde::Serialize) -> Vec<Secret> {
        let json = serde_json::to_string(part).unwrap_or_default();
        placeholder::all_in(&json).filter_map(|found| self.named(&found).ok()).collect()
    }

    /// The user may have added, changed or removed it since the run began.
    fn named(&self, found: &placeholder::Found<'_>) -> Result<Secret, Failure> {
        let name = &found.name;
        if !name.starts_with('_') {
            let stored = self.home.secrets()?;
            self.change(|state| state.restock(stored));
        }
        let state = lock(&self.state);
        let known = state.answers.iter().chain(&state.stored).find(|it| it.about.name == *name);
        known.filter(|_| found.tag == self.tag).cloned().ok_or_else(|| {
            refusal(if name.starts_with('_') || found.tag != self.tag {
                "This step uses a hidden value that Errand does not have. Store it in Settings, under Passwords and \
                 codes, and have the step use secret('its name')."
                    .into()
            } else {
                format!(
                    "There is no secret named “{name}”. Add it in Settings, under Passwords and codes{}.",
                    advice("", ", or with `errand secrets set`")
                )
            })
        })
    }

    fn value_for(&self, Secret { about, value }: Secret, origin: &str) -> Result<String, Failure> {
        let (name, is_answer) = (&about.name, about.name.starts_with('_'));
        if about.sites.is_empty() && sites::is_web(origin) {
            if !is_answer {
                stored::change(&self.home, name, |secret| secret.about.sites = vec![origin.into()])?;
            }
            let state = &mut *lock(&self.state);
            let own = state.answers.iter_mut().chain(&mut state.stored).filter(|it| it.about.name == *name);
            own.for_each(|it| it.about.sites = vec![origin.into()]);
        } else if !about.sites.iter().any(|site| covers(site, origin)) {
            let (own, other) =
                (about.sites.join(" and "), if sites::is_web(origin) { origin } else { "a page of no site" });
            return Err(refusal(match is_answer {
                true => format!(
                    "Your answer was for {own}, so it was not given to {other}. The step must ask for it there."
                ),
                false => format!(
                    "The secret “{name}” is only for {own}, so it was not given to {other}. If that site should have it, \
                     add it to the secret in Settings{}.",
                    advice("", ", or with `errand secrets allow`")
                ),
            }));
        }
        self.change(|state| state.used.insert(name.clone()));
        if !about.is_seed {
            return Ok(value.0);
        }
        let code = Seed::read(&value.0)?.code(now());
        self.derive(code.clone(), name);
        Ok(code)
    }

    fn derive(&self, value: String, name: &str) {
        let mask = Mask { value: SecretText(value), placeholder: placeholder::of(&self.tag, name) };
        self.change(|state| state.derived.extend((!state.derived.contains(&mask)).then_some(mask)));
    }
}

fn has_placeholder(part: &impl serde::Serialize) -> bool {
    serde_json::to_string(part).is_ok_and(|json| placeholder::is_in(&json))
}

fn is_input(op: &ElementOp) -> bool {
    matches!(op, ElementOp::Press { .. } | ElementOp::Dispatch { .. } | ElementOp::Drop { .. })
}

fn in_address(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

fn now() -> u64 {
    errand_store::now().try_into().unwrap_or_default()
}

fn refusal(message: String) -> Failure {
    Failure::new(Code::ActionFailed, message)
}

fn cannot_go_there() -> Thrown {
    let message = "A secret is not supported in this call, since Errand could not keep it to its site. Type it into a \
                   field, or put it in one request with page.request.";
    Failure::new(Code::NotSupported, message).into()
}
