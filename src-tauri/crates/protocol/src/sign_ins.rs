//! Saved sign-ins, and the sites that are opened in a window of their own.

use crate::Millis;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each is answered by the [`SignInsView`] as it stands afterwards.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SignInRequest {
    List,
    /// Whatever asks for it by its old name still finds it.
    Rename {
        name: String,
        new_name: String,
    },
    Remove {
        name: String,
    },
    /// Runs on this site have a hidden browser again.
    ForgetWindow {
        site: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SignInsView {
    /// In order of name.
    pub sign_ins: Vec<SignInView>,
    /// Those for whose bot check the user chose a visible browser.
    pub windowed_sites: Vec<String>,
}

/// It holds no cookie.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SignInView {
    pub name: String,
    pub former_names: Vec<String>,
    pub site: String,
    /// When the user last signed in by hand.
    pub made: Millis,
    pub used: Option<Millis>,
    /// The site asked a run to sign in again, and no one has.
    pub expired: bool,
    /// Why it cannot be used.
    pub problem: Option<String>,
}

/// The settings for a run that starts with just these sign-ins, whatever its skill has.
pub fn signed_in_as(names: &[String]) -> Vec<String> {
    let chosen = format!("sign_ins={}", serde_json::json!(names));
    [chosen].into_iter().chain(names.is_empty().then(|| "signed_out=true".into())).collect()
}
