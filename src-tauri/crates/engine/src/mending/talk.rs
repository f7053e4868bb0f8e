//! Asking the model during a repair: whether that is allowed, and one conversation within its limits.

use super::mender::Mender;
use super::tools::Turn;
use super::words;
use crate::agent::{Conversation, read_definitions, whole_outline};
use crate::models;
use crate::question::{Asked, Decision};
use crate::text::cut;
use crate::untrusted::untrusted;
use errand_browser::{Line, Session};
use errand_model::{Answer, Model, Part, ToolCall};
use errand_protocol::{About, Code, Consent, Entry, Failure, Purpose, RepairRule, Tone};

const PROMPT: &str = include_str!("../../../../../assets/prompts/repair.md");
const TOOLS: &str = include_str!("../../../../../assets/prompts/repair-tools.json");
/// In one conversation. Retries count too.
const MOST_REQUESTS: u32 = 8;
const CHARACTERS_PER_TOKEN: usize = 4;

pub struct Talk<'a> {
    mender: &'a Mender,
    model: Model,
    conversation: Conversation,
    /// The run's count of requests at which it ends.
    most: u32,
    /// Those that came with the call that is being carried out.
    surplus: Vec<ToolCall>,
}

impl Mender {
    pub(super) fn has_model(&self) -> bool {
        let is_set_up = self.settings.repair != RepairRule::Never && self.settings.model.is_some();
        is_set_up && self.consent.is_some() && !self.is_called && !self.state().is_model_refused
    }

    /// A yes holds for the whole of that step.
    pub(super) async fn is_allowed(&self, step: Option<u32>, problem: &str) -> Result<bool, Failure> {
        if self.settings.repair == RepairRule::Always || step.is_some() && self.state().allowed == step {
            return Ok(true);
        }
        let about = About::Repair { step: step.unwrap_or(1), problem: problem.into() };
        let consent = self.consent.unwrap_or(Consent::Unattended);
        let decision = Asked::new("Let the model repair this step", None, about).put(&self.run, consent).await?;
        if decision == Decision::NoOneThere {
            self.run.note(Tone::Plain, words::model_not_allowed())?;
        }
        let (mut state, is_allowed) = (self.state(), decision == Decision::Yes);
        (state.is_model_refused, state.allowed) = (!is_allowed, step.filter(|_| is_allowed));
        Ok(is_allowed)
    }

    /// For a conversation that ended with `why`. The step then fails with its own error.
    pub(super) fn give_up(&self, step: Option<u32>, why: Failure) -> Result<(), Failure> {
        if why.code == Code::Storage {
            return Err(why);
        }
        self.state().given_up = step;
        self.run.note(Tone::Warning, format!("The model did not repair this step. {why}"))
    }

    /// The page's lines, and what the model reads of them.
    pub(super) async fn observe(
        &self,
        session: &Session,
        wanted: Option<&str>,
    ) -> Result<(Vec<Line>, String), Failure> {
        let unseen = |why: String| Failure::new(Code::ActionFailed, format!("The page could not be read. {why}"));
        let seen = Box::pin(session.observe()).await.map_err(|thrown| unseen(thrown.message))?;
        let address = seen.tabs.iter().find(|tab| tab.current).map(|tab| tab.url.clone()).unwrap_or_default();
        let (lines, wanted) = (seen.outline.map_err(unseen)?, wanted.unwrap_or_default().to_lowercase());
        let has_it =
            |line: &&Line| format!("{} {} {}", line.role, line.name, line.text).to_lowercase().contains(&wanted);
        let text = self.run.secrets.hidden(format!("{address}\n{}", whole_outline(lines.iter().filter(has_it))))?;
        let most = self.settings.outline_tokens as usize * CHARACTERS_PER_TOKEN;
        Ok((lines, untrusted(&cut(&text, most))))
    }

    pub(super) fn begin_talk(&self, offered: &[&str], brief: &str, page: &str) -> Result<Talk<'_>, Failure> {
        let model = models::connect(self.run.services.home(), &self.settings)?;
        let mut tools = read_definitions(TOOLS)?;
        tools.retain(|tool| offered.contains(&&*tool.name));
        let mut conversation = Conversation::new(Purpose::Act, PROMPT, tools);
        let script = cut(&self.script_now(), 16_000);
        let brief = self.run.secrets.hidden(format!("<script>\n{script}\n</script>\n\n{brief}"))?;
        conversation.user(vec![Part::Text(format!("{brief}\n\n{page}"))]);
        let most = self.state().usage.model_calls + MOST_REQUESTS;
        Ok(Talk { mender: self, model, conversation, most, surplus: Vec::new() })
    }
}

impl Talk<'_> {
    pub async fn next_call(&mut self) -> Result<ToolCall, Failure> {
        loop {
            let mut calls = self.ask().await?.calls.into_iter();
            if let Some(call) = calls.next() {
                self.surplus = calls.collect();
                return Ok(call);
            }
            self.conversation.user(vec![Part::Text("Only tool calls have an effect.".into())]);
        }
    }

    pub fn answer(&mut self, call: &ToolCall, turn: Turn) {
        match turn {
            Turn::Told(text) => self.conversation.tool(call, vec![Part::Text(text)], false),
            Turn::Refused(text) => self.conversation.tool(call, vec![Part::Text(text)], true),
            Turn::Ready | Turn::Rewritten => {}
        }
        for call in std::mem::take(&mut self.surplus) {
            self.conversation.tool(&call, vec![Part::Text("Not run. Call one tool at a time.".into())], true);
        }
    }

    /// The run's deadlines stand still meanwhile.
    async fn ask(&mut self) -> Result<Answer, Failure> {
        let (mender, run, settings) = (self.mender, &self.mender.run, &self.mender.settings);
        for attempt in 0.. {
            run.steering.going().await;
            let usage = mender.state().usage;
            if usage.model_calls >= self.most.min(settings.max_steps) || usage.cost >= settings.max_cost {
                break;
            }
            mender.state().usage.model_calls += 1;
            self.conversation.record_request(run)?;
            let _still = run.steering.await_answer();
            let asked = self.model.ask(&self.conversation.prompt(&run.id.0), &mut |_| {}).await;
            match asked {
                Ok(answer) => {
                    mender.state().usage.cost += answer.usage.cost;
                    run.record(Entry::ModelAnswered { usage: answer.usage }, None)?;
                    self.conversation.model(&answer);
                    return Ok(answer);
                }
                Err(error) => tokio::time::sleep(error.retry_after(attempt).ok_or_else(|| error.failure())?).await,
            }
        }
        Err(Failure::new(Code::OverBudget, "It reached the limit of what a repair may ask or cost."))
    }
}
