//! Copies the files of a run that has succeeded to a folder of the user's, under names made from a pattern.

mod naming;

use crate::run::{Ending, Run};
use crate::scripts::path_text;
use crate::services::Services;
use crate::views::Progress;
use crate::{dates, lock};
use errand_protocol::{Code, Delivered, DeliveredFile, Delivery, DeliveryPreview, Entry, Failure, Payload, advice};
use errand_protocol::{RunHead, RunId, Seq, Settings};
use errand_store::{Home, Pattern, Store};
use jiff::civil::Date;
use naming::{Facts, Named};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering;

/// Its name among the user's own data on a script, so that no export tells of the folder.
const NAME: &str = "delivery";

/// Where a run's files will go, and the day that their names count from.
#[derive(Default)]
pub struct Planned(Mutex<Option<(Delivery, Date)>>);

pub fn of_script(home: &Home, script: &Path) -> Result<Option<Delivery>, Failure> {
    home.own_data(script).read(NAME)
}

pub fn set(home: &Home, script: &Path, delivery: Option<Delivery>) -> Result<Option<Delivery>, Failure> {
    let (own, delivery) = (home.own_data(script), delivery.map(|it| checked(home, &it)).transpose()?);
    own.clear(NAME)?;
    own.update(NAME, |kept: &mut Option<Delivery>| kept.clone_from(&delivery)).map(|()| delivery)
}

/// With the full path of its folder.
pub fn checked(home: &Home, Delivery { folder, pattern }: &Delivery) -> Result<Delivery, Failure> {
    let folder = path_text(&home.delivery_folder(folder)?);
    parse(pattern).map(|_| Delivery { folder, pattern: pattern.trim().into() })
}

/// What was given for this run alone wins over `usual`, and that over the stored settings.
pub fn chosen(home: &Home, settings: &Settings, usual: Option<Delivery>) -> Result<Option<Delivery>, Failure> {
    let stored = home.settings(&[])?;
    let pick = |given: &Option<String>, stored: Option<String>, usual: Option<String>| match *given == stored {
        true => usual.or(stored).unwrap_or_default(),
        false => given.clone().unwrap_or_default(),
    };
    let has_own_pattern = settings.deliver_as != stored.deliver_as;
    let (folder, pattern) = usual.map(|it| (it.folder, it.pattern)).unzip();
    let folder = pick(&settings.deliver_to, stored.deliver_to, folder);
    let pattern = pick(&settings.deliver_as, stored.deliver_as, pattern);
    match folder.trim().is_empty() {
        true if has_own_pattern => {
            let next = advice("Choose one.", "Add --deliver-to FOLDER.");
            Err(Failure::new(Code::BadSettings, format!("Those names need a folder to go to. {next}")))
        }
        true => Ok(None),
        false => checked(home, &Delivery { folder, pattern }).map(Some),
    }
}

/// Before the run does anything, so that a wrong folder costs nothing. A rerun keeps to the plan of its `parent`.
pub fn plan(run: &Run, settings: &Settings, script: Option<&Path>, parent: Option<&RunId>) -> Result<(), Failure> {
    let home = run.services.home();
    let (earlier, day) = parent.map_or(Ok(None), |parent| plan_of(&run.services.store, parent))?.unzip();
    let own = script.filter(|_| earlier.is_none()).map_or(Ok(None), |script| of_script(home, script))?;
    let Some(delivery) = chosen(home, settings, earlier.or(own))? else { return Ok(()) };
    let day = day.map_or_else(|| dates::today(settings), Ok)?;
    run.record(Entry::WillDeliver { delivery: delivery.clone(), day: day.to_string() }, None)?;
    *lock(&run.delivery.0) = Some((delivery, day));
    Ok(())
}

/// A run whose files did not arrive has not succeeded.
pub fn conclude(run: &Run, ending: Ending) -> Ending {
    let planned = lock(&run.delivery.0).take();
    let is_due = ending.error.is_none() && !run.is_practice.load(Ordering::Relaxed);
    let Some((delivery, day)) = planned.filter(|_| is_due) else { return ending };
    let deliver = || {
        let facts = Facts::of(&run.services, &run.secrets, &run.id, &ending.result, day)?;
        let delivered =
            copy(run.services.home(), &delivery, &facts, Copying { remembers: !run.is_private(), restores: false })?;
        let is_news = !delivered.files.is_empty();
        is_news.then(|| run.record(Entry::Delivered, Payload::Delivered { delivered })).transpose()
    };
    let error = tokio::task::block_in_place(deliver).err().map(|failure| {
        let message = format!(
            "The work was done, but not all of its files were delivered. {failure} They are kept with this run, and \
             can be delivered from its Files{}.",
            advice("", &format!(", or with `errand deliver {}`", run.id))
        );
        Failure::new(Code::Storage, message)
    });
    Ending { error, ..ending }
}

/// For a run that has ended. What `delivery` leaves empty is as the run had planned it.
pub fn deliver(services: &Services, run: &RunId, delivery: Delivery) -> Result<Delivered, Failure> {
    let (head, facts) = facts_of(services, run)?;
    if head.status.is_live() {
        return Err(Failure::new(Code::BadRequest, "That run is still under way. Wait for it to end."));
    }
    let delivery = match plan_of(&services.store, run)?.filter(|_| delivery.folder.trim().is_empty()) {
        Some((planned, _)) if delivery.pattern.is_empty() => planned,
        Some((planned, _)) => Delivery { pattern: delivery.pattern, ..planned },
        None => delivery,
    };
    let how = Copying { remembers: head.private.is_none(), restores: true };
    tokio::task::block_in_place(|| copy(services.home(), &delivery, &facts, how))
}

pub fn preview(services: &Services, run: Option<&RunId>, pattern: &str) -> Result<DeliveryPreview, Failure> {
    let pattern = parse(pattern)?;
    let Some(run) = run else { return Ok(DeliveryPreview { fields: naming::usual_fields(), ..Default::default() }) };
    let (_, facts) = facts_of(services, run)?;
    let (files, warnings) = tokio::task::block_in_place(|| facts.name_files(&pattern))?;
    let fields = files.first().map_or_else(naming::usual_fields, |first| facts.fields_for(&first.file));
    Ok(DeliveryPreview { names: files.into_iter().map(|it| (it.file, it.name)).collect(), fields, warnings })
}

/// An imported run could name anything as its folder.
pub fn reveal(services: &Services, run: &RunId, by_hand: Option<String>) -> Result<(), Failure> {
    let head = Progress::head_of(&services.store, run)?;
    let recorded = head.delivered.map(|it| it.folder).filter(|_| !head.imported);
    let folder = by_hand.or(recorded).filter(|folder| Path::new(folder).is_dir());
    let gone = || Failure::new(Code::NotFound, "The folder that this run delivered to is not on this computer.");
    crate::engine::open_place(&folder.ok_or_else(gone)?)
}

struct Copying {
    /// A private run leaves no note of its files.
    remembers: bool,
    /// The user asked for these files, so those that came before and are gone come again.
    restores: bool,
}

fn copy(home: &Home, delivery: &Delivery, facts: &Facts, how: Copying) -> Result<Delivered, Failure> {
    let Delivery { folder, pattern } = checked(home, delivery)?;
    let (named, warnings) = facts.name_files(&parse(&pattern)?)?;
    if named.is_empty() {
        return Ok(Delivered { folder, ..Delivered::default() });
    }
    let mut destination = home.destination(&folder, how.restores)?;
    let put = |Named { file, digest, name }| {
        let (name, skipped) = destination.put(&facts.folder.join(&file), &digest, &name)?;
        Ok(DeliveredFile { file, name, skipped })
    };
    let files: Result<_, Failure> = named.into_iter().map(put).collect();
    if how.remembers {
        destination.remember()?;
    }
    Ok(Delivered { folder, files: files?, warnings })
}

fn parse(pattern: &str) -> Result<Pattern, Failure> {
    let wrong = |why| Failure::new(Code::BadRequest, format!("Files cannot be named like that: {why}."));
    Pattern::parse(pattern).map_err(|why| wrong(why).with_detail("pattern"))
}

fn plan_of(store: &Store, run: &RunId) -> Result<Option<(Delivery, Date)>, Failure> {
    let mut planned = None;
    let note = |event: errand_protocol::RunEvent| {
        if let Entry::WillDeliver { delivery, day } = event.entry {
            planned = dates::exact(&day).map(|day| (delivery, day));
        }
    };
    store.events(run, Seq(0), |_| false, note).map(|_| planned)
}

fn facts_of(services: &Services, run: &RunId) -> Result<(RunHead, Facts), Failure> {
    let (home, head) = (services.home(), Progress::head_of(&services.store, run)?);
    let began = dates::day_of(head.began, &home.settings(&[])?);
    let day = plan_of(&services.store, run)?.map_or(began, |(_, day)| day);
    let facts = Facts::of(services, &crate::secrets::Secrets::open(home), run, &head.result, day)?;
    Ok((head, facts))
}
