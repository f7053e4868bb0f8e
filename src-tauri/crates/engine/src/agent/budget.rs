//! Limits on steps, money and time. They are held against the run's timeline, so what is shown is what counts.

use super::Task;
use crate::run::Run;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_protocol::{Code, Entry, Failure, InquiryKind, Limits, Settings, Tone, UserReply, advice};

pub struct Budget<'a> {
    run: &'a Run,
    settings: &'a Settings,
    is_attended: bool,
    progress: Progress,
    limits: Limits,
}

/// A limit that is reached.
struct Reached {
    limit: String,
    /// What a grant adds, and the limits after it.
    more: String,
    raised: Limits,
    /// Where it is raised.
    setting: String,
}

impl<'a> Budget<'a> {
    pub fn new(run: &'a Run, task: &'a Task) -> Result<Self, Failure> {
        let settings = &task.settings;
        let limits = Limits { steps: settings.max_steps, cost: settings.max_cost, minutes: settings.max_minutes };
        run.record(Entry::Limited { limits }, None)?;
        let progress = Progress::new(&run.services.store, &run.id, Detail::Steps);
        Ok(Self { run, settings, is_attended: crate::person::is_there(task.consent, settings), progress, limits })
    }

    pub fn is_spent(&mut self) -> Result<bool, Failure> {
        Ok(self.reached()?.is_some())
    }

    /// At a limit, the user is asked for as much again.
    pub async fn allow_request(&mut self) -> Result<(), Failure> {
        while let Some(Reached { limit, more, raised, setting }) = self.reached()? {
            let question = format!("This task has reached its limit of {limit}. Allow another {more}?");
            if !self.is_attended || self.run.inquire(InquiryKind::Budget, &question).await? != UserReply::Done {
                let message = format!(
                    "The task was not finished within its limit of {limit}. Raise {setting}, or split the task into \
                     smaller ones."
                );
                return Err(Failure::new(Code::OverBudget, message));
            }
            self.limits = raised;
            self.run.record(Entry::Limited { limits: raised }, None)?;
            self.run.note(Tone::Plain, format!("You allowed another {more}."))?;
        }
        Ok(())
    }

    fn reached(&mut self) -> Result<Option<Reached>, Failure> {
        let head = &self.progress.catch_up()?.head;
        let (limits, settings, usage) = (self.limits, self.settings, head.usage);
        let minutes = head.worked.at(errand_store::now()) as f64 / 60_000.0;
        Ok(Some(if usage.model_calls >= limits.steps {
            Reached {
                limit: format!("{} to the model", counted(limits.steps.into(), "request")),
                more: counted(settings.max_steps.into(), "request"),
                raised: Limits { steps: limits.steps.saturating_add(settings.max_steps), ..limits },
                setting: setting("Step limit", "--max-steps"),
            }
        } else if usage.cost >= limits.cost {
            Reached {
                limit: dollars(limits.cost),
                more: dollars(settings.max_cost),
                raised: Limits { cost: usage.cost + settings.max_cost, ..limits },
                setting: setting("Cost limit", "-c max_cost=DOLLARS"),
            }
        } else if minutes >= limits.minutes {
            Reached {
                limit: counted(limits.minutes, "minute"),
                more: counted(settings.max_minutes, "minute"),
                raised: Limits { minutes: minutes + settings.max_minutes, ..limits },
                setting: setting("Time limit", "-c max_minutes=MINUTES"),
            }
        } else {
            return Ok(None);
        }))
    }
}

fn setting(label: &str, flag: &str) -> String {
    advice(&format!("“{label}” in Settings, under Tasks"), &format!("the limit in Settings or with {flag}"))
}

fn counted(amount: f64, unit: &str) -> String {
    let amount = (amount * 100.0).round() / 100.0;
    format!("{amount} {unit}{}", if amount == 1.0 { "" } else { "s" })
}

fn dollars(amount: f64) -> String {
    if amount < 0.01 { format!("${amount:.4}") } else { format!("${amount:.2}") }
}
