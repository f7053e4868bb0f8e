//! The interceptor never sees a WebSocket, and none can be held for a question. But Chromium can be told to treat
//! some addresses as offline, which fails a socket before it connects.

use crate::SocketRule;
use crate::cdp::{Channel, runtime};
use crate::session::state::{Attached, State};
use chromiumoxide_types::{Command, Method, MethodId};
use serde::Serialize;
use serde_json::{Value, json};

const SHUT_SOCKETS: &str = include_str!(concat!(env!("OUT_DIR"), "/shut-sockets.js"));

/// The typed command has one `offline` for all of its rules.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Conditions {
    matched_network_conditions: Vec<Value>,
}

impl Method for Conditions {
    fn identifier(&self) -> MethodId {
        "Network.emulateNetworkConditionsByRule".into()
    }
}

impl Command for Conditions {
    type Response = Value;
}

impl State {
    pub fn set_socket_rules(&mut self, rules: Vec<SocketRule>) {
        if self.fenced.socket_rules != rules {
            self.fenced.socket_rules = rules;
            self.attached.values().for_each(|target| self.send_socket_rules(target));
        }
    }

    /// For a new target, and for one whose conditions `setOffline` has replaced.
    pub fn guard_sockets(&self, target: &Attached) {
        if !self.fenced.socket_rules.is_empty() {
            self.send_socket_rules(target);
        }
    }

    /// It keeps the rules that it started with.
    pub fn guard_shared_worker(&self, channel: &Channel, url: &str) {
        if !self.fenced.socket_rules.is_empty() {
            let (rules, url) = (json!(self.fenced.socket_rules), json!(url));
            channel.tell(runtime::EvaluateParams::new(format!("({SHUT_SOCKETS})({rules},{url})")));
        }
    }

    fn send_socket_rules(&self, target: &Attached) {
        if self.contexts.get(&target.context).is_some_and(|context| !context.offline) {
            target.channel.tell(self.conditions());
        }
    }

    fn conditions(&self) -> Conditions {
        let conditions = self.fenced.socket_rules.iter().map(|SocketRule { pattern, allows }| {
            json!({
                "urlPattern": format!("ws{{s}}?://{pattern}"), "offline": !allows,
                "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
            })
        });
        Conditions { matched_network_conditions: conditions.collect() }
    }
}
