//! The user shows a chore. What they did becomes a script, which is then rehearsed like any task's.

use super::ByHand;
use crate::bridge::{Halt, Role};
use crate::play::Play;
use crate::rows::Batch;
use crate::run::Ending;
use crate::scripts::{self, Script};
use crate::services::Services;
use crate::takeover::Episode;
use errand_browser::Session;
use errand_protocol::{Check, Code, Entry, Failure, Gathering, NewStep, Payload, RunId, Tone, UserDeed, Verify};
use errand_script::source::edit::repeats;
use errand_script::source::quote;
use serde_json::{Map, Value};
use std::sync::Arc;

const COLLECTOR: &str = include_str!("../../../../../assets/recording/collector.js");
pub(super) const DISCARDED: &str =
    "The recording was discarded, so there is nothing to play. What you did on the site is not undone.";

impl ByHand {
    pub(super) async fn record(&mut self, session: &Session) -> Result<Ending, Halt> {
        let run = Arc::clone(&self.run);
        let steps = run.until_stopped_saying(Some(DISCARDED), self.watch(session)).await?;
        let mut source = script(&self.name, &crate::sign_ins::site_of(&self.address), &steps);
        run.secrets.hide_in([&mut source]);
        let path = scripts::keep(&run, &self.name, &source)?;
        // The window says it beside the ending, for as long as it is true.
        if self.settings.wait_for_answers {
            for repeat in repeats(&source) {
                run.note(Tone::Warning, repeat.warning)?;
            }
        }

        let seen = values_seen(&run.services, &run.id)?;
        let result = if seen.is_empty() { Value::Null } else { seen.into() };
        let answer = Some(format!("The recording is a script of {} steps, which needs no model.", steps.len()));
        if self.settings.verify == Verify::Off {
            return Ok(Ending { check: Check::None, answer, result, error: None });
        }
        let script = Script { path, source, run: Some(run.id.clone()), ..Script::default() };
        let (check, note) = self.rehearse(&script, &result).await?;
        run.screen.show(session);
        run.record(Entry::Checked { check }, Payload::Text { text: note })?;
        if check == Check::Failed {
            let message = "The script is made, but it does not play yet. Play it again to mend the step that fails.";
            return Ok(Ending { check, ..Ending::failed(Failure::new(Code::CheckFailed, message)) });
        }
        Ok(Ending { check, answer, result, error: None })
    }

    async fn watch(&mut self, session: &Session) -> Result<Vec<NewStep>, Halt> {
        let mut steps = Vec::new();
        loop {
            self.turn(session, "Do the chore. Errand writes down each step.").await?;
            steps.extend(self.run.takeover.take_news().into_iter().flat_map(|handed| handed.steps));
            // The first only opens the address.
            if steps.len() > 1 {
                return Ok(steps);
            }
            self.not_yet("Nothing is recorded yet. Do the chore or point at something to collect, or else stop.")
                .await?;
        }
    }

    /// The child run heeds Stop itself. It is awaited to its end, so that its record is closed.
    async fn rehearse(&mut self, script: &Script, seen: &Value) -> Result<(Check, String), Halt> {
        let (run, child) = (&self.run, self.run.child());
        child.secrets.stand_in_for(&run.secrets);
        let play = Play::begin(child.clone(), script, &Default::default(), &self.settings, Role::Rehearsal).await?;
        run.record(Entry::RehearsalBegan { run: child.id.clone() }, None)?;
        let played = play.finish().await;
        let rows = crate::rows::all(&run.services.store, &child.id)?;
        run.rows.add(run, None, Batch { rows, key: None, of: None, restart: false })??;
        Ok(match played {
            Ok(result) if result == *seen => {
                (Check::Passed, "The script played from the start in a fresh browser.".into())
            }
            Ok(_) => (Check::Partial, "The script played from the start, but read other values than you saw.".into()),
            Err(Halt::Failed(failure)) if matches!(failure.code, Code::Stopped | Code::Storage) => {
                return Err(failure.into());
            }
            Err(halt) => match halt.checked_in_part() {
                Some(note) => (Check::Partial, note),
                None => {
                    let Failure { step, message, .. } = child.secrets.hidden(halt.failure())?;
                    let step = step.map(|step| format!(" in step {step}")).unwrap_or_default();
                    (Check::Failed, format!("Played from the start, the script failed{step}: {message}"))
                }
            },
        })
    }
}

/// By their names, as they read when they were pointed at.
pub fn values_seen(services: &Services, run: &RunId) -> Result<Map<String, Value>, Failure> {
    let mut seen = Map::new();
    // An earlier turn ended with nothing recorded.
    for action in Episode::latest(&services.store, run)?.listed.actions() {
        if let UserDeed::Collect { on, gathering: Gathering::Value { text, .. } } = &action.deed {
            seen.insert(on.name.clone(), text.as_str().into());
        }
    }
    Ok(seen)
}

fn script(name: &str, site: &str, steps: &[NewStep]) -> String {
    let step = |NewStep { title, statements, once }: &NewStep| {
        let lines: String = statements.iter().flat_map(|it| it.lines()).map(|line| format!("    {line}\n")).collect();
        format!("  await step{}({}, async () => {{\n{lines}  }});\n", if *once { ".once" } else { "" }, quote(title))
    };
    let mut body = steps.iter().map(step).collect::<Vec<_>>().join("\n");
    let begins = |start: &str| steps.iter().flat_map(|step| &step.statements).any(|it| it.starts_with(start));
    let (has_values, has_rows) = (begins("found["), begins("await collectRows("));
    let mut arguments = vec!["page", "step"];
    arguments.extend(["secret", "ask", "handOver"].into_iter().filter(|name| body.contains(&format!("{name}("))));
    let mut helpers = String::new();
    if has_values {
        body = format!("  const found = {{}};\n\n{body}\n  return found;\n");
    }
    if has_values || has_rows {
        let used: Vec<_> =
            [has_values.then_some("textOf"), has_rows.then_some("collectRows")].into_iter().flatten().collect();
        let gap = if has_values { "" } else { "\n" };
        body = format!("  const {{ {} }} = collector({{ context, collect, expect }});\n{gap}{body}", used.join(", "));
        arguments.extend(["context", "collect", "expect"]);
        // Its first line is for the linter.
        helpers = format!("\n{}", COLLECTOR.split_once('\n').unwrap_or_default().1);
    }
    let (name, description) = (quote(name), quote(&format!("Recorded on {site}")));
    format!(
        "export const meta = {{\n  name: {name},\n  description: {description},\n}};\n\n\
         export default async function ({{ {} }}) {{\n{body}}}\n{helpers}",
        arguments.join(", ")
    )
}
