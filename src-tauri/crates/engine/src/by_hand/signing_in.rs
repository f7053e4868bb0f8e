//! The user signs in, and all that the browser then holds is saved.

use super::ByHand;
use crate::bridge::Halt;
use crate::run::{Ending, Run};
use crate::sign_ins::site_of;
use errand_browser::{Session, holds_anything, host_of, host_of_cookie};
use errand_protocol::{Check, Code, Failure, RunKind, UserDeed};
use errand_store::SavedSignIn;
use std::collections::BTreeSet;

pub(super) const UNSAVED: &str = "Signing in was stopped, so nothing was saved.";

impl ByHand {
    pub(super) async fn sign_in(&mut self, session: &Session, id: String) -> Result<Ending, Halt> {
        let (site, mut was_warned) = (site_of(&self.address), false);
        let storage = loop {
            self.turn(session, &format!("Sign in to {site}, until you see your account.")).await?;
            let taken = self.bridge.during(session.take_signed_in(&|_| true)).await?;
            let lost =
                || Failure::new(Code::BrowserCrashed, "The browser closed before the sign-in was saved. Try again.");
            let mut storage = taken.ok_or_else(lost)?;
            storage.origins.retain(holds_anything);
            if storage.cookies.is_empty() && storage.origins.is_empty() {
                self.not_yet(&format!("{site} has given the browser nothing to keep, so you are not signed in yet."))
                    .await?;
            } else if asks_password(session).await && !std::mem::replace(&mut was_warned, true) {
                self.not_yet("The page still asks for a password. Finish signing in, or save again if you have.")
                    .await?;
            } else {
                break storage;
            }
        };

        let cookies = storage.cookies.iter().map(|cookie| host_of_cookie(cookie).to_owned());
        let hosts: BTreeSet<_> = cookies.chain(storage.origins.iter().map(|it| host_of(&it.origin))).collect();
        let answer = format!("Your sign-in for {site} is saved as “{}”. Choose it for a task or a skill.", self.name);
        let mut saved = SavedSignIn::default();
        (saved.id, saved.name, saved.address) = (id, self.name.clone(), self.address.clone());
        (saved.site, saved.hosts) = (site, hosts.into_iter().collect());
        self.run.services.home().save_sign_in(saved, &storage)?;
        Ok(Ending { check: Check::None, answer: Some(answer), result: Default::default(), error: None })
    }
}

/// Whoever saves a sign-in has not asked to have their password kept, and no script is left that would need it.
pub fn leave_password_unsaved(run: &Run, deed: &mut UserDeed) {
    let UserDeed::FillSecret { typed, .. } = deed else { return };
    let is_sign_in = run.services.store.summary(&run.id).is_ok_and(|it| it.kind == RunKind::SignIn);
    if let Some((site, text)) = typed.take_if(|(_, text)| is_sign_in && !text.0.is_empty()) {
        run.secrets.keep(text.0, vec![site]);
    }
}

async fn asks_password(session: &Session) -> bool {
    let Some(glance) = session.current_tab().and_then(|tab| session.glance(tab)) else { return false };
    session.look_for_wall(&glance).await.is_some_and(|it| it.shown.asks_password && !it.shown.offers_sign_out)
}
