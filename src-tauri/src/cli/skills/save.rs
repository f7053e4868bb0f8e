//! `errand skills save`: the flags correct the proposal, as the window's form does.

use super::{Checking, Skills, words};
use crate::cli::flags::key_and_value;
use crate::cli::outcome::{merged, say, unanswered};
use crate::cli::terminal::tell;
use clap::Args;
use errand_protocol::{Code, Failure, SkillDraft, SkillRequest, SkillResponse};
use serde_json::json;
use std::process::ExitCode;

#[derive(Args)]
pub struct SaveArguments {
    /// The id of a run that succeeded, or a script's file
    #[arg(value_name = "RUN_OR_SCRIPT")]
    from: String,
    /// What to call it. Under the name of an existing skill, it is a new version, which must pass that skill's examples
    #[arg(long, required_unless_present = "dry_run")]
    name: Option<String>,
    /// What it does, in a sentence
    #[arg(long)]
    description: Option<String>,
    /// Make this value a parameter of this name. If any is given, only these are, and no model is asked
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = key_and_value)]
    params: Vec<(String, String)>,
    /// A parameter's usual value, such as from="last month". An empty one makes it required
    #[arg(long = "default", value_name = "NAME=VALUE", value_parser = key_and_value)]
    defaults: Vec<(String, String)>,
    /// Do not ask the model to name the parameters
    #[arg(long)]
    no_model: bool,
    /// Do not replay it now, so that it stays a hint
    #[arg(long)]
    no_check: bool,
    /// Only show the proposal
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    checking: Checking,
}

pub(super) async fn carry_out(skills: &Skills<'_>, arguments: SaveArguments) -> Result<ExitCode, Failure> {
    let from = crate::cli::script_named(skills.engine, arguments.from.clone(), skills.library.clone());
    let (ask_model, options) = (!arguments.no_model && arguments.params.is_empty(), arguments.checking.options());
    let propose = SkillRequest::Propose { from: from.clone(), ask_model, options: options.clone() };
    let SkillResponse::Draft(mut draft) = skills.ask(propose).await? else { return Err(unanswered()) };
    arguments.correct(&mut draft)?;
    draft.warnings.extend(draft.repeats.iter().map(|repeat| repeat.warning.clone()));
    draft.warnings.iter().for_each(|warning| tell(warning));
    if arguments.dry_run {
        say(skills.json, &draft, words::draft(&draft));
        return Ok(ExitCode::SUCCESS);
    }

    let (usage, mut warnings) = (draft.usage, draft.warnings.clone());
    let SkillResponse::Saved(saved) = skills.ask(SkillRequest::Save { from, draft }).await? else {
        return Err(unanswered());
    };
    let mut skill = saved.skill;
    tell(&format!("{} “{}”.", if saved.was_known { "Added to the skill" } else { "Saved as" }, skill.name));
    if !arguments.no_check {
        // It is saved either way.
        match skills.check(skill.skill_id.clone(), options).await {
            Ok(checked) => skill = checked,
            Err(failure) => {
                tell(&failure.message);
                warnings.push(failure.message);
            }
        }
    }
    tell(&words::grade(&skill));
    let more = json!({ "was_known": saved.was_known, "usage": usage, "warnings": warnings });
    say(skills.json, &merged(json!(skill), more), &skill.skill_id.0);
    Ok(ExitCode::SUCCESS)
}

impl SaveArguments {
    fn correct(&self, draft: &mut SkillDraft) -> Result<(), Failure> {
        draft.name = self.name.clone().unwrap_or_else(|| draft.name.clone());
        // Whoever gives a name here goes on to play that name.
        draft.keeps_name = true;
        draft.description = self.description.clone().unwrap_or_else(|| draft.description.clone());
        errand_engine::pick_params(draft, &self.params);
        for (name, text) in &self.defaults {
            let value = draft.values.iter_mut().find(|value| value.varies && value.name == *name).ok_or_else(|| {
                Failure::new(
                    Code::BadParameter,
                    format!("The skill has no parameter “{name}”. --dry-run shows those that it has."),
                )
            })?;
            value.default = Some(text.clone()).filter(|text| !text.is_empty());
        }
        Ok(())
    }
}
