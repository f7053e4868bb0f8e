//! Where a run's browser is. Whoever runs a remote one can see all that happens in it, so a run says where it went, and
//! a private run or a saved sign-in goes only to one that the user trusts with them.

use super::{Candidate, resolve};
use crate::run::Run;
use errand_browser::{Endpoint, Leased, RemoteLease};
use errand_protocol::{Code, Failure, RemoteChoice, Settings, Tone, advice};
use errand_store::Home;
use std::sync::atomic::Ordering;

/// Whether runs go to remote browsers unless they are told otherwise.
pub fn are_usual(home: &Home, settings: &Settings) -> bool {
    candidates(home, settings).is_ok_and(|all| !all.is_empty())
}

/// Keeps a run on this computer if `texts` mention the practice site, unless it was sent elsewhere by name.
pub fn heed_practice_site(run: &Run, texts: &[&str]) {
    let Some(url) = run.services.served_practice_url() else { return };
    let site = url.trim_start_matches("http://").trim_end_matches('/');
    run.stays_here.fetch_or(texts.iter().any(|text| text.contains(site)), Ordering::Relaxed);
}

fn candidates(home: &Home, settings: &Settings) -> Result<Vec<Candidate>, Failure> {
    let Some(chosen) = &settings.cdp else {
        return home.remotes()?.iter().filter(|saved| saved.in_use).map(Candidate::of).collect();
    };
    match chosen.entries()[..] {
        [only] if only.eq_ignore_ascii_case(RemoteChoice::LOCAL) => Ok(Vec::new()),
        ref entries => entries.iter().map(|entry| resolve(home, entry)).collect(),
    }
}

/// The browsers that the run may go to. With none, it stays on this computer. Its sign-ins must have been chosen.
pub fn place(run: &Run, settings: &Settings) -> Result<Vec<Endpoint>, Failure> {
    let mut all = candidates(run.services.home(), settings)?;
    if all.is_empty() {
        return Ok(Vec::new());
    }
    run.secrets.hide_keys(all.iter().flat_map(|candidate| candidate.endpoint.tokens()));
    let stay = |why: &str| run.note(Tone::Plain, format!("This run uses the browser on this computer, since {why}."));
    if settings.visible {
        return stay("a remote one cannot have a window here").map(|()| Vec::new());
    }
    if run.stays_here.load(Ordering::Relaxed) && settings.cdp.is_none() {
        return stay("the practice site is here").map(|()| Vec::new());
    }
    let at_stake = match run.sign_ins.chosen().first() {
        Some(saved) => Some(format!("it uses your sign-in “{}”", saved.name)),
        None => (settings.private || run.is_private()).then(|| "it is private".to_owned()),
    };
    if let Some(at_stake) = at_stake.filter(|_| !settings.trust_cdp) {
        all.retain(|candidate| candidate.trusted);
        if all.is_empty() && settings.cdp.is_some() {
            let message = format!(
                "This run was not started, since {at_stake}, and whoever runs a remote browser can see all that \
                 happens in it. If you trust them with that, {}.",
                advice(
                    "say so for that browser in Settings, under “Private runs and saved sign-ins”",
                    "add --trust-cdp. Otherwise use --cdp local"
                )
            );
            return Err(Failure::new(Code::BadSettings, message));
        } else if all.is_empty() {
            stay(&format!("{at_stake}, and Settings trusts no remote browser with that"))?;
        }
    }
    Ok(all.into_iter().map(|candidate| candidate.endpoint).collect())
}

pub async fn lease(run: &Run, lease: RemoteLease) -> Result<Leased, Failure> {
    let (leased, arrival) = run.services.pool.lease_remote(lease).await?;
    let passed_over = arrival.passed_over.iter().map(|failure| (Tone::Warning, failure.message.clone()));
    let exposed = if arrival.endpoint.is_exposed() { " The connection to it is not encrypted." } else { "" };
    let said = format!(
        "This run uses the remote browser {}. Whoever runs it can see the pages and all that is typed.{exposed}",
        arrival.endpoint
    );
    match passed_over.chain([(Tone::Plain, said)]).try_for_each(|(tone, text)| run.note(tone, text)) {
        Ok(()) => Ok(leased),
        Err(failure) => {
            leased.session.close().await;
            Err(failure)
        }
    }
}
