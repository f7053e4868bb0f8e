//! A run as one HTML file that needs nothing else, runs no script and asks for nothing from the network.

use super::export::unwritten;
use super::{layout, missing_pictures};
use crate::scripts::path_text;
use crate::timeline::Detail;
use crate::views::Progress;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use errand_protocol::{CardBody, Code, Entry, Exported, Failure, Payload, PictureForm, Report, RunId, RunView, Seq};
use errand_store::{RunFiles, Store};
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment};
use serde_json::{Map, Value, json};
use std::path::Path;

const TEMPLATES: [(&str, &str); 3] = [
    ("page", include_str!("../../../../../assets/export/page.jinja")),
    ("parts", include_str!("../../../../../assets/export/parts.jinja")),
    ("style", include_str!("../../../../../assets/export/page.css")),
];
/// Bytes of pictures and files. With more, a page could no longer be sent by mail.
const ROOM: usize = 15_000_000;

pub fn write(store: &Store, run: &RunId, path: &Path) -> Result<Exported, Failure> {
    let mut progress = Progress::new(store, run, Detail::Everything);
    let (mut view, Report { result, .. }) = (progress.view(Seq(0))?, progress.report()?);
    view.cards.retain(|card| !matches!(&card.body, CardBody::Step(step) if step.is_blank()));
    let mut script = None;
    store.events(
        run,
        Seq(0),
        |entry| matches!(entry, Entry::Scripted { .. }),
        |event| {
            if let Some(Payload::Script { source }) = event.payload {
                script = Some(source);
            }
        },
    )?;
    let mut embedded = Embedded { room: ROOM, missing: 0, left_out: 0 };
    let folder = RunFiles::new(store.home().files_of(run));
    let (listed, withheld) = super::sharing::files(&folder)?;
    let (pictures, files) = (embedded.pictures(store, &view), embedded.files(&folder, listed));
    let began = jiff::Timestamp::from_millisecond(view.head.began).unwrap_or_default();
    let began = began.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%-d %B %Y, %H:%M %Z").to_string();

    let params = &view.head.origin.params;
    let mut context = crate::secrets::Secrets::of_run(store.home(), run).hidden(json!({
        "head": view.head, "cards": view.cards, "began": began, "script": script,
        "result": (!result.is_null()).then(|| layout::of(&result)),
        "params": (!params.is_empty()).then(|| layout::of(&params.clone().into())),
    }))?;
    (context["pictures"], context["files"]) = (json!(pictures), files.into());
    let html = render(&context).map_err(|error| {
        Failure::new(Code::Internal, "The page could not be made. Export the run as a folder.").with_detail(error)
    })?;
    // A page that is there already is replaced only by a whole one.
    let draft = path.with_extension(format!("{run}.part"));
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(&draft, html)).and_then(|()| std::fs::rename(&draft, path)).map_err(
        |error| {
            let _ = std::fs::remove_file(&draft);
            unwritten(path, &error)
        },
    )?;
    let too_large = (embedded.left_out > 0).then(|| {
        format!(
            "To keep the page small, it leaves out {} of the pictures and files. A folder holds them all.",
            embedded.left_out
        )
    });
    Ok(Exported {
        path: path_text(path),
        warnings: missing_pictures(embedded.missing).into_iter().chain(too_large).chain(withheld).collect(),
    })
}

fn render(context: &Value) -> Result<String, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    TEMPLATES.into_iter().try_for_each(|(name, source)| templates.add_template(name, source))?;
    templates.get_template("page")?.render(Serde(context))
}

struct Embedded {
    room: usize,
    missing: usize,
    left_out: usize,
}

impl Embedded {
    /// By id: the picture in base64, or null if its file is missing. One that has no room is absent.
    fn pictures(&mut self, store: &Store, view: &RunView) -> Map<String, Value> {
        let steps =
            || view.cards.iter().filter_map(|card| if let CardBody::Step(s) = &card.body { Some(s) } else { None });
        // How a run ended matters most, so the room goes to the last steps first, and then to actions.
        let of_actions = steps().flat_map(|step| &step.actions).map(|action| &action.picture);
        let mut wanted: Vec<(_, usize)> = Vec::new();
        let mut places = std::collections::HashMap::new();
        for picture in steps().rev().map(|step| &step.picture).chain(of_actions).flatten() {
            let place = *places.entry(&picture.id).or_insert(wanted.len());
            match wanted.get_mut(place) {
                Some((_, uses)) => *uses += 1,
                None => wanted.push((&picture.id, 1)),
            }
        }
        let mut pictures = Map::new();
        for (id, uses) in wanted {
            match store.home().picture(id, PictureForm::Whole) {
                Ok(jpeg) if self.fits(jpeg.len() * uses) => {
                    drop(pictures.insert(id.0.clone(), BASE64_STANDARD.encode(jpeg).into()))
                }
                Ok(_) => {}
                Err(_) => {
                    self.missing += 1;
                    pictures.insert(id.0.clone(), Value::Null);
                }
            }
        }
        pictures
    }

    fn files(&mut self, folder: &RunFiles, listed: Vec<errand_protocol::RunFile>) -> Vec<Value> {
        let files = listed.into_iter().map(|file| {
            let fits = self.fits(file.bytes.try_into().unwrap_or(usize::MAX));
            let data = fits.then(|| folder.read(&file.name).ok()).flatten().map(|bytes| BASE64_STANDARD.encode(bytes));
            json!({ "name": file.name, "bytes": file.bytes, "data": data })
        });
        files.collect()
    }

    fn fits(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.room;
        if fits {
            self.room -= bytes
        } else {
            self.left_out += 1
        }
        fits
    }
}
