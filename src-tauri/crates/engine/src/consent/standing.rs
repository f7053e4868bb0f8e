//! "Always for this step": a consent that stands for one site, for as long as the step's code reads the same.

use crate::scripts;
use crate::services::Services;
use errand_protocol::{Code, ConsentRequest, Failure, Payload, RunId, Seq, Signal, SkillStep, StandingConsent, advice};
use errand_script::source::step_code;
use errand_store::{Home, read_script};
use std::path::Path;

/// Of the code of a step and of those around it.
pub fn digest<'a>(codes: impl IntoIterator<Item = &'a String>) -> String {
    let hash = |code: &String| format!("{:.32}", blake3::hash(code.as_bytes()).to_hex().as_str());
    codes.into_iter().map(hash).collect::<Vec<_>>().join("+")
}

/// The real path of the script that a run plays, and its name.
pub fn skill_of(services: &Services, run: &RunId) -> Option<(String, String)> {
    let path = errand_system::real_path(scripts::of_run(services, run.clone()).ok()?.path).ok()?;
    Some((scripts::path_text(&path), services.store.summary(run).ok()?.title))
}

/// The consents for this step, one for each site.
pub fn of_step(home: &Home, step: &SkillStep) -> Vec<StandingConsent> {
    let mut own = home.consents();
    own.retain(|it| it.step.script == step.script && stands(home, it) && it.step.digest == step.digest);
    own
}

/// Withdraws one whose step has changed or gone.
fn stands(home: &Home, consent: &StandingConsent) -> bool {
    let stands = is_in_file(&consent.step);
    if !stands && let Err(failure) = home.withdraw_consent(consent) {
        tracing::warn!("a lapsed consent was not removed: {failure}");
    }
    stands
}

fn is_in_file(step: &SkillStep) -> bool {
    let source = read_script(Path::new(&step.script)).unwrap_or_default();
    let present: Vec<_> = step_code(&source).iter().map(|step| digest([&step.code])).collect();
    step.digest.split('+').all(|part| present.iter().any(|it| it == part))
}

pub fn answer(services: &Services, request: ConsentRequest) -> Result<Vec<StandingConsent>, Failure> {
    let home = services.home();
    match request {
        ConsentRequest::List => {}
        ConsentRequest::Always { run, question } => always(services, &run, question)?,
        ConsentRequest::Withdraw { id } => {
            let hint = advice("It may have been withdrawn already.", "`errand consents` lists those that there are.");
            let message = format!("There is no standing consent “{id}”. {hint}");
            let found = home.consents().into_iter().find(|consent| consent.id == id);
            home.withdraw_consent(&found.ok_or_else(|| Failure::new(Code::NotFound, message))?)?;
        }
    }
    Ok(home.consents().into_iter().filter(|consent| stands(home, consent)).collect())
}

fn always(services: &Services, run: &RunId, question: Seq) -> Result<(), Failure> {
    let refused = |message: &str| Failure::new(Code::BadRequest, message);
    if !services.store.summary(run)?.status.is_live() {
        return Err(refused("That run has ended. Play it again, and answer when it asks."));
    }
    let offered = match services.store.payload(run, question)? {
        Some(Payload::Question { site, repeated: false, about, .. }) => {
            about.act().and_then(|act| act.step.clone()).map(|step| (step, site))
        }
        _ => None,
    };
    let (step, site) = offered.ok_or_else(|| refused("This can only be allowed once. Answer yes or no."))?;
    if !is_in_file(&step) {
        return Err(refused("This step has been changed since the run began, so it can only be allowed once."));
    }
    services.home().give_consent(step, site)?;
    let yes = Signal::Answer { question, granted: true };
    match services.live_run(run) {
        Some(live) => live.signal(yes),
        None => services.store.send_signal(run, &yes)?,
    }
    Ok(())
}
