//! Which results belong on one card: the runs of one script with the same parameters, a folder's reports with the runs
//! of its script, or a group's rounds.

use super::folders::{self, Folder};
use super::groups;
use super::words::folded;
use crate::services::Services;
use errand_protocol::{
    CardId, Check, Code, Failure, FoundResult, Millis, ResultHealth, ResultRef, RunId, RunKind, RunSummary, Status,
    advice,
};
use errand_script::source::edit::parameters::written_defaults;
use errand_store::{PlayedRun, read_script};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap};

/// Without it, a card's id would be taken for the run that it is named after.
const SCRIPT: &str = "card:";
const FOLDER: &str = "folder:";

pub struct Series {
    pub id: CardId,
    /// What its rules are kept under. Runs of one script share them, whatever their parameters.
    pub scope: String,
    pub source: Source,
    /// Newest first. A run's state is read only when it is needed.
    members: Vec<(Millis, Member)>,
}

pub enum Source {
    /// `params` are those that differ from the script's defaults.
    Script {
        params: Map<String, Value>,
    },
    Folder {
        folder: Folder,
        trouble: Option<Failure>,
    },
    Group {
        group: String,
        name: String,
    },
}

enum Member {
    Run(RunId),
    Known(Box<Entry>),
}

/// A result, or a try at one.
#[derive(Clone)]
pub struct Entry {
    pub of: ResultRef,
    pub at: Millis,
    pub health: ResultHealth,
    pub is_usable: bool,
    pub is_live: bool,
    /// Of a round: the member's run that is under way, or else one that failed.
    pub run: Option<RunSummary>,
}

pub fn health(status: Status, check: Check, kind: RunKind) -> ResultHealth {
    match (status, check) {
        (Status::Succeeded, Check::Partial) => ResultHealth::Doubtful,
        (Status::Succeeded, Check::None) if kind == RunKind::Task => ResultHealth::Unchecked,
        (Status::Succeeded, _) => ResultHealth::Good,
        (Status::Failed, Check::Failed) => ResultHealth::Flagged,
        (Status::Failed | Status::GaveUp | Status::OverBudget, _) => ResultHealth::Failed,
        _ => ResultHealth::Unfinished,
    }
}

impl Series {
    /// The one that was last added to comes first.
    pub fn all(services: &Services) -> Result<Vec<Self>, Failure> {
        let (home, mut runs) = (services.home(), services.store.played_runs(None)?);
        let mut all = Vec::new();
        for folder in folders::all(home) {
            let scope = folders::scope(home, &folder.name);
            all.push(Self::of_folder(services, folder, runs.extract_if(.., |run| run.script == scope).collect()));
        }
        if let Err(failure) = home.keep_editions_of(&all.iter().map(|it| it.scope.clone()).collect::<Vec<_>>()) {
            tracing::debug!("could not remove old reports: {failure}");
        }
        let (grouped, played_in_groups) = groups::all(services);
        let is_own = |series: &Self| series.runs().next().is_none_or(|newest| !played_in_groups.contains(newest));
        all.extend(Self::of_runs(runs).into_iter().filter(is_own).chain(grouped));
        all.sort_by_key(|series| std::cmp::Reverse(series.members.first().map(|(at, _)| *at)));
        Ok(all)
    }

    pub fn get(services: &Services, CardId(id): &CardId) -> Result<Self, Failure> {
        let of = match (id.strip_prefix(FOLDER), id.strip_prefix(groups::PREFIX)) {
            (Some(name), _) => ResultRef::Folder { name: name.into(), at: 0 },
            (_, Some(group)) => ResultRef::Round { group: group.into(), at: 0 },
            _ => ResultRef::Run { run: RunId(id.strip_prefix(SCRIPT).unwrap_or(id).into()) },
        };
        Self::holding(services, &of)?.ok_or_else(|| missing(id))
    }

    /// A private, practice or imported run is on no card, nor is a row of a sheet.
    pub fn around(services: &Services, of: &ResultRef) -> Result<Option<Self>, Failure> {
        match of {
            ResultRef::Run { run } if services.store.is_private_or_practice(run)? => Ok(None),
            _ => Self::holding(services, of),
        }
    }

    fn holding(services: &Services, of: &ResultRef) -> Result<Option<Self>, Failure> {
        let (home, store) = (services.home(), &services.store);
        let in_folder = |folder: Folder| {
            let runs = store.played_runs(Some(&folders::scope(home, &folder.name)))?;
            Ok(Some(Self::of_folder(services, folder, runs)))
        };
        match of {
            ResultRef::Round { group, .. } => groups::series(services, group).map(Some),
            ResultRef::Folder { name, .. } => in_folder(folders::named(home, name)?),
            ResultRef::Run { run } => {
                let Some(script) = store.script_of(run)? else { return Ok(None) };
                if let Some(folder) = folders::of_script(home, &script) {
                    return in_folder(folder);
                }
                Ok(Self::of_runs(store.played_runs(Some(&script))?)
                    .into_iter()
                    .find(|it| it.runs().any(|it| it == run)))
            }
        }
    }

    fn of_runs(runs: Vec<PlayedRun>) -> Vec<Self> {
        let (mut all, mut places, mut known) = (Vec::<Self>::new(), HashMap::new(), HashMap::new());
        for PlayedRun { run, began, script, mut params, .. } in runs.into_iter().filter(|run| !is_row_of_sheet(run)) {
            if !params.is_empty() {
                let defaults = known.entry(script.clone()).or_insert_with(|| defaults_of(&script));
                params.retain(|name, value| defaults.get(name) != crate::text::of_value(value).as_ref());
            }
            params.sort_keys();
            let place = *places.entry((script.clone(), Value::from(params.clone()).to_string())).or_insert(all.len());
            let id = CardId(format!("{SCRIPT}{run}"));
            if place == all.len() {
                all.push(Self {
                    id: id.clone(),
                    scope: script,
                    source: Source::Script { params },
                    members: Vec::new(),
                });
            }
            // The oldest run names it, so that a new one changes nothing.
            all[place].id = id;
            all[place].members.push((began, Member::Run(run)));
        }
        all
    }

    fn of_folder(services: &Services, folder: Folder, runs: Vec<PlayedRun>) -> Self {
        let (home, name) = (services.home(), folder.name.clone());
        let runs = runs.into_iter().filter(|run| !is_row_of_sheet(run));
        let mut members: Vec<_> = runs.map(|it| (it.began, Member::Run(it.run))).collect();
        let wrote = entries(services, &members).find(|it| it.is_live || it.is_usable).and_then(|it| it.run);
        let noticed = folder.notice(home, wrote.map(|run| run.ended.unwrap_or(Millis::MAX)));
        let (id, scope) = (CardId(format!("{FOLDER}{name}")), folders::scope(home, &name));
        members.extend(home.card_data(&scope).editions().into_iter().map(|at| {
            let (of, health) = (ResultRef::Folder { name: name.clone(), at }, ResultHealth::Unchecked);
            (at, Member::Known(Box::new(Entry { of, at, health, is_usable: true, is_live: false, run: None })))
        }));
        members.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
        let trouble = noticed.err().or_else(|| folder.task.clone().err());
        Self { id, scope, source: Source::Folder { folder, trouble }, members }
    }

    pub fn of_group(group: String, name: String, rounds: Vec<Entry>) -> Self {
        let members = rounds.into_iter().map(|entry| (entry.at, Member::Known(Box::new(entry)))).collect();
        let scope = groups::scope(&group);
        Self { id: CardId(scope.clone()), scope, source: Source::Group { group, name }, members }
    }

    pub fn folder(&self) -> Option<&Folder> {
        if let Source::Folder { folder, .. } = &self.source { Some(folder) } else { None }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    fn runs(&self) -> impl DoubleEndedIterator<Item = &RunId> {
        self.members.iter().filter_map(|(_, member)| if let Member::Run(run) = member { Some(run) } else { None })
    }

    /// Newest first.
    pub fn entries<'a>(&'a self, services: &'a Services) -> impl DoubleEndedIterator<Item = Entry> + 'a {
        entries(services, &self.members)
    }

    pub fn is_repeated(&self, services: &Services) -> bool {
        let is_script = matches!(self.source, Source::Script { .. });
        !is_script || (self.members.len() > 1 && self.entries(services).nth(1).is_some())
    }

    /// A task's own words say more than the name of the script that it left.
    pub fn title(&self, services: &Services) -> String {
        match &self.source {
            Source::Folder { folder, .. } => folder.title(),
            Source::Group { name, .. } => name.clone(),
            Source::Script { .. } => {
                let is_skill = errand_store::Skill::folder_around(self.scope.as_ref()).is_some();
                let first = self.entries(services).next_back().and_then(|it| it.run);
                let task = first.filter(|run| run.kind == RunKind::Task && !is_skill);
                task.or_else(|| self.entries(services).next()?.run).map(|run| run.title).unwrap_or_default()
            }
        }
    }
}

fn entries<'a>(services: &'a Services, members: &'a [(Millis, Member)]) -> impl DoubleEndedIterator<Item = Entry> + 'a {
    members.iter().filter_map(|(at, member)| match member {
        Member::Known(entry) => Some((**entry).clone()),
        Member::Run(run) if services.store.is_private_or_practice(run).unwrap_or(false) => None,
        Member::Run(run) => services.store.summary(run).ok().map(|summary| Entry {
            of: ResultRef::Run { run: run.clone() },
            at: *at,
            health: health(summary.status, summary.check, summary.kind),
            is_usable: summary.status == Status::Succeeded,
            is_live: summary.status.is_live(),
            run: Some(summary),
        }),
    })
}

/// As they would be typed. To give one makes no card of its own.
pub fn defaults_of(script: &str) -> BTreeMap<String, String> {
    read_script(std::path::Path::new(script)).and_then(|source| written_defaults(&source)).unwrap_or_default()
}

pub fn is_row_of_sheet(run: &PlayedRun) -> bool {
    run.task_id.as_ref().is_some_and(|id| id.starts_with("batch:"))
}

/// By a run's id, or by a card's id, title or folder.
pub fn find(services: &Services, name: &str) -> Result<FoundResult, Failure> {
    let run = RunId(name.into());
    if services.store.summary(&run).is_ok() {
        let of = ResultRef::Run { run };
        return Ok(FoundResult { card: Series::around(services, &of)?.map(|series| series.id), result: Some(of) });
    }
    let (mut all, wanted) = (Series::all(services)?, folded(name));
    let is_exact = |it: &Series| it.id.0 == name || it.folder().is_some_and(|folder| folder.name == name);
    match all.iter().any(is_exact) {
        true => all.retain(is_exact),
        false => all.retain(|it| !wanted.is_empty() && folded(&it.title(services)) == wanted),
    }
    match all.as_slice() {
        [] => Err(missing(name)),
        [series] => {
            let result = series.entries(services).find(|it| it.is_usable).map(|it| it.of);
            Ok(FoundResult { card: Some(series.id.clone()), result })
        }
        several => {
            let ids = several.iter().take(8).map(|it| it.id.0.as_str()).collect::<Vec<_>>().join(", ");
            Err(Failure::new(Code::BadRequest, format!("Several results are called “{name}”. Name one of: {ids}.")))
        }
    }
}

fn missing(name: &str) -> Failure {
    let hint = advice("Its runs may have been deleted.", "`errand results` lists them.");
    Failure::new(Code::NotFound, format!("There is no result “{name}”. {hint}"))
}
