//! A script's file, with the way from each of a run's steps and actions to its place there.

use super::clues;
use crate::scripts::{self, Script, path_text};
use crate::services::Services;
use crate::timeline::Detail;
use crate::views::Progress;
use errand_protocol::{
    Code, Failure, Phrase, RunHead, ScriptRef, ScriptState, ScriptStep, Seq, Status, StepPlace, StepRef, StepStatus,
    StepView,
};
use errand_script::source::edit::{self, Disturbance, Outline, Place, RanStep, Site};
use errand_store::Versions;

/// How many versions a step is followed through.
const MOST_VERSIONS: usize = 100;

pub struct Opened {
    pub script: Script,
    pub versions: Versions,
    /// Of the file as it reads now.
    pub outline: Result<Outline, Failure>,
    pub ran: Option<Ran>,
}

pub struct Ran {
    pub head: RunHead,
    pub steps: Vec<StepView>,
    /// Of the script as the run played or left it.
    outline: Outline,
    /// For each of the run's steps, its place in `outline`.
    then: Vec<Option<usize>>,
    /// For each step of `outline`, its place in the file.
    now: Vec<Option<usize>>,
}

impl Opened {
    pub async fn new(services: &Services, script: ScriptRef) -> Result<Self, Failure> {
        let script = scripts::find(services, script).await?;
        let versions = services.home().versions(&script.path);
        let outline = errand_script::source::check(&script.source).and_then(|()| Outline::of(&script.source));
        let (Some(run), Some(as_run)) = (&script.run, &script.as_run) else {
            return Ok(Self { script, versions, outline, ran: None });
        };
        let fold = |detail| {
            let mut progress = Progress::new(&services.store, run, detail);
            progress.catch_up().map(|timeline| (timeline.head.clone(), timeline.steps().cloned().collect::<Vec<_>>()))
        };
        let (mut head, mut steps) = fold(Detail::Steps)?;
        let old = Outline::of(as_run).unwrap_or_default();
        let then = if are_snippets(&steps) {
            (head, steps) = fold(Detail::Everything)?;
            edit::match_snippets(&old, &steps.iter().map(as_ran).collect::<Vec<_>>())
        } else {
            edit::match_played(&old, &steps.iter().map(as_ran).collect::<Vec<_>>())
        };
        let now = match &outline {
            Ok(new) => edit::follow_steps(&old, new, || versions.since(as_run, MOST_VERSIONS)),
            Err(_) => vec![None; old.steps.len()],
        };
        Ok(Self { ran: Some(Ran { head, steps, outline: old, then, now }), script, versions, outline })
    }

    pub fn state(&self) -> ScriptState {
        let Script { path, source, as_run, .. } = &self.script;
        let as_run = as_run.clone().filter(|as_run| as_run != source);
        let steps = self.outline.iter().flat_map(|outline| &outline.steps).map(|step| ScriptStep {
            title: step.title.clone(),
            line: *step.lines.start(),
            once: step.once,
            skipped: step.skipped,
            enclosed: step.enclosed,
        });
        let of_run = self.ran.iter().flat_map(|ran| (0..ran.steps.len()).map(|at| Some(ran.place(at)? as u32)));
        ScriptState {
            path: path_text(path),
            source: source.clone(),
            lines: as_run.as_ref().map(|as_run| edit::line_map(as_run, source)).unwrap_or_default(),
            as_run,
            problem: self.outline.as_ref().err().cloned(),
            steps: steps.collect(),
            of_run: of_run.collect(),
            go_on_from: self.ran.as_ref().zip(self.outline.as_ref().ok()).and_then(|(ran, new)| ran.go_on_from(new)),
            unsaved: self.versions.unsaved(),
            repeats: edit::repeats(source),
        }
    }

    pub fn outline(&self) -> Result<&Outline, Failure> {
        self.outline.as_ref().map_err(Failure::clone)
    }

    /// A step's place in the file's outline.
    pub fn step(&self, step: StepRef) -> Result<usize, Failure> {
        let place = match step {
            StepRef::Script(place) => Some(place as usize),
            StepRef::Run(number) => self.ran.as_ref().and_then(|ran| ran.place(number.checked_sub(1)? as usize)),
        };
        let count = self.outline()?.steps.len();
        place.filter(|&place| place < count).ok_or_else(|| {
            Failure::new(Code::NotFound, "This step is not in the script now. The Script tab lists those that are.")
        })
    }

    pub fn title(&self, place: usize) -> &str {
        self.outline.as_ref().ok().and_then(|outline| outline.steps.get(place)).map_or("", |step| &step.title)
    }

    pub fn place(&self, place: StepPlace) -> Result<Place, Failure> {
        Ok(match place {
            StepPlace::Before(step) => Place::Before(self.step(step)?),
            StepPlace::After(step) => Place::After(self.step(step)?),
            StepPlace::End => Place::End,
            StepPlace::BeforeLine(line) => {
                let Script { source, as_run, .. } = &self.script;
                let lines = edit::line_map(as_run.as_ref().unwrap_or(source), source);
                Place::BeforeLine(lines.get((line as usize).wrapping_sub(1)).copied().flatten().ok_or_else(|| {
                    Failure::new(Code::NotFound, "That part of the script has changed since. Choose another place.")
                })?)
            }
        })
    }

    /// The call in the file that stands for one of the run's actions.
    pub fn site(&self, services: &Services, action: Seq) -> Result<Site, Failure> {
        let missing = |why: &str| Failure::new(Code::NotFound, why);
        let ran = self.ran.as_ref().ok_or_else(|| missing("This script has not run yet. Play it first."))?;
        let (step, clue) = clues::of_action(&services.store, &ran.head.run, action)?;
        let at = step.and_then(|number| number.checked_sub(1)).map(|at| at as usize);
        let then = match at.and_then(|at| Some((ran.steps.get(at)?, ran.then[at]))).filter(|_| are_snippets(&ran.steps))
        {
            Some((step, _))
                if step.actions.iter().any(|it| it.began == action && it.status != StepStatus::Succeeded) =>
            {
                return Err(missing("This did not work, so Errand left it out of the script."));
            }
            Some((step, place)) => {
                edit::find_snippet_action(&ran.outline, place, step.code.as_deref().unwrap_or_default(), &clue)
            }
            None => edit::find_in_script(&ran.outline, &clue),
        };
        let then = then.ok_or_else(|| missing("Errand cannot tell which part of the script did this."))?;
        edit::follow_action(&ran.outline, self.outline()?, &ran.now, then)
            .map(|site| site.during(at.and_then(|at| ran.place(at))))
            .ok_or_else(|| missing("This part of the script has been rewritten or removed since the run."))
    }
}

impl Ran {
    fn place(&self, at: usize) -> Option<usize> {
        self.now[(*self.then.get(at)?)?]
    }

    fn go_on_from(&self, new: &Outline) -> Option<u32> {
        let disturbance = Disturbance::of(&self.outline, new, &self.now);
        let is_disturbed = |place: &Option<usize>| place.is_some_and(|place| disturbance.steps[place]);
        let changed = self.then.iter().position(is_disturbed).map(|at| at as u32 + 1);
        let has_more =
            self.head.status != Status::Succeeded || disturbance.elsewhere || disturbance.steps.contains(&true);
        let unfinished = self.steps.last().filter(|last| last.status != StepStatus::Succeeded).and_then(|it| it.number);
        let failed = self.head.error.as_ref().and_then(|error| error.step);
        let end = has_more.then(|| failed.or(unfinished).unwrap_or(self.steps.len() as u32 + 1));
        changed.into_iter().chain(end).min()
    }
}

/// The agent's steps have no line in any script.
fn are_snippets(steps: &[StepView]) -> bool {
    steps.first().is_some_and(|first| first.line.is_none() && first.code.is_some())
}

fn as_ran(step: &StepView) -> RanStep {
    let phrases = step.actions.iter().flat_map(|action| &action.sentence.0);
    let chips = phrases.filter_map(|phrase| match phrase {
        Phrase::Value(text) | Phrase::Target(text) => Some(text.clone()),
        Phrase::Words(_) => None,
    });
    RanStep {
        title: step.title.clone(),
        line: step.line,
        code: step.code.clone(),
        succeeded: step.status == StepStatus::Succeeded,
        chips: chips.collect(),
    }
}
