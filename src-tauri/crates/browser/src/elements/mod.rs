//! Calls about elements.

mod fields;
mod lists;
mod outcome;
mod pointer;
mod recall;
mod secrets;
mod site;
mod stuck;
mod target;
mod tries;
mod witness;
mod wording;

pub use outcome::Holdup;
pub use recall::{Chosen, Finding, Link, Lost, Purpose, Swap, Way};
pub use tries::{Found, Manner, Tries};
pub use witness::{Hindrance, Seen, Witness};

use crate::fault::{Fault, Result};
use crate::session::{Driver, Job, json};
use errand_protocol::browser::*;
use outcome::{Block, Obstacle};
use pointer::Gesture;
use serde_json::{Value, json};
use target::Passage;

const YAML: &str = concat!("(", include_str!(concat!(env!("OUT_DIR"), "/yaml.js")), ")()");
const PRESSING_EVENTS: [&str; 3] = ["click", "dblclick", "submit"];

impl Driver {
    pub async fn on_element(&self, subject: &Subject, op: &ElementOp, job: &Job) -> Result<Value> {
        let manner = match (op, crate::words::element_effect(op)) {
            (_, Some(errand_protocol::Effect::Acts)) => Manner::Acts,
            (ElementOp::Expect { .. } | ElementOp::WaitFor { .. } | ElementOp::Screenshot { .. }, _) => Manner::Waits,
            _ => Manner::Reads,
        };
        self.await_whole_list(subject.frame, op).await;
        let mut it = Tries::new(self, job, subject, manner);
        let (action, with, handles): (_, _, &[HandleKey]) = match op {
            ElementOp::Click { aim, press, wait_after } => {
                return json(it.point(aim, Gesture::Click(*press), *wait_after).await);
            }
            ElementOp::Hover { aim } => return json(it.point(aim, Gesture::Hover, false).await),
            ElementOp::SetChecked { checked, aim } => return json(it.point(aim, Gesture::Tick(*checked), true).await),
            ElementOp::Tap { aim } => {
                let page = self.state().frame(subject.frame)?.page;
                self.check_touch(page)?;
                return json(it.point(aim, Gesture::Tap, false).await);
            }
            ElementOp::DragTo { aim, target, target_position } => {
                return json(it.drag(aim, target, *target_position).await);
            }
            ElementOp::Drop { files, data, position } => return json(it.drop_onto(files, data, *position).await),
            ElementOp::Fill { value, force } => return json(it.fill(value, *force).await),
            ElementOp::Select { options, force } => return it.choose(options, *force).await,
            ElementOp::SetFiles { files } => return json(it.give_files(files).await),
            ElementOp::Press { key, delay, wait_after } => return json(it.press(key, *delay, *wait_after).await),
            ElementOp::Type { text, delay } => {
                let page = it.run("focus", json!({ "forKeys": true }), &[]).await?.site.page;
                // If the time runs out now, it is not for what the field was waited for.
                job.progress().holdup = None;
                return json(self.type_text(page, text, *delay).await);
            }
            ElementOp::BoundingBox => return json(it.bounding_box("look", Value::Null).await),
            ElementOp::WaitFor { state, keep } => {
                return json(
                    it.handles("reach", json!({ "state": state, "keep": keep })).await.map(|mut all| all.pop()),
                );
            }
            ElementOp::Query { all } => {
                return json(it.handles("find", json!({ "which": if *all { "all" } else { "first" } })).await);
            }
            ElementOp::Evaluate { script, over } => return json(it.evaluate(script, *over).await),
            ElementOp::WaitForFunction { script } => return json(it.until_true(script).await),
            ElementOp::Expect { expectation } => return json(it.expect(&expectation.test).await),
            ElementOp::Outline { options } => return self.outline(&mut it, options).await,
            ElementOp::Screenshot { options } => {
                let rect = it.bounding_box("reveal", json!({ "visible": true })).await?.ok_or(Fault::Gone)?;
                let page = self.state().frame(subject.frame)?.page;
                return json(self.shoot(page, options, Some(rect)).await);
            }
            ElementOp::Normalize => {
                let Found { site, value, .. } = it.run("durable", Value::Null, &[]).await?;
                return json(self.through_frames(site.frame, serde_json::from_value(value)?).await);
            }
            ElementOp::ContentFrame => {
                let Found { site, nodes, .. } = it.run("find", json!({ "which": "required" }), &[]).await?;
                return json(self.frame_in(site.frame, &site.world, *nodes.first().ok_or(Fault::Gone)?).await);
            }
            ElementOp::OwnerFrame => return json(Ok(it.next().await?.frame)),
            ElementOp::Focus | ElementOp::Blur => {
                let action = if *op == ElementOp::Focus { "focus" } else { "blur" };
                let found = it.run(action, json!({ "forKeys": false }), &[]).await?;
                job.progress().acted = true;
                return json(it.verify(&found).await);
            }
            ElementOp::SelectText { force } => ("selectText", json!({ "force": force }), &[]),
            ElementOp::ScrollIntoView => ("reveal", json!({ "visible": false }), &[]),
            ElementOp::Dispatch { event, init, handles } => {
                it.clear_event(event, init).await?;
                if self.needs_own_world(handles) {
                    return json(it.dispatch_with_objects(event, init, handles).await);
                }
                ("dispatch", json!({ "event": event, "init": init }), handles)
            }
            ElementOp::Read { what } => ("read", json!({ "what": what }), &[]),
            ElementOp::Is { state } => ("is", json!({ "state": state }), &[]),
            ElementOp::Count => ("count", Value::Null, &[]),
            ElementOp::Highlight { style } => {
                ("highlight", json!({ "style": style.as_deref().unwrap_or_default() }), &[])
            }
            ElementOp::HideHighlight => ("highlight", json!({ "style": null }), &[]),
        };
        Ok(it.run(action, with, handles).await?.value)
    }

    /// Only nodes can be brought into the agent's world. A `DataTransfer`, say, cannot.
    fn needs_own_world(&self, handles: &[HandleKey]) -> bool {
        handles.iter().any(|key| self.state().handle(*key).is_ok_and(|handle| !handle.remote.is_node()))
    }
}

impl Tries<'_> {
    /// An event can press a control as well as the pointer can.
    async fn clear_event(&mut self, event: &str, init: &Tokens) -> Result<()> {
        let enter = event.starts_with("key") && init.0.iter().any(|token| token == "Enter" || token == 13);
        let mut clearance = crate::control::Clearance::default();
        while enter || PRESSING_EVENTS.contains(&event) {
            let found = self.run("control", json!({ "enter": enter }), &[]).await?;
            let Some(control) = serde_json::from_value(found.value)? else { break };
            let Some(allowed) = clearance.seek(self.driver, control)? else { break };
            allowed.await?;
        }
        Ok(())
    }

    async fn bounding_box(&mut self, action: &str, with: Value) -> Result<Option<Rect>> {
        let Found { site, sight, .. } = self.run(action, with, &[]).await?;
        let Some(sight) = sight else { return Ok(None) };
        let Passage { rect, screen, .. } = self.driver.lift(site.frame, Passage::of(&sight)).await?;
        Ok(rect.map(|rect| Rect { x: rect.x - screen.x, y: rect.y - screen.y, ..rect }))
    }

    async fn handles(&mut self, action: &str, with: Value) -> Result<Vec<HandleInfo>> {
        loop {
            let Found { site, nodes, .. } = self.run(action, with.clone(), &[]).await?;
            if nodes.is_empty() {
                return Ok(Vec::new());
            }
            match self.driver.keep_nodes(site.frame, &nodes).await {
                Err(fault) => self.forgive(fault)?,
                kept => return kept,
            }
        }
    }

    async fn evaluate(&mut self, script: &PageScript, over: Over) -> Result<Evaluated> {
        if over == Over::All && !script.keep {
            let token = format!("errand-{}", fastrand::u64(..));
            let Found { site, value: count, .. } = self.run("offer", json!({ "token": token }), &[]).await?;
            let offered = json!({ "token": token, "count": count });
            if let Some(result) = self.driver.evaluate_offered(site.frame, offered, script).await? {
                return Ok(result);
            }
        }
        Ok(self.evaluate_at(script, over).await?.1)
    }

    async fn evaluate_at(&mut self, script: &PageScript, over: Over) -> Result<(Found, Evaluated)> {
        let which = match over {
            Over::Awaited => "required",
            Over::Present => "first",
            Over::All => "all",
        };
        loop {
            let found = self.run("find", json!({ "which": which }), &[]).await?;
            if over == Over::Present && found.nodes.is_empty() {
                let message = format!(
                    "Failed to find element matching selector \"{}\"",
                    self.subject.selector.as_deref().unwrap_or_default()
                );
                return Err(Fault::action(
                    message,
                    format!("Couldn't find {}. The page may have changed.", wording::call_it(self.subject, None)),
                ));
            }
            script.handles.iter().try_for_each(|handle| self.driver.state().handle(*handle).map(drop))?;
            match self.driver.evaluate_on(found.site.frame, &found.nodes, over == Over::All, script).await {
                // The code has not begun.
                Err(Fault::Gone) => self.forgive(Fault::Gone)?,
                result => return Ok((found, result?)),
            }
        }
    }

    /// The script gives `true`, or else text that says what it found.
    async fn until_true(&mut self, script: &PageScript) -> Result<()> {
        loop {
            match self.evaluate_at(script, Over::Awaited).await {
                Ok((_, Evaluated::Value(Tokens(tokens)))) if tokens == [true] => return Ok(()),
                Ok((found, result)) => {
                    let text =
                        if let Evaluated::Value(Tokens(tokens)) = result { tokens.into_iter().next() } else { None };
                    let detail = text.as_ref().and_then(Value::as_str).unwrap_or_default().into();
                    self.held_up(&found.site, Obstacle { detail, ..Block::Unmet.into() }, found.sight.as_ref(), None);
                }
                Err(Fault::Destroyed) => {}
                Err(fault) => return Err(fault),
            }
        }
    }

    async fn expect(&mut self, test: &ExpectTest) -> Result<()> {
        let options = match test {
            ExpectTest::Script(script) => return self.until_true(script).await,
            ExpectTest::Library(options) => options,
        };
        loop {
            let found = self.run("expect", options.clone(), &[]).await?;
            if found.value != "needsYaml" {
                return Ok(());
            }
            found.site.world.channel.tell(found.site.world.expression(YAML));
        }
    }

    async fn dispatch_with_objects(&mut self, event: &str, init: &Tokens, handles: &[HandleKey]) -> Result<()> {
        let arg = [json!(["array", 2]), json!(event)].into_iter().chain(init.0.iter().cloned()).collect();
        let source = include_str!(concat!(env!("OUT_DIR"), "/dispatch.js")).into();
        let script = PageScript { source, is_function: true, arg: Tokens(arg), handles: handles.into(), keep: false };
        self.evaluate(&script, Over::Awaited).await.map(drop)
    }
}
