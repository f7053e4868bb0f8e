//! What is known of the browser. Events update it in order, under one lock that is never held across a wait.

pub use super::containers::{Table, push_bounded};

use super::Driver;
use crate::cdp::Channel;
use crate::contexts::{Installed, Look};
use crate::downloads::Download;
use crate::fault::{Fault, Result};
use crate::handles::Handle;
use crate::input::{Keyboard, Mouse};
use crate::launch::Chromium;
use crate::navigation::Loading;
use crate::network::{Paused, Requests, Socket};
use crate::screencast::Cast;
use crate::tracking::Message;
use crate::world::World;
use errand_protocol::Aside;
use errand_protocol::browser::*;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::Instant;
use tokio::sync::{mpsc, oneshot};

pub struct Context {
    pub id: String,
    pub look: Look,
    /// The script is told nothing of it.
    pub hidden: bool,
    /// Whether each tab that was asked for, and not yet confirmed, is to be hidden.
    pub tabs_to_come: VecDeque<bool>,
    pub topics: Vec<Topic>,
    pub headers: Vec<Pair>,
    pub credentials: Vec<SiteCredentials>,
    pub offline: bool,
    pub position: Option<Geolocation>,
    pub scripts: Vec<Installed>,
    /// Those that may have storage.
    pub origins: BTreeSet<String>,
    pub client: Option<reqwest::Client>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It shows nothing yet, and never will if its address turns out to be a download.
    Opening,
    Announced,
    /// One of our own, whose every request is answered with an empty page.
    Hidden,
}

#[derive(Clone)]
pub struct LocatorHandler {
    pub ticket: Ticket,
    pub subject: Subject,
    pub wait_after: bool,
}

pub struct Page {
    pub target: String,
    pub channel: Channel,
    pub context: ContextKey,
    pub opener: Option<PageKey>,
    pub main: FrameKey,
    pub standing: Standing,
    pub crashed: bool,
    pub viewport: Size,
    pub media: Media,
    pub headers: Vec<Pair>,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    /// Held from finding an element to acting on it, so that actions made side by side do not take each other's focus.
    pub turn: Arc<tokio::sync::Mutex<()>>,
    /// Held for a screenshot, after which Chromium puts back the size that the page had before it.
    pub camera: Arc<tokio::sync::Mutex<()>>,
    pub frames_made: u32,
    pub handlers: Vec<LocatorHandler>,
    pub handling: Option<Ticket>,
    pub messages: VecDeque<Message>,
    pub errors: VecDeque<(Instant, PageError)>,
}

pub struct Frame {
    pub id: String,
    pub page: PageKey,
    pub parent: Option<FrameKey>,
    /// Its number in refs: 0 for the main frame.
    pub number: u32,
    pub channel: Channel,
    pub url: String,
    pub name: String,
    pub crashed: bool,
    pub own_world: Option<World>,
    pub agent_world: Option<World>,
    /// The element that holds it, as an object of its parent's agent.
    pub owner: Option<String>,
    pub loading: Loading,
}

pub struct Worker {
    pub target: String,
    pub world: Option<World>,
}

/// A target that we are attached to: a page, a cross-site frame or a worker.
#[derive(Clone)]
pub struct Attached {
    pub channel: Channel,
    pub context: ContextKey,
    pub page: Option<PageKey>,
    /// The topmost frame in it, or for a worker the frame that it belongs to.
    pub frame: Option<FrameKey>,
    pub worker: Option<WorkerKey>,
}

pub struct State {
    pub me: Weak<Driver>,
    pub browser: Channel,
    pub scratch: PathBuf,
    /// Set if the browser is a remote one.
    pub afar: Option<crate::remote::Afar>,
    /// Files and folders that the user gave the script, which it may read though they are not the run's.
    pub given: Vec<PathBuf>,
    pub fenced: crate::fence::Fenced,
    /// How the run's first context looks.
    pub look: Look,
    pub emulation: Emulation,
    /// How many runs had the first tab before this one.
    pub earlier_uses: u32,
    /// Set if the first tab is to be wiped for another run.
    pub traces: Option<crate::wipe::Traces>,
    pub events: Option<mpsc::UnboundedSender<BrowserEvent>>,
    pub closing: bool,
    pub disconnected: bool,
    pub contexts: Table<ContextKey, Context>,
    pub pages: Table<PageKey, Page>,
    pub frames: Table<FrameKey, Frame>,
    pub workers: Table<WorkerKey, Worker>,
    pub handles: Table<HandleKey, Handle>,
    pub dialogs: Table<DialogKey, DialogInfo>,
    pub downloads: Table<DownloadKey, Download>,
    pub routes: Table<RouteKey, Paused>,
    pub sockets: Table<SocketKey, Socket>,
    pub requests: Requests,
    /// By session id.
    pub attached: HashMap<String, Attached>,
    /// Requests that were given credentials, which a second challenge shows to be wrong.
    pub challenged: VecDeque<(String, bool)>,
    /// The frame ids and openers of tabs that closed before they showed anything, as one that downloads does.
    pub stillborn: VecDeque<(String, Option<PageKey>)>,
    pub documents: crate::walls::Documents,
    pub trail: crate::checkpoint::Trail,
    pub tickets: HashMap<Ticket, oneshot::Sender<Option<PageError>>>,
    pub current: Option<PageKey>,
    pub cast: Cast,
    /// Set while the user has taken over.
    pub helm: Option<crate::takeover::Helm>,
    pub window: crate::visible::Window,
    pub secrets: crate::secrets::Secrets,
    /// When the latest call that may have changed something began and ended.
    pub last_action: Option<(Instant, Instant)>,
    /// The calls on elements that are under way, among some that have ended.
    pub on_elements: Vec<Weak<super::Job>>,
    pub happened: VecDeque<String>,
    pub asides: VecDeque<(Instant, Aside)>,
}

impl State {
    pub fn new(me: Weak<Driver>, chromium: &Chromium, look: Look) -> Self {
        Self {
            me,
            browser: chromium.channel.clone(),
            scratch: chromium.scratch.clone(),
            afar: None,
            given: Vec::new(),
            fenced: Default::default(),
            look,
            emulation: Emulation::default(),
            earlier_uses: 0,
            traces: None,
            events: None,
            closing: false,
            disconnected: false,
            contexts: Table::new(ContextKey),
            pages: Table::new(PageKey),
            frames: Table::new(FrameKey),
            workers: Table::new(WorkerKey),
            handles: Table::new(HandleKey),
            dialogs: Table::new(DialogKey),
            downloads: Table::new(DownloadKey),
            routes: Table::new(RouteKey),
            sockets: Table::new(SocketKey),
            requests: Requests::default(),
            attached: HashMap::new(),
            challenged: VecDeque::new(),
            stillborn: VecDeque::new(),
            documents: Default::default(),
            trail: Default::default(),
            tickets: HashMap::new(),
            current: None,
            cast: Cast::new(&chromium.version),
            helm: None,
            window: Default::default(),
            secrets: Default::default(),
            last_action: None,
            on_elements: Vec::new(),
            happened: VecDeque::new(),
            asides: VecDeque::new(),
        }
    }

    pub fn emit(&self, event: BrowserEvent) {
        if let Some(events) = &self.events {
            drop(events.send(event));
        }
    }

    /// Notes something for the agent's next observation.
    pub fn note(&mut self, line: String) {
        if self.events.is_some() {
            push_bounded(&mut self.happened, line, 30);
        }
    }

    pub fn context(&mut self, key: ContextKey) -> Result<&mut Context> {
        self.contexts.get_mut(&key).ok_or(Fault::Closed)
    }

    pub fn page(&mut self, key: PageKey) -> Result<&mut Page> {
        self.pages.get_mut(&key).ok_or(Fault::Closed)
    }

    pub fn frame(&mut self, key: FrameKey) -> Result<&mut Frame> {
        self.frames.get_mut(&key).ok_or(Fault::FrameDetached)
    }

    pub fn frame_by_id(&self, id: &str) -> Option<FrameKey> {
        self.frames.key_where(|frame| frame.id == id)
    }

    pub fn page_of(&self, frame: FrameKey) -> Option<&Page> {
        self.pages.get(&self.frames.get(&frame)?.page)
    }

    /// The main frame first, and every frame after its parent.
    pub fn frames_of(&self, page: PageKey) -> Vec<FrameKey> {
        self.frames.keys_where(|frame| frame.page == page)
    }

    pub fn is_announced(&self, page: PageKey) -> bool {
        self.pages.get(&page).is_some_and(|page| page.standing == Standing::Announced)
    }

    pub fn listens(&self, context: ContextKey, topic: Topic) -> bool {
        self.contexts.get(&context).is_some_and(|context| context.topics.contains(&topic))
    }

    pub fn page_listens(&self, key: PageKey, topic: Topic) -> bool {
        self.is_announced(key) && self.pages.get(&key).is_some_and(|page| self.listens(page.context, topic))
    }

    pub fn url_of(&self, page: PageKey) -> &str {
        self.pages.get(&page).and_then(|page| self.frames.get(&page.main)).map_or("", |frame| &frame.url)
    }

    pub fn frame_info(&self, key: FrameKey) -> Option<FrameInfo> {
        let frame = self.frames.get(&key)?;
        Some(FrameInfo { key, parent: frame.parent, url: frame.url.clone(), name: frame.name.clone() })
    }

    pub fn page_info(&self, key: PageKey) -> Result<PageInfo> {
        let page = self.pages.get(&key).ok_or(Fault::Closed)?;
        let frames = self.frames_of(key).into_iter().filter_map(|frame| self.frame_info(frame)).collect();
        Ok(PageInfo { key, context: page.context, opener: page.opener, viewport: page.viewport, frames })
    }
}
