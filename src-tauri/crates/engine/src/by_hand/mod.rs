//! Runs with no script and no model. They begin taken over, and handing back finishes them.

mod collecting;
mod recording;
mod signing_in;

pub use collecting::statement;
pub use signing_in::leave_password_unsaved;

use crate::bridge::{Bridge, Halt, Role};
use crate::run::{Ending, Run};
use crate::services::Services;
use crate::sign_ins::{self, site_of};
use crate::takeover;
use errand_browser::Session;
use errand_protocol::{
    ByHandRequest, ByHandResponse, Code, Consent, Failure, Gesture, InquiryKind, Origin, RunKind, RunOptions, Settings,
    UserReply,
};
use futures_util::future::{BoxFuture, OptionFuture};
use std::sync::Arc;

struct ByHand {
    run: Arc<Run>,
    settings: Settings,
    bridge: Bridge,
    address: String,
    name: String,
}

enum Purpose {
    SignIn { id: String },
    Record,
}

/// `start` carries a run out in the background.
pub async fn answer(
    services: &Arc<Services>,
    request: ByHandRequest,
    start: impl FnOnce(Arc<Run>, BoxFuture<'static, ()>),
) -> Result<ByHandResponse, Failure> {
    let (home, run) = (services.home(), || Run::new(services));
    let named = |name: &str, or: String| if name.trim().is_empty() { or } else { name.trim().to_owned() };
    let (run, purpose, name, address, options) = match request {
        ByHandRequest::Look { run, pointer, sought } => {
            return Ok(ByHandResponse::Sighted(takeover::browser_of(services, &run)?.sight(pointer, sought).await));
        }
        ByHandRequest::Collect { run, name, code, gathering } => {
            return collecting::add(services, &run, &name, code, gathering).map(|()| ByHandResponse::Done);
        }
        ByHandRequest::Remove { run, place } => {
            let run = takeover::live_here(services, &run)?;
            return takeover::remove_action(&run, place).await.map(|()| ByHandResponse::Done);
        }
        ByHandRequest::SignIn { name, address, options } => {
            let address = web_address(&address)?;
            let (name, run) = (home.free_sign_in_name(&named(&name, site_of(&address)), None)?, run());
            let purpose = Purpose::SignIn { id: run.id.0.clone() };
            (run, purpose, name, address, options)
        }
        ByHandRequest::Renew { name, options } => {
            let saved = home.sign_in(&name)?;
            if saved.problem.is_some() {
                home.sign_in_storage(&saved)?;
            }
            (run(), Purpose::SignIn { id: saved.id }, saved.name, saved.address, options)
        }
        ByHandRequest::Record { name, address, options } => {
            let address = web_address(&address)?;
            (run(), Purpose::Record, named(&name, format!("A chore on {}", site_of(&address))), address, options)
        }
    };
    let by_hand = ByHand::begin(Arc::clone(&run), &purpose, name, address, &options)?;
    let started = ByHandResponse::Started(run.id.clone());
    start(run, Box::pin(by_hand.carry_out(purpose)));
    Ok(started)
}

fn web_address(typed: &str) -> Result<String, Failure> {
    let message = match typed.trim() {
        "" => "The address is empty. Give the site's, such as https://shop.example.".into(),
        typed => format!("“{typed}” is not a web address. Give one such as https://shop.example."),
    };
    let address = crate::params::web_address(typed).ok_or_else(|| Failure::new(Code::BadRequest, message))?;
    if url::Url::parse(&address).is_ok_and(|url| url.password().is_some()) {
        return Err(Failure::new(Code::BadRequest, "The address holds a password, which would be kept. Leave it out."));
    }
    Ok(address)
}

impl ByHand {
    fn begin(
        run: Arc<Run>,
        purpose: &Purpose,
        name: String,
        address: String,
        options: &RunOptions,
    ) -> Result<Self, Failure> {
        let mut settings = run.services.home().settings(&options.config)?;
        let (kind, title) = match purpose {
            Purpose::Record => (RunKind::Recording, name.clone()),
            Purpose::SignIn { .. } => {
                settings.sign_ins.clear();
                (RunKind::SignIn, format!("Sign in: {name}"))
            }
        };
        let settings = sign_ins::prepare(&run, &settings, None, &[&address])?;
        let mut bridge = Bridge::new(&run, &settings, Role::Play(Consent::Ask))?;
        // The user is waiting, and the runs ahead may be waiting for this very sign-in.
        bridge.turn = Default::default();
        run.steer_by(options);
        if kind == RunKind::Recording {
            run.takeover.keep_all();
        }
        run.begin(Origin { start_url: Some(address.clone()), ..Origin::new(kind, title) })?;
        Ok(Self { run, settings, bridge, address, name })
    }

    async fn carry_out(mut self, purpose: Purpose) {
        let run = Arc::clone(&self.run);
        let loss = Some(if matches!(purpose, Purpose::Record) { recording::DISCARDED } else { signing_in::UNSAVED });
        let ending = match (run.until_stopped_saying(loss, self.open()).await, purpose) {
            (Err(halt), _) => Err(halt),
            (Ok(session), Purpose::SignIn { id }) => run.until_stopped_saying(loss, self.sign_in(&session, id)).await,
            (Ok(session), Purpose::Record) => Box::pin(self.record(&session)).await,
        };
        self.bridge.close().await;
        run.end(ending.unwrap_or_else(|halt| Ending::failed(halt.failure())));
    }

    async fn open(&mut self) -> Result<Session, Halt> {
        let session = self.bridge.open().await?;
        self.bridge.during(takeover::take_over(&self.run)).await??;
        session.drive(vec![Gesture::Open { address: self.address.clone() }]).await?;
        Ok(session)
    }

    /// Leaves the browser to the user until they hand it back. In a terminal, they say so in answer to `request`.
    async fn turn(&mut self, session: &Session, request: &str) -> Result<(), Halt> {
        let (run, is_asked) = (&self.run, self.settings.wait_for_answers);
        let driving = async {
            let asking = OptionFuture::from(is_asked.then(|| run.inquire(InquiryKind::HandOver, request)));
            let reply = tokio::select! {
                Some(reply) = asking => reply?,
                () = run.takeover.over() => UserReply::Done,
            };
            if reply != UserReply::Done {
                return Err(Failure::new(Code::Declined, "You did not finish, so nothing was saved."));
            }
            takeover::hand_back(run, false).await?;
            session.finish_sending().await;
            Ok(())
        };
        self.bridge.during(driving).await??;
        self.bridge.picture_ending(true).await;
        Ok(())
    }

    /// Says why the work is not finished, and gives the browser back to the user.
    async fn not_yet(&mut self, why: &str) -> Result<(), Halt> {
        self.run.note(errand_protocol::Tone::Warning, why)?;
        Ok(self.bridge.during(takeover::take_over(&self.run)).await??)
    }
}
