// Generated from the Rust types by tests/bindings.rs. Do not edit.

/**
 * What a question is about. This is a stored format.
 */
export type About = { "type": "action" } & Act | { "type": "request" } & Act | { "type": "local_address", address: string, } | { "type": "evaluate", code: string, } | { "type": "command", command: string, folder: string, } | { "type": "repair", step: number, problem: string, } | { "type": "visible_browser", problem: string, };

/**
 * As much as is known of something that cannot be undone.
 */
export type Act = { 
/**
 * The words on what is pressed.
 */
control: string | null, 
/**
 * Where the form or the request goes, without its query.
 */
address: string | null, 
/**
 * Never a password, a secret or a whole card number.
 */
fields: Array<FormField>, 
/**
 * How many more fields there are.
 */
more_fields: number, 
/**
 * Set if the answer may be "always".
 */
step: SkillStep | null, };

/**
 * An action as the script made it, and what the script got back.
 */
export type ActionDetail = { 
/**
 * Its line, in a played script.
 */
code: string | null, call: Call, reply: { Ok : JsonValue } | { Err : Thrown } | null, };

export type ActionPlace = { line: number, 
/**
 * Whether it has an element, so that another can be pointed at.
 */
is_aimed: boolean, 
/**
 * What the script reads from that element, in this action or a later one.
 */
sought: Sought | null, };

export type ActionView = { 
/**
 * The events with which it began and ended.
 */
began: Seq, ended: Seq | null, sentence: Sentence, effect: Effect, status: StepStatus, 
/**
 * In the script, or for the agent's steps in the step's code.
 */
line: number | null, 
/**
 * The page as the action met it.
 */
picture: Picture | null, 
/**
 * Where its target is in that picture.
 */
area: Area | null, };

export type ActionsView = { 
/**
 * Each with its place in the step.
 */
changed: Array<[number, ActionView]>, 
/**
 * The last event that this view covers.
 */
seq: Seq, };

/**
 * What a live run is doing while no step is.
 */
export type Activity = { "type": "starting" } | { "type": "thinking" } | { "type": "retrying", at: number, } | { "type": "rehearsing" } | { "type": "judging" };

/**
 * How the pointer gets to an element.
 */
export type Aim = { position?: Point, modifiers?: Array<string>, steps?: number, force: boolean, trial: boolean, noScroll: boolean, };

/**
 * A part of the viewport, in fractions of its width and height, so that it fits a picture of any size.
 */
export type Area = { x: number, y: number, width: number, height: number, };

/**
 * Something that a page did on the side. This is a stored format.
 */
export type Aside = { "type": "page_error", text: string, url: string, } | { "type": "failed_request", method: string, url: string, problem: string, } | { "type": "file", name: string, };

export type AsideView = { aside: Aside, 
/**
 * The place, in its step, of the action that it followed.
 */
action: number | null, };

export type AssumedValue = { param: string, value: string, };

export type Author = "user" | "model";

export type BatchId = string;

export type BatchOptions = { run: RunOptions, at_once: number | null, 
/**
 * The least time between two rows' arrivals at one site.
 */
pace_seconds: number | null, 
/**
 * If there are any, the other rows go on waiting.
 */
only_rows: Array<number>, 
/**
 * Also does the rows that failed without changing anything.
 */
retry_failed: boolean, 
/**
 * These are done again, whatever they changed.
 */
redo_rows: Array<number>, 
/**
 * A file that is kept up to date with the rows and their results.
 */
out: string | null, };

/**
 * Each is answered by the [`BatchResponse`] named beside it.
 */
export type BatchRequest = { "type": "preview", sheet: Sheet, limit: number, } | { "type": "start", sheet: Sheet, options: BatchOptions, } | { "type": "go_on", batch: BatchId, retry_failed: boolean, already_sent: SentChoice | null, } | { "type": "redo", batch: BatchId, row: number, } | { "type": "mark_done", batch: BatchId, rows: Array<number>, is_done: boolean, } | { "type": "stop", batch: BatchId, } | { "type": "allow_for_all", run: RunId, question: Seq, } | { "type": "get", batch: BatchId, only_rows: Array<number>, only_troubled: boolean, skip: number, limit: number, } | { "type": "save", batch: BatchId, path: string, } | { "type": "list" } | { "type": "delete", batch: BatchId, };

export type BatchResponse = { "type": "done" } | { "type": "preview", "value": SheetPreview } | { "type": "started", "value": BatchId } | { "type": "batch", "value": BatchView } | { "type": "batches", "value": Array<BatchSummary> };

/**
 * The command line prints it as JSON: add to it, and change nothing.
 */
export type BatchRow = { row: number, params: { [key in string]: string }, 
/**
 * None while it waits, or is left out.
 */
status: Status | null, run: RunId | null, result: JsonValue, error: Failure | null, 
/**
 * It did not succeed, and may have sent a change, so it is done again only when it is named.
 */
to_check: boolean, 
/**
 * The user says that it is done. `status` is still that of its run.
 */
marked_done: boolean, 
/**
 * The origin of the page on which it sent its change, if it did and that is known.
 */
site: string | null, 
/**
 * The name of the script that had sent it already, if it was left out for that reason.
 */
sent_by: string | null, };

export type BatchSummary = { batch: BatchId, title: string, 
/**
 * Where the rows came from, in the user's words.
 */
source: string, began: number, 
/**
 * `succeeded` only when every row has, or is marked as done.
 */
status: Status, counts: RowCounts, };

export type BatchView = { summary: BatchSummary, script: string, 
/**
 * The parameters that have a column.
 */
params: Array<string>, rows: Array<BatchRow>, 
/**
 * How many rows there are to page through.
 */
listed: number, under_way: Array<RowUnderWay>, 
/**
 * How many failed rows another try would do.
 */
retriable: number, 
/**
 * The first few at which rows may have sent a change.
 */
sites_to_check: Array<string>, is_stopping: boolean, seconds_left: number | null, 
/**
 * Why it did not succeed.
 */
error: Failure | null, 
/**
 * Why it ended early, or could not write its output.
 */
halt: Failure | null, 
/**
 * The later batch that took over its rows.
 */
went_on: BatchId | null, usage: Usage, };

/**
 * The values of replies that no call or event mentions, gathered so that TypeScript gets their types too.
 */
export type BrowserAnswer = Evaluated | Fetched | Normalized | DownloadEnd;

export type BrowserCall = { "method": "intl", expression: string, } | { "method": "element", subject: Subject, op: ElementOp, limit: Limit, } | { "method": "frame", frame: FrameKey, op: FrameOp, limit: Limit, } | { "method": "page", page: PageKey, op: PageOp, limit: Limit, } | { "method": "input", page: PageKey, op: InputOp, } | { "method": "context", context: ContextKey, op: ContextOp, } | { "method": "newContext", options: ContextOptions, } | { "method": "evaluate", realm: Realm, script: PageScript, } | { "method": "properties", handle: HandleKey, } | { "method": "dispose", handle: HandleKey, } | { "method": "answerDialog", dialog: DialogKey, accept: boolean, text: string | null, } | { "method": "download", download: DownloadKey, op: DownloadOp, } | { "method": "request", request: RequestKey, op: RequestOp, } | { "method": "route", route: RouteKey, op: RouteOp, } | { "method": "fetch", context: ContextKey, request: OwnRequest, limit: Limit, } | { "method": "wait", event: string, limit: Limit, } | { "method": "interrupt", ticket: Ticket, error: PageError | null, };

export type BrowserEvent = { "type": "disconnected" } | { "type": "contextClosed", context: ContextKey, } | { "type": "pageOpened", page: PageInfo, } | { "type": "pageClosed", page: PageKey, } | { "type": "pageCrashed", page: PageKey, } | { "type": "frameAttached", frame: FrameInfo, } | { "type": "frameDetached", frame: FrameKey, } | { "type": "frameNavigated", frame: FrameKey, url: string, name: string, newDocument: boolean, } | { "type": "navigationFailed", frame: FrameKey, url: string, error: string, } | { "type": "loaded", page: PageKey, state: LoadState, } | { "type": "dialogOpened", dialog: DialogInfo, } | { "type": "dialogClosed", dialog: DialogInfo, } | { "type": "downloadStarted", page: PageKey, download: DownloadKey, url: string, name: string, } | { "type": "fileChooser", page: PageKey, element: HandleInfo, multiple: boolean, } | { "type": "console", message: ConsoleInfo, } | { "type": "pageError", page: PageKey, error: PageError, place: SourcePlace, } | { "type": "request", exchange: Exchange, } | { "type": "response", exchange: Exchange, } | { "type": "requestEnded", exchange: Exchange, } | { "type": "routed", route: RouteKey, exchange: Exchange, } | { "type": "socket", page: PageKey, socket: SocketKey, url: string, news: SocketNews, } | { "type": "workerStarted", worker: WorkerKey, context: ContextKey, page: PageKey | null, url: string, } | { "type": "workerEnded", worker: WorkerKey, } | { "type": "bindingCalled", frame: FrameKey, name: string, call: string, args: Tokens, } | { "type": "handlerDue", page: PageKey, ticket: Ticket, };

/**
 * All that a browser shows besides the page.
 */
export type BrowserView = { 
/**
 * Differs between views that differ.
 */
stamp: number, tabs: Array<TabView>, can_go_back: boolean, can_go_forward: boolean, loading: boolean, 
/**
 * A keyword of the CSS property.
 */
cursor: string, 
/**
 * The selected text, ready to be copied. Never that of a password field.
 */
selection: string, prompt: Prompt | null, };

/**
 * Each is answered by the [`ByHandResponse`] named beside it. Handing the browser back finishes such a run.
 */
export type ByHandRequest = { "type": "sign_in", name: string, address: string, options: RunOptions, } | { "type": "renew", name: string, options: RunOptions, } | { "type": "record", name: string, address: string, options: RunOptions, } | { "type": "look", run: RunId, pointer: Pointer, sought: Sought, } | { "type": "collect", run: RunId, name: string, code: string, gathering: Gathering, } | { "type": "remove", run: RunId, place: number, };

export type ByHandResponse = { "type": "done" } | { "type": "started", "value": RunId } | { "type": "sighted", "value": Sighting | null };

/**
 * Everything that a script can do to the world.
 */
export type Call = { "to": "browser", "call": BrowserCall } | { "to": "host", "call": HostCall };

/**
 * The sandbox numbers its calls from 1, in the order in which it makes them.
 */
export type CallId = number;

/**
 * An item of the timeline: a step, a stretch of calls outside any step, or a note.
 */
export type Card = { 
/**
 * Its place on the timeline, from 0. A later card with the same index replaces it.
 */
index: number, body: CardBody, };

export type CardBody = { "type": "step", "value": StepView } | { "type": "take_over", "value": TakeOverView } | { "type": "note", "value": Note };

export type CardId = string;

export type CellReading = { notation: Notation, means: string, };

export type ChangedRow = { 
/**
 * What a person would call the row.
 */
label: string, cells: Array<JsonValue>, 
/**
 * Of an altered row: the place of each cell that differs, and what it held.
 */
was: Array<[number, JsonValue]>, };

export type Check = "passed" | "partial" | "failed" | "none";

export type Chip = "value" | "target" | "destination";

export type ClientCertificate = { origin: string, 
/**
 * The certificate and its key, as PEM. One that is given by its path stays out of the run's record.
 */
parts: Array<Upload>, };

/**
 * What went wrong, for a program to match on. These names are part of the command line's JSON.
 */
export type Code = "bad_request" | "bad_parameter" | "bad_settings" | "not_found" | "no_display" | "no_browser" | "browser_crashed" | "no_model" | "wrong_key" | "model_unreachable" | "model_failed" | "site_unreachable" | "blocked" | "script_syntax" | "script_failed" | "action_failed" | "stale_ref" | "not_supported" | "check_failed" | "gave_up" | "over_budget" | "needs_consent" | "needs_user" | "signed_out" | "declined" | "practice" | "stopped" | "interrupted" | "storage" | "internal";

/**
 * A column whose cells can be read in two ways, with the first such cell.
 */
export type ColumnDoubt = { param: string, column: string, row: number, value: string, readings: Array<CellReading>, answer: Notation | null, };

export type ColumnMatch = { param: Param, column: string | null, };

export type ColumnSource = { "text": string } | { "link": string } | { "heading": string };

export type ComparedStep = { card: number, 
/**
 * Without its actions.
 */
step: StepView, };

/**
 * The same step in two runs. One side is missing where only the other run had it.
 */
export type ComparedSteps = { left: ComparedStep | null, right: ComparedStep | null, difference: Difference | null, };

export type Comparison = { left: RunSummary, right: RunSummary, rows: Array<ComparedSteps>, same_result: boolean, };

export type Consent = "ask" | "given" | "unattended";

/**
 * Each is answered by `Consents`: those that stand afterwards.
 */
export type ConsentRequest = { "type": "list" } | { "type": "always", run: RunId, question: Seq, } | { "type": "withdraw", id: string, };

export type ConsoleInfo = { context: ContextKey, page: PageKey | null, worker: WorkerKey | null, kind: string, text: string, args: Array<HandleInfo>, place: SourcePlace, timestamp: number, };

/**
 * Text stays text, so that secrets can be put into it and taken out of it.
 */
export type Content = { "text": string } | { "base64": string };

export type ContextKey = number;

export type ContextOp = { "op": "newPage", background: boolean, } | { "op": "close" } | { "op": "listen", topics: Array<Topic>, } | { "op": "cookies", urls: Array<string>, } | { "op": "addCookies", cookies: Array<CookieInfo>, } | { "op": "clearCookies", only: Array<CookieInfo> | null, } | { "op": "storage", extras: StorageExtras, } | { "op": "setStorage", state: StorageState, } | { "op": "grant", permissions: Array<string>, origin: string | null, } | { "op": "clearPermissions" } | { "op": "setPosition", position: Geolocation | null, } | { "op": "setOffline", offline: boolean, } | { "op": "setHeaders", headers: Array<Pair>, } | { "op": "setCredentials", credentials: Array<SiteCredentials>, } | { "op": "install", ticket: Ticket, page: PageKey | null, script: InitScript, } | { "op": "uninstall", ticket: Ticket, };

/**
 * What is left out is as in the run's first context.
 */
export type ContextOptions = { viewport?: Size | null, screen?: Size | null, deviceScaleFactor?: number | null, isMobile?: boolean | null, hasTouch?: boolean | null, userAgent?: string | null, locale?: string | null, timeZone?: string | null, proxy?: ProxyOptions | null, media?: Media | null, javaScriptEnabled?: boolean | null, bypassCsp?: boolean | null, ignoreHttpsErrors?: boolean | null, acceptDownloads?: boolean | null, blockServiceWorkers?: boolean | null, certificates?: Array<ClientCertificate> | null, };

export type CookieInfo = { name: string, value: string, domain: string, path: string, 
/**
 * Seconds since the Unix epoch, or -1 for a cookie that ends with the session.
 */
expires: number, httpOnly: boolean, secure: boolean, sameSite?: string, partitionKey?: string, };

export type DayOfMonth = { "type": "numbered", "value": number } | { "type": "last" } | { "type": "first_working" } | { "type": "last_working" };

/**
 * What became of a run's files. This is a stored format.
 */
export type Delivered = { folder: string, files: Array<DeliveredFile>, warnings: Array<string>, };

export type DeliveredFile = { 
/**
 * Its name among the run's files.
 */
file: string, 
/**
 * Its path inside the folder, with forward slashes.
 */
name: string, 
/**
 * The folder has the same bytes already, or was given them before, under `name`.
 */
skipped: boolean, };

/**
 * This is a stored format.
 */
export type Delivery = { folder: string, 
/**
 * Such as `{year}-{month}/{supplier}-{number}.pdf`. With an empty one, files keep their names.
 */
pattern: string, };

/**
 * What a pattern would make of a run's files. Nothing is copied.
 */
export type DeliveryPreview = { 
/**
 * Each file, and the name that it would get.
 */
names: Array<[string, string]>, 
/**
 * All that a pattern can hold for the first file.
 */
fields: Array<string>, warnings: Array<string>, };

export type Device = "desktop" | "phone" | "tablet";

export type DialogInfo = { key: DialogKey, context: ContextKey, page: PageKey, kind: string, message: string, defaultValue: string, };

export type DialogKey = number;

/**
 * The first way in which two steps differ.
 */
export type Difference = "only_one" | "outcome" | "title" | "actions" | "output" | "address";

/**
 * Sizes are in bytes.
 */
export type DiskUse = { runs: number, 
/**
 * Runs that can still be restored, and still take room.
 */
deleted_runs: number, records: number, pictures: number, files: number, checkpoints: number, scripts: number, 
/**
 * The rest of the data folder, such as settings, caches and copies of a damaged database.
 */
other: number, total: number, };

export type DownloadEnd = { "path": string } | { "failure": string };

export type DownloadKey = number;

export type DownloadOp = { "op": "finish" } | { "op": "saveAs", path: string, } | { "op": "cancel" } | { "op": "delete" };

/**
 * A value in a script that can become a parameter, or a parameter that the script has.
 */
export type DraftValue = { 
/**
 * As the run used it. A date is year-month-day, however the site writes it.
 */
value: string, 
/**
 * The task's own words for it.
 */
said: string | null, 
/**
 * The title of the first step that uses it.
 */
step: string | null, 
/**
 * The script has this parameter already, so its name and type stay.
 */
declared: boolean, 
/**
 * It becomes a parameter.
 */
varies: boolean, name: string, kind: ParamKind, description: string, 
/**
 * As typed, so a date may be relative. Without one the parameter is required.
 */
default: string | null, 
/**
 * What a `choice` may be.
 */
options: Array<string>, 
/**
 * For a dropdown that a recording left as it was, its place among those. Unless it varies, the page decides.
 */
untouched: number | null, };

/**
 * A batch that has done some of the same rows with the same script.
 */
export type EarlierBatch = { batch: BatchId, began: number, 
/**
 * How many rows would not be done again.
 */
kept: number, 
/**
 * How many of those have sent a change, or may have.
 */
changed: number, };

export type Edited = { "type": "saved", note: string, undo: VersionId | null, params: { [key in string]: string }, } | { "type": "warned", warnings: Array<string>, };

/**
 * What a call does to the page.
 */
export type Effect = "acts" | "evaluates" | "reads" | "waits";

export type ElementOp = { "op": "click", aim: Aim, press: Press, waitAfter: boolean, } | { "op": "hover", aim: Aim, } | { "op": "tap", aim: Aim, } | { "op": "setChecked", checked: boolean, aim: Aim, } | { "op": "dragTo", aim: Aim, target: Subject, targetPosition: Point | null, } | { "op": "drop", files: Array<Upload>, data: Array<Pair>, position: Point | null, } | { "op": "fill", value: string, force: boolean, } | { "op": "select", options: Array<OptionChoice>, force: boolean, } | { "op": "setFiles", files: Array<Upload>, } | { "op": "press", key: string, delay: number, waitAfter: boolean, } | { "op": "type", text: string, delay: number, } | { "op": "focus" } | { "op": "blur" } | { "op": "selectText", force: boolean, } | { "op": "scrollIntoView" } | { "op": "dispatch", event: string, init: Tokens, handles: Array<HandleKey>, } | { "op": "read", what: Reading, } | { "op": "is", state: ElementState, } | { "op": "count" } | { "op": "boundingBox" } | { "op": "waitFor", state: ElementState, keep: boolean, } | { "op": "query", all: boolean, } | { "op": "evaluate", script: PageScript, over: Over, } | { "op": "waitForFunction", script: PageScript, } | { "op": "expect", expectation: Expectation, } | { "op": "outline", options: OutlineOptions, } | { "op": "screenshot", options: ShotOptions, } | { "op": "normalize" } | { "op": "contentFrame" } | { "op": "ownerFrame" } | { "op": "highlight", style: string | null, } | { "op": "hideHighlight" };

export type ElementState = "attached" | "detached" | "visible" | "hidden" | "stable" | "enabled" | "disabled" | "editable" | "checked";

/**
 * How a run's browser presents itself. What is left out is as on this computer, at 1280 × 800.
 */
export type Emulation = { device: Device, 
/**
 * A language tag, such as `de-DE`.
 */
locale: string | null, 
/**
 * An IANA name, such as `Europe/Berlin`.
 */
time_zone: string | null, 
/**
 * Such as `http://user:password@host:3128` or `socks5://host:1080`.
 */
proxy: string | null, };

export type Evaluated = { "value": Tokens } | { "handle": HandleInfo };

/**
 * Events only say that something changed; a front door asks for the new state. So none is needed twice or in order.
 */
export type Event = { "type": "run_changed", run: RunId, } | { "type": "batch_changed", batch: BatchId, } | { "type": "history_changed" } | { "type": "results_changed" } | { "type": "skills_changed" } | { "type": "thinking", run: RunId, text: string, } | { "type": "script_changed", path: string, } | { "type": "schedules_changed" };

export type Example = { id: string, name: string, description: string, };

export type Excerpt = { before: string, found: string, after: string, };

/**
 * A request with all that is known of it so far. Events carry it whole, since a script may start listening when
 * the request is already under way.
 */
export type Exchange = { key: RequestKey, context: ContextKey, frame: FrameKey | null, serviceWorker: WorkerKey | null, url: string, method: string, resourceType: string, navigation: boolean, headers: Array<Pair>, body: Content | null, redirectedFrom: Exchange | null, response: ResponseHead | null, failure: string | null, timing: RequestTiming, };

export type ExpectTest = { "library": JsonValue } | { "script": PageScript };

export type Expectation = { 
/**
 * The first line of the error, such as `expect(locator).not.toBeVisible() failed`.
 */
headline: string, 
/**
 * What is claimed, as it reads after the element's name: `has the text`, `is not visible`.
 */
claim: string, 
/**
 * What follows the claim, if anything.
 */
wanted: string | null, 
/**
 * The error's line on what was expected.
 */
expected: string, isNot: boolean, 
/**
 * Whether the claim is about the page, and the subject only its root.
 */
ofPage: boolean, test: ExpectTest, };

export type ExportForm = "page" | "folder";

export type Exported = { path: string, warnings: Array<string>, };

/**
 * An error as the user meets it. `message` names the cause and the next move, in plain words.
 */
export type Failure = { code: Code, message: string, step: number | null, line: number | null, 
/**
 * The technical wording, where there is one.
 */
detail?: string, };

export type Fetched = { url: string, head: ResponseHead, body: Content, timing: RequestTiming, };

export type Finding = { subject: string, health: Health, message: string, };

/**
 * Each is answered by the [`FixAnswer`] named beside it. An action is named by the event with which it began.
 */
export type Fix = { "type": "read" } | { "type": "find_value", action: Seq, chip: Chip, } | { "type": "find_action", action: Seq, } | { "type": "edit", edit: ScriptEdit, base: string | null, anyway: boolean, } | { "type": "propose", wish: string, step: StepRef | null, } | { "type": "check", source: string, } | { "type": "hold", unsaved: Unsaved | null, } | { "type": "set_aside", source: string, } | { "type": "combine", unsaved: Unsaved, } | { "type": "restore", version: VersionId, } | { "type": "list_versions" } | { "type": "get_version", version: VersionId, };

export type FixAnswer = { "type": "done" } | { "type": "state", "value": ScriptState } | { "type": "parts", "value": Array<ValuePart> } | { "type": "action", "value": ActionPlace | null } | { "type": "edited", "value": Edited } | { "type": "proposal", "value": Proposal } | { "type": "mistakes", "value": Array<Mistake> } | { "type": "versions", "value": Array<Version> } | { "type": "source", "value": string };

/**
 * A run that gave nothing, or another shape than the skill's examples.
 */
export type Flag = { run: RunId, why: string, };

export type FormField = { label: string, value: string, };

export type FoundResult = { card: CardId | null, 
/**
 * The run that was named, or the card's newest result.
 */
result: ResultRef | null, };

export type FoundRun = { summary: RunSummary, 
/**
 * The first site that it went to.
 */
site: string | null, 
/**
 * Where the words were found, unless the title has them all.
 */
excerpt: Excerpt | null, started_by: StartedBy | null, 
/**
 * The names and values that a script was played with, which tell its runs apart. No password is among them.
 */
given: Array<[string, string]>, 
/**
 * If it is the latest rerun of its task, the runs of that task that did not succeed.
 */
earlier_tries: Array<RunId>, };

export type FrameInfo = { key: FrameKey, parent: FrameKey | null, url: string, name: string, };

export type FrameKey = number;

export type FrameOp = { "op": "goto", url: string, referer: string | null, until: LoadState, } | { "op": "reload", until: LoadState, } | { "op": "travel", forward: boolean, until: LoadState, } | { "op": "arrival", until: LoadState, } | { "op": "waitForLoad", until: LoadState, } | { "op": "setContent", html: string, until: LoadState, } | { "op": "content", shadow: boolean, } | { "op": "title" } | { "op": "waitForFunction", script: PageScript, interval: number | null, } | { "op": "owner" } | { "op": "answerBinding", call: string, failed: boolean, value: Tokens, handles: Array<HandleKey>, };

export type GatheredColumn = { name: string, source: ColumnSource, 
/**
 * From the first rows.
 */
samples: Array<string>, };

/**
 * This is a stored format.
 */
export type Gathering = { "type": "value", 
/**
 * What the page calls it, or nothing.
 */
label: string, text: string, } | { "type": "rows", label: string, count: number, columns: Array<GatheredColumn>, 
/**
 * The locator of the control that leads to more rows.
 */
next: string | null, };

export type Geolocation = { latitude: number, longitude: number, accuracy: number, };

/**
 * Something that the user does in the live view. It goes to the current tab, and is never stored.
 */
export type Gesture = { "type": "mouse_move", at: Spot, held: HeldKeys, } | { "type": "mouse_down", at: Spot, held: HeldKeys, button: MouseButton, count: number, } | { "type": "mouse_up", at: Spot, held: HeldKeys, button: MouseButton, count: number, } | { "type": "wheel", at: Spot, held: HeldKeys, by: Point, } | { "type": "key_down", stroke: Keystroke, } | { "type": "key_up", stroke: Keystroke, } | { "type": "compose", text: string, } | { "type": "insert", text: string, } | { "type": "paste", text: string, } | { "type": "open", address: string, } | { "type": "back" } | { "type": "forward" } | { "type": "reload" } | { "type": "new_tab" } | { "type": "show_tab", tab: PageKey, } | { "type": "close_tab", tab: PageKey, } | { "type": "accept", value: string | null, } | { "type": "give_files", paths: Array<string>, } | { "type": "dismiss" };

/**
 * From the least trusted to the most.
 */
export type Grade = "hint" | "partly_checked" | "verified";

/**
 * A group as the user filled it in. This is a stored format.
 */
export type Group = { name: string, members: Array<GroupMember>, 
/**
 * The usual values of the shared parameters, as typed.
 */
params: { [key in string]: string }, 
/**
 * In place of the skills' own.
 */
delivery: Delivery | null, };

/**
 * The name of the group's folder. Renaming the group keeps it.
 */
export type GroupId = string;

/**
 * A skill can be a member twice, as for two accounts.
 */
export type GroupMember = { skill: SkillId, 
/**
 * What its rows are labelled with. Saving puts the skill's name in place of an empty one.
 */
name: string, 
/**
 * Values of its own, as typed, which no shared one replaces.
 */
params: { [key in string]: string }, 
/**
 * In place of the skill's own, which `None` leaves it. With an empty list it starts signed out.
 */
sign_ins: Array<string> | null, };

/**
 * Each is answered by the [`GroupResponse`] named beside it. A group's name can stand for its id.
 */
export type GroupRequest = { "type": "list" } | { "type": "get", group: GroupId, } | { "type": "save", group: GroupId | null, form: Group, } | { "type": "delete", group: GroupId, } | { "type": "play", group: GroupId, params: { [key in string]: string }, options: RunOptions, } | { "type": "retry", group: GroupId, round: number | null, options: RunOptions, } | { "type": "stop", group: GroupId, round: number | null, } | { "type": "get_round", group: GroupId, round: number | null, ended: boolean, };

export type GroupResponse = { "type": "done" } | { "type": "groups", "value": Array<GroupView> } | { "type": "group", "value": GroupView } | { "type": "round", "value": GroupRound };

/**
 * One playing of a group, and the command line's JSON for it.
 */
export type GroupRound = { group: GroupId, name: string, 
/**
 * The rows of the members that succeeded, in the members' order.
 */
result: Array<JsonValue>, 
/**
 * The column that holds each row's member.
 */
source_column: string, 
/**
 * From 1, in each group.
 */
round: number, began: number, 
/**
 * It has `succeeded` only if every member has.
 */
status: Status, members: Array<MemberRun>, };

export type GroupView = { group: GroupId, 
/**
 * Those that some member has no value of its own for, with the group's usual values as defaults.
 */
shared: Array<Param>, 
/**
 * Newest first. A list of groups has only the latest of each.
 */
rounds: Array<RoundSummary>, 
/**
 * Why its file cannot be read.
 */
problem: Failure | null, name: string, members: Array<GroupMember>, 
/**
 * The usual values of the shared parameters, as typed.
 */
params: { [key in string]: string }, 
/**
 * In place of the skills' own.
 */
delivery: Delivery | null, };

export type HandleInfo = { key: HandleKey, preview: string, 
/**
 * Set for a node: the frame in whose world the handle lives.
 */
frame: FrameKey | null, };

export type HandleKey = number;

export type Health = "good" | "limited" | "broken";

/**
 * The sum of 1 for Alt, 2 for Control, 4 for Meta and 8 for Shift.
 */
export type HeldKeys = number;

/**
 * Each is answered by the [`HistoryResponse`] named beside it.
 */
export type HistoryRequest = { "type": "find", filter: RunFilter, limit: number, } | { "type": "list_sites" } | { "type": "rename", run: RunId, name: string, } | { "type": "pin", run: RunId, pinned: boolean, } | { "type": "delete", runs: Array<RunId>, } | { "type": "restore", runs: Array<RunId>, } | { "type": "free", runs: Array<RunId> | null, } | { "type": "measure_disk" } | { "type": "export", run: RunId, form: ExportForm, path: string, } | { "type": "import", path: string, } | { "type": "get_trouble" } | { "type": "dismiss_trouble" };

export type HistoryResponse = { "type": "done" } | { "type": "found", "value": Array<FoundRun> } | { "type": "sites", "value": Array<string> } | { "type": "disk_use", "value": DiskUse } | { "type": "exported", "value": Exported } | { "type": "imported", "value": Imported } | { "type": "trouble", "value": StorageTrouble | null };

/**
 * Calls that the bridge answers itself, with null unless noted.
 */
export type HostCall = { "method": "stepStart", title: string, once: boolean, } | { "method": "stepEnd", output: string | null, error: Thrown | null, } | { "method": "ask", question: string, secret: boolean, } | { "method": "handOver", reason: string, } | { "method": "collect", rows: Array<JsonValue>, key: string | null, of: number | null, restart: boolean, } | { "method": "openSkill", name: string, params: { [key in string]: JsonValue }, } | { "method": "remember", skill: SkillId | null, values: { [key in string]: JsonValue }, removed: Array<string>, } | { "method": "sleep", ms: number, } | { "method": "cancel", call: CallId, } | { "method": "readFile", path: string, } | { "method": "writeFile", path: string, base64: string, } | { "method": "listFiles", path: string, };

export type Imported = { run: RunId, title: string, 
/**
 * It was in History already, and nothing was added.
 */
was_known: boolean, warnings: Array<string>, };

export type InitScript = { "source": string } | { "binding": string } | { "sockets": string };

export type Input = { 
/**
 * What the sandbox's clock reads until the next input.
 */
now: number, message: Message, };

export type InputOp = { "op": "keyDown", key: string, } | { "op": "keyUp", key: string, } | { "op": "keyPress", key: string, delay: number, } | { "op": "type", text: string, delay: number, } | { "op": "insertText", text: string, } | { "op": "mouseMove", to: Point, steps: number, } | { "op": "mouseDown", button: MouseButton, count: number, } | { "op": "mouseUp", button: MouseButton, count: number, } | { "op": "mouseClick", at: Point, press: Press, } | { "op": "wheel", by: Point, } | { "op": "tap", at: Point, };

export type Inquiry = { id: Seq, kind: InquiryKind, text: string, };

export type InquiryKind = { "type": "question" } | { "type": "secret" } | { "type": "hand_over" } | { "type": "budget" };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyPlace = "keychain" | "file" | "environment";

/**
 * A key as the user's own keyboard has it, in the terms of a `KeyboardEvent`.
 */
export type Keystroke = { key: string, code: string, key_code: number, location: number, repeat: boolean, 
/**
 * What it types, if anything.
 */
text: string | null, held: HeldKeys, };

/**
 * A key itself never leaves the engine.
 */
export type KnownKey = { provider: string, 
/**
 * The address that it was saved for.
 */
base_url: string | null, place: KeyPlace, };

/**
 * The last time that a step worked.
 */
export type LastSuccess = { run: RunId, began: number, picture: Picture, 
/**
 * Where the target of the action that fails now was in that picture.
 */
area: Area | null, };

export type Learned = { 
/**
 * Those that are new or changed.
 */
skills: Array<LearnedSkill>, 
/**
 * How many runs the library had learned from before.
 */
known: number, skipped: Array<SkippedRun>, warnings: Array<string>, usage: Usage, };

export type LearnedSkill = { skill_id: SkillId, name: string, source_path: string, is_new: boolean, grade: Grade, grade_note: string, wordings: Array<string>, 
/**
 * How many runs it gained as examples.
 */
runs: number, };

/**
 * How long a call may take.
 */
export type Limit = { 
/**
 * In milliseconds. Zero is no limit.
 */
timeout: number, ticket?: Ticket, };

/**
 * What a task may use before the user is asked for more.
 */
export type Limits = { 
/**
 * Requests to the model.
 */
steps: number, 
/**
 * In US dollars.
 */
cost: number, minutes: number, };

export type ListOption = { 
/**
 * Among all of the list's options, of which hidden ones are left out here.
 */
place: number, label: string, group: string | null, disabled: boolean, };

/**
 * What is not known of it is none.
 */
export type ListedModel = { name: string, context_tokens: number | null, tools: boolean | null, vision: boolean | null, price: ModelPrice | null, };

export type LoadState = "commit" | "domcontentloaded" | "load" | "networkidle";

export type LocalServer = { provider: string, base_url: string, models: Array<ListedModel>, };

export type MatchRule = { 
/**
 * The columns that tell which row is which. With none, Errand proposes them.
 */
key: Array<string>, ignored: Array<string>, };

/**
 * A number over time.
 */
export type Measure = { name: string, 
/**
 * Oldest first.
 */
points: Array<MeasurePoint>, };

export type MeasurePoint = { of: ResultRef, at: number, number: number, 
/**
 * As the result has it, such as "$24.90".
 */
text: string, };

/**
 * Values of CSS media features. A field that is left out stays as it is, and an empty one is no longer emulated.
 */
export type Media = { media?: string | null, colorScheme?: string | null, reducedMotion?: string | null, forcedColors?: string | null, contrast?: string | null, };

export type MemberRun = { name: string, skill: SkillId, 
/**
 * Its latest: a rerun takes the place of the run that it goes on from. One that could not start has none.
 */
run: RunId | null, status: Status, error: Failure | null, 
/**
 * Whether "Retry failed" would do it.
 */
can_retry: boolean, };

/**
 * One thing that a run did otherwise than its script says. This is a stored format.
 */
export type Mend = { step: number | null, by_model: boolean, 
/**
 * A whole sentence.
 */
text: string, };

/**
 * Each is answered by `Repairs`, as they stand afterwards. With `run`, it is refused if a later run has taken that
 * one's place, so that nothing unseen is agreed to.
 */
export type MendRequest = { "type": "get" } | { "type": "accept", run: RunId | null, } | { "type": "discard", run: RunId | null, } | { "type": "expect", run: RunId | null, };

/**
 * `Load`, `Play`, `Snippet` and `Conclude` each start a job, which ends in one [`Output::Finished`]. One job runs at a time.
 */
export type Message = { "type": "begin", seed: number, timeZone: string, 
/**
 * What the agent's snippets have as `params`.
 */
params: { [key in string]: JsonValue }, } | { "type": "load", source: string, } | { "type": "open", opening: Opening, secretTag: string, } | { "type": "recall", memory: { [key in string]: JsonValue }, } | { "type": "play", params: { [key in string]: JsonValue }, } | { "type": "snippet", code: string, } | { "type": "conclude" } | { "type": "probe" } | { "type": "reply", call: CallId, reply: { Ok : JsonValue } | { Err : Thrown }, } | { "type": "event", event: BrowserEvent, };

/**
 * A script's `meta` export.
 */
export type Meta = { name: string | null, description: string | null, params: Array<Param>, };

/**
 * `from` and `to` count UTF-16 units, as an editor does.
 */
export type Mistake = { from: number, to: number, message: string, 
/**
 * Whether the script cannot start at all.
 */
is_fatal: boolean, };

/**
 * US dollars per million tokens.
 */
export type ModelPrice = { input: number, output: number, };

export type ModelRequest = { seq: Seq, purpose: Purpose, 
/**
 * How many steps had begun.
 */
after_step: number, };

export type MouseButton = "left" | "right" | "middle";

export type NewStep = { title: string, 
/**
 * Code, such as `await page.getByLabel('Name').fill('Ann');`.
 */
statements: Array<string>, once: boolean, };

export type Normalized = { selector: string, code: string, };

export type Notation = "day_first" | "month_first" | "decimal_point" | "decimal_comma";

/**
 * Something that happened between steps and that the user should know of.
 */
export type Note = { tone: Tone, text: string, };

/**
 * One time that a schedule ran. This is a stored format.
 */
export type Occurrence = { due: number, 
/**
 * What its relative dates counted from, as year-month-day.
 */
day: string, 
/**
 * How many earlier times were missed, which this one stands in for.
 */
missed: number, 
/**
 * One, or one for each skill of a group. None if it could not start.
 */
runs: Array<RunId>, status: Status, alerts: Array<ScheduleAlert>, 
/**
 * It had alerts, which the user has not yet seen in the window.
 */
unread: boolean, };

/**
 * The context and the blank page that a run starts with.
 */
export type Opening = { version: string, page: PageInfo, };

/**
 * Every field that is set must match.
 */
export type OptionChoice = { valueOrLabel?: string, value?: string, label?: string, index?: number, handle?: HandleKey, };

/**
 * What a run was asked to do.
 */
export type Origin = { kind: RunKind, 
/**
 * The task, or the script's name.
 */
title: string, start_url: string | null, 
/**
 * `PROVIDER/NAME`. A `scripted/` one is a file of replies and no model, which the user must be told.
 */
model: string | null, max_steps: number | null, params: { [key in string]: JsonValue }, 
/**
 * The run that this one checks or plays again.
 */
parent: RunId | null, 
/**
 * Set for a rerun: the step of the parent that it was asked to start from.
 */
rerun_from: number | null, 
/**
 * The caller's own name for the task.
 */
task_id: string | null, 
/**
 * The parent had answered, and the title is what the user asked next.
 */
follow_up: boolean, };

export type OriginStorage = { origin: string, localStorage: Array<Pair>, 
/**
 * These two are in Playwright's format, which only its in-page library reads and writes.
 */
indexedDB?: Array<JsonValue>, opfs?: Array<JsonValue>, };

export type Outcome = { "type": "returned", value: JsonValue, } | { "type": "threw", error: Thrown, completed: number, callsBefore: number, };

export type OutlineOptions = { 
/**
 * With refs, and across frames.
 */
ai: boolean, depth: number | null, boxes: boolean, 
/**
 * Whether to answer with the tree in place of its YAML.
 */
json: boolean, 
/**
 * Whether to answer with its text as Markdown.
 */
markdown: boolean, };

export type Output = { "type": "call", id: CallId, line: number | null, call: Call, } | { "type": "printed", text: string, } | { "type": "finished", outcome: Outcome, } | { "type": "probed", held: Array<HandleKey>, };

export type Over = "awaited" | "present" | "all";

export type OwnRequest = { url: string, method: string, headers: Array<Pair>, body: Content | null, maxRedirects: number, maxRetries: number, ignoreHttpsErrors: boolean | null, };

export type Pace = { "type": "going" } | { "type": "one_step" } | { "type": "paused", before: number | null, };

export type PageError = { name: string, message: string, stack: string, };

export type PageInfo = { key: PageKey, context: ContextKey, opener: PageKey | null, viewport: Size, 
/**
 * The main frame first, and every frame after its parent.
 */
frames: Array<FrameInfo>, };

export type PageKey = number;

export type PageOp = { "op": "close", runBeforeUnload: boolean, } | { "op": "bringToFront" } | { "op": "setViewport", size: Size, } | { "op": "emulateMedia", media: Media, } | { "op": "setHeaders", headers: Array<Pair>, } | { "op": "screenshot", options: ShotOptions, } | { "op": "pdf", options: PdfOptions, } | { "op": "messages", sinceNavigation: boolean, } | { "op": "errors", sinceNavigation: boolean, } | { "op": "requests" } | { "op": "clearMessages" } | { "op": "clearErrors" } | { "op": "collectGarbage" } | { "op": "hideHighlights" } | { "op": "addHandler", ticket: Ticket, subject: Subject, waitAfter: boolean, } | { "op": "handlerDone", ticket: Ticket, } | { "op": "removeHandler", ticket: Ticket, };

export type PageScript = { source: string, isFunction: boolean, arg: Tokens, 
/**
 * What the handles in `arg` stand for.
 */
handles: Array<HandleKey>, 
/**
 * Whether to answer with a handle in place of the value.
 */
keep: boolean, };

/**
 * A header, or an entry of a store.
 */
export type Pair = { name: string, value: string, };

export type Param = { name: string, type: ParamKind, description: string | null, 
/**
 * A parameter without one is required.
 */
default: JsonValue | null, 
/**
 * What a `choice` may be.
 */
options: Array<JsonValue>, };

export type ParamKind = "string" | "number" | "boolean" | "date" | "url" | "choice" | "file" | "folder";

export type PastResult = { of: ResultRef, at: number, health: ResultHealth, 
/**
 * It has a result that can be compared.
 */
is_usable: boolean, };

/**
 * Lengths are in inches.
 */
export type PdfOptions = { width: number, height: number, 
/**
 * Top, right, bottom, left.
 */
margins: [number, number, number, number], scale: number, landscape: boolean, printBackground: boolean, displayHeaderFooter: boolean, headerTemplate: string, footerTemplate: string, pageRanges: string, preferCssPageSize: boolean, tagged: boolean, outline: boolean, };

/**
 * Phrases are shown with a space between them.
 */
export type Phrase = { "type": "words", "text": string } | { "type": "value", "text": string } | { "type": "target", "text": string };

export type Picture = { id: PictureId, url: string, };

/**
 * The hash of a stored picture's bytes.
 */
export type PictureId = string;

/**
 * A new row, or one that takes the place of an earlier one.
 */
export type PlacedRow = { 
/**
 * From 0.
 */
index: number, row: JsonValue, };

/**
 * Something that has to be true for the task to be done.
 */
export type PlanPoint = { text: string, state: PointState, 
/**
 * The step that shows it, by the agent's word or by the judge's.
 */
step: number | null, 
/**
 * The judge's sentence on it.
 */
evidence: string | null, 
/**
 * The page as that step left it, once the point is proven.
 */
picture: Picture | null, };

/**
 * In CSS pixels.
 */
export type Point = { x: number, y: number, };

export type PointState = "open" | "claimed" | "proven" | "unproven";

export type Pointed = { 
/**
 * A durable locator, to go after `page.`.
 */
code: string, name: string, area: Area | null, };

/**
 * Which element of the current tab the user points at.
 */
export type Pointer = { "type": "at", at: Spot, } | { "type": "scrolled", at: Spot, by: Point, } | { "type": "nth", index: number, };

export type Press = { button: MouseButton, count: number, 
/**
 * Milliseconds between down and up.
 */
delay: number, };

export type PreviewRow = { 
/**
 * As a spreadsheet program numbers it.
 */
row: number, 
/**
 * Passwords are hidden.
 */
params: { [key in string]: string }, problem: string | null, };

/**
 * What is left of a private run's steps, pictures and result.
 */
export type Privacy = "in_memory" | "not_kept";

/**
 * Something that a browser draws outside the page, and so is missing from its pictures.
 */
export type Prompt = { "type": "dialog", id: number, kind: string, site: string, message: string, default_value: string, } | { "type": "resend" } | { "type": "files", id: number, multiple: boolean, } | { "type": "list", name: string, options: Array<ListOption>, chosen: number, area: Area | null, } | { "type": "picker", name: string, kind: string, value: string, min: string, max: string, area: Area | null, };

export type Proposal = { 
/**
 * The model's own account.
 */
explanation: string, 
/**
 * The app's account, from comparing the two texts.
 */
changes: Array<string>, warnings: Array<string>, base: string, source: string, usage: Usage, };

/**
 * A provider as it stands in the form, saved or not.
 */
export type ProviderChoice = { provider: string, base_url: string | null, 
/**
 * None takes the key that is saved for this address, or the environment's.
 */
key: string | null, };

export type ProxyOptions = { server: string, bypass?: string | null, username?: string | null, password?: string | null, };

export type Purpose = "act" | "judge" | "look" | "route";

export type Question = { id: Seq, title: string, site: string | null, 
/**
 * The task has already done this.
 */
repeated: boolean, about: About, };

export type Reading = "textContent" | "innerText" | "innerHtml" | "inputValue" | { "attribute": string } | "allInnerTexts" | "allTextContents";

/**
 * Where code runs.
 */
export type Realm = { "frame": FrameKey } | { "worker": WorkerKey } | { "handle": HandleKey };

/**
 * A step that is written from a form.
 */
export type Recipe = { "type": "open", address: string, } | { "type": "click", words: string, } | { "type": "type", text: string, field: string, } | { "type": "choose", option: string, field: string, } | { "type": "tick", field: string, } | { "type": "press", key: string, } | { "type": "expect", words: string, } | { "type": "wait", seconds: string, };

export type Rect = { x: number, y: number, width: number, height: number, };

/**
 * Each is answered by `Remotes`.
 */
export type RemoteRequest = { "type": "list" } | { "type": "save", name: string, address: SecretText | null, in_use: boolean, trusted: boolean, } | { "type": "use", name: string, in_use: boolean, } | { "type": "remove", name: string, } | { "type": "test", browser: SecretText, };

export type RemoteTest = { 
/**
 * Such as `Chrome/156.0.8078.159`.
 */
product: string, round_trip_ms: number, };

export type RemoteView = { name: string, 
/**
 * The host and port, which is all that is ever shown of its address.
 */
host: string, in_use: boolean, 
/**
 * It may be given private runs and saved sign-ins.
 */
trusted: boolean, 
/**
 * Whether others on the network between could read along.
 */
is_exposed: boolean, };

export type RemotesView = { saved: Array<RemoteView>, 
/**
 * Set if `cdp` in the settings file decides, in place of `in_use`: the names and hosts that it lists.
 */
from_settings: Array<string> | null, 
/**
 * For `Test`.
 */
tested: RemoteTest | null, };

/**
 * A new version of a skill, with a run's mends written into it. This is a stored format.
 */
export type Repair = { run: RunId, mends: Array<Mend>, before: string, after: string, };

/**
 * Whether the model may repair a step that could not be mended without it.
 */
export type RepairRule = "ask" | "always" | "never";

export type Repairs = { 
/**
 * The skill's name.
 */
skill: string, repair: Repair | null, flag: Flag | null, };

/**
 * A form that a script fills in and sends more than once.
 */
export type Repeat = { 
/**
 * The place of the last try among the script's steps.
 */
step: number, warning: string, 
/**
 * What keeping only the last try does, or else the next move.
 */
advice: string, can_keep_last: boolean, };

export type ReportCard = { title: string, subtitle?: string, fields: Array<[string, JsonValue]>, url?: string, };

export type ReportSection = { title: string, } & ({ "type": "summary", body: string, } | { "type": "table", columns: Array<string>, rows: Array<Array<JsonValue>>, } | { "type": "list", entries: Array<JsonValue>, } | { "type": "kv", entries: Array<[string, JsonValue]>, } | { "type": "cards", entries: Array<ReportCard>, } | { "type": "files", files: Array<RunFile>, } | { "type": "odd", why: string, value: JsonValue, });

export type ReportSource = { name: string, url: string, note?: string, };

/**
 * Each is answered by the [`Response`] named beside it, or by a [`Failure`].
 */
export type Request = { "type": "welcome" } | { "type": "start_task", task: string, start_url: string | null, task_id: string | null, options: RunOptions, } | { "type": "start_tour" } | { "type": "play", script: ScriptRef, params: { [key in string]: string }, options: RunOptions, } | { "type": "batches", request: BatchRequest, } | { "type": "rerun", rerun: Rerun, options: RunOptions, } | { "type": "stop", run: RunId, } | { "type": "steer", run: RunId, steer: Steer, } | { "type": "take_over", run: RunId, } | { "type": "drive", run: RunId, gestures: Array<Gesture>, } | { "type": "get_browser", run: RunId, known: number | null, } | { "type": "get_stuck", run: RunId, } | { "type": "hand_back", run: RunId, keep: boolean, } | { "type": "keep_steps", run: RunId, turn: Seq, } | { "type": "by_hand", request: ByHandRequest, } | { "type": "sign_ins", request: SignInRequest, } | { "type": "point", run: RunId, pointer: Pointer, } | { "type": "answer", run: RunId, question: Seq, granted: boolean, } | { "type": "schedules", request: ScheduleRequest, } | { "type": "consents", request: ConsentRequest, } | { "type": "reply", run: RunId, inquiry: Seq, reply: UserReply, } | { "type": "tell", run: RunId, text: string, options: RunOptions, } | { "type": "get_rows", run: RunId, since: Seq, } | { "type": "results", request: ResultsRequest, } | { "type": "history", request: HistoryRequest, } | { "type": "get_run", run: RunId, since: Seq, } | { "type": "get_steps", run: RunId, since: Seq, } | { "type": "get_actions", run: RunId, card: number, since: Seq, } | { "type": "get_action", run: RunId, began: Seq, ended: Seq | null, line: number | null, } | { "type": "list_model_requests", run: RunId, } | { "type": "get_sent", run: RunId, seq: Seq, } | { "type": "get_last_success", run: RunId, step: number, } | { "type": "list_other_runs", run: RunId, } | { "type": "compare", left: RunId, right: RunId, } | { "type": "get_script", script: ScriptRef, } | { "type": "fix", script: ScriptRef, fix: Fix, } | { "type": "skills", library: string | null, request: SkillRequest, } | { "type": "groups", request: GroupRequest, } | { "type": "mend", library: string | null, skill: string, request: MendRequest, } | { "type": "routing", library: string | null, request: RoutingRequest, } | { "type": "list_files", run: RunId, } | { "type": "reveal", what: Revealed, } | { "type": "get_settings" } | { "type": "save_settings", settings: Settings, key: string | null, } | { "type": "secrets", request: SecretsRequest, } | { "type": "remotes", request: RemoteRequest, } | { "type": "list_models", choice: ProviderChoice, } | { "type": "get_price", model: string, } | { "type": "find_local_servers" } | { "type": "doctor", ask_model: boolean, };

export type RequestKey = number;

export type RequestOp = "response" | "end" | "body" | "requestHeaders" | "responseHeaders" | "received";

/**
 * `start_time` is in milliseconds since the Unix epoch. The others count from it, and are -1 if unknown.
 */
export type RequestTiming = { startTime: number, domainLookupStart: number, domainLookupEnd: number, connectStart: number, secureConnectionStart: number, connectEnd: number, requestStart: number, responseStart: number, responseEnd: number, };

export type Rerun = { 
/**
 * It may still be under way, and then ends so that the rerun can go on in its place.
 */
run: RunId, 
/**
 * A position in that run's steps, from 1. A changed script or the model may also go on from one past the last.
 */
from_step: number, with: RerunWith, 
/**
 * As typed, in place of that run's own.
 */
params: { [key in string]: string }, 
/**
 * Pause just before the action that failed in that run, with the page as that action met it.
 */
pause_at_failure: boolean, 
/**
 * Or just before the action that began with this event of that run.
 */
pause_at_action?: Seq, };

export type RerunWith = { "type": "same" } | { "type": "script", "value": ScriptRef } | { "type": "model", "value": { hint: string | null, } };

export type Response = { "type": "done" } | { "type": "welcome", "value": Welcome } | { "type": "started", "value": RunId } | { "type": "batches", "value": BatchResponse } | { "type": "browser", "value": BrowserView } | { "type": "stuck", "value": Stuck | null } | { "type": "schedules", "value": ScheduleResponse } | { "type": "consents", "value": Array<StandingConsent> } | { "type": "by_hand", "value": ByHandResponse } | { "type": "sign_ins", "value": SignInsView } | { "type": "pointed", "value": Pointed | null } | { "type": "rows", "value": RowChanges | null } | { "type": "results", "value": ResultsResponse } | { "type": "runs", "value": Array<RunSummary> } | { "type": "history", "value": HistoryResponse } | { "type": "run", "value": RunView } | { "type": "actions", "value": ActionsView } | { "type": "action", "value": ActionDetail } | { "type": "model_requests", "value": Array<ModelRequest> } | { "type": "sent", "value": Sent | null } | { "type": "last_success", "value": LastSuccess | null } | { "type": "comparison", "value": Comparison } | { "type": "script", "value": ScriptView } | { "type": "fix", "value": FixAnswer } | { "type": "skills", "value": SkillResponse } | { "type": "groups", "value": GroupResponse } | { "type": "repairs", "value": Repairs } | { "type": "routing", "value": RoutingResponse } | { "type": "files", "value": Array<RunFile> } | { "type": "settings", "value": SettingsView } | { "type": "secrets", "value": Array<SecretView> } | { "type": "remotes", "value": RemotesView } | { "type": "models", "value": Array<ListedModel> } | { "type": "price", "value": ModelPrice | null } | { "type": "local_servers", "value": Array<LocalServer> } | { "type": "findings", "value": Array<Finding> };

export type ResponseHead = { status: number, statusText: string, headers: Array<Pair>, fromServiceWorker: boolean, httpVersion: string, server: ServerAddress | null, security: SecurityDetails | null, };

export type ResultCard = { 
/**
 * The id of any of its runs stands for it too.
 */
id: CardId, title: string, 
/**
 * Its parameters, or a folder's theme and cadence.
 */
about: Array<string>, 
/**
 * The newest result that can be relied on. All down to `changes` is about that one.
 */
result: ResultRef | null, 
/**
 * When it was read from the web.
 */
at: number | null, headline: string | null, 
/**
 * Its first few rows, each as a name and a value.
 */
glance: Array<[string, string]>, 
/**
 * Absent for a first result.
 */
changes: string | null, has_changed: boolean, health: ResultHealth, 
/**
 * What is wrong, unless nothing is.
 */
trouble: string | null, 
/**
 * The run that tells more of the trouble.
 */
troubled_run: RunId | null, 
/**
 * The run that is refreshing it.
 */
live: RunSummary | null, refresh: ResultRefresh | null, 
/**
 * The name of its folder under the results folder.
 */
folder: string | null, };

export type ResultCards = { repeated: Array<ResultCard>, once: Array<ResultCard>, has_older: boolean, 
/**
 * The path of the results folder.
 */
folder: string, };

/**
 * How one result differs from an earlier one.
 */
export type ResultChanges = { 
/**
 * Such as "2 new · 1 gone", or "Nothing changed".
 */
summary: string, 
/**
 * One for each section of either result, changed or not.
 */
tables: Array<TableChanges>, };

export type ResultForm = "csv" | "excel" | "json" | "markdown" | "page" | "dashboard";

export type ResultHealth = "good" | "unchecked" | "stale" | "doubtful" | "flagged" | "unfinished" | "failed" | "broken";

/**
 * One section, with the places of the rows that are wanted, in their order.
 */
export type ResultPart = { section: number, rows: Array<number> | null, };

export type ResultPast = { card: ResultCard, 
/**
 * The task in the user's words, where a `task.json` has it.
 */
task: string | null, 
/**
 * Newest first.
 */
results: Array<PastResult>, has_older: boolean, };

export type ResultPlace = { "type": "folder", name: string | null, } | { "type": "link", url: string, } | { "type": "file", run: RunId, name: string, };

export type ResultRef = { "type": "run", run: RunId, } | { "type": "round", group: string, at: number, } | { "type": "folder", name: string, at: number, };

export type ResultRefresh = { "type": "run", run: RunId, changes_site: boolean, } | { "type": "script", path: string, } | { "type": "group", group: string, };

export type ResultReport = { 
/**
 * Only a report that was given as one has its own.
 */
headline: string | null, sections: Array<ReportSection>, sources: Array<ReportSource>, };

/**
 * Each is answered by the [`ResultsResponse`] named beside it.
 */
export type ResultsRequest = { "type": "list", limit: number, } | { "type": "look", known: string | null, } | { "type": "find", name: string, } | { "type": "get_past", card: CardId, limit: number, } | { "type": "show", of: ResultRef, } | { "type": "compare", earlier: ResultRef, later: ResultRef, } | { "type": "set_rule", card: CardId, table: string, rule: MatchRule, } | { "type": "measure", card: CardId, limit: number, } | { "type": "trace", of: ResultRef, value: string, beside: Array<string>, } | { "type": "copy", of: ResultRef, part: ResultPart | null, } | { "type": "export", of: ResultRef, part: ResultPart | null, form: ResultForm, path: string, } | { "type": "make_dashboard", run: RunId, options: RunOptions, } | { "type": "open", what: ResultPlace, };

export type ResultsResponse = { "type": "done" } | { "type": "cards", "value": ResultCards } | { "type": "stamp", "value": string } | { "type": "found", "value": FoundResult } | { "type": "past", "value": ResultPast } | { "type": "shown", "value": ShownResult } | { "type": "changes", "value": ResultChanges } | { "type": "measures", "value": Array<Measure> } | { "type": "traced", "value": ValueTrace | null } | { "type": "text", "value": string } | { "type": "exported", "value": Exported } | { "type": "started", "value": RunId };

/**
 * Where a rerun took over from its parent.
 */
export type Resumed = { 
/**
 * The first step that was really done. Those before it are carried over.
 */
from: number, way: Way, };

export type Revealed = { "type": "script", "value": RunId } | { "type": "files", "value": RunId } | { "type": "practice_site" } | { "type": "browser_download" } | { "type": "provider", "value": string };

export type RoundSummary = { 
/**
 * From 1, in each group.
 */
round: number, began: number, 
/**
 * It has `succeeded` only if every member has.
 */
status: Status, members: Array<MemberRun>, };

/**
 * The command line's JSON for a choice, and part of a run's record.
 */
export type Route = { verdict: RouteVerdict, skill_id: SkillId | null, source_path: string | null, 
/**
 * Empty unless the verdict is `run`.
 */
params: { [key in string]: JsonValue }, reason: string, };

export type RouteKey = number;

export type RouteOp = { "op": "continue", url: string | null, method: string | null, headers: Array<Pair> | null, body: Content | null, } | { "op": "fulfill", status: number, headers: Array<Pair>, body: Content, } | { "op": "abort", reason: string, };

export type RouteVerdict = "run" | "adapt" | "skip";

/**
 * A choice, and what it took.
 */
export type Routed = { route: Route, skill_name: string | null, 
/**
 * The model was not asked, and its word could still make the verdict another.
 */
is_open: boolean, 
/**
 * The skills that were weighed, the closest first.
 */
close: Array<SkillId>, usage: Usage, 
/**
 * Looking for skills that have changed on disk, and indexing those.
 */
refresh_ms: number, 
/**
 * Finding the close skills in the index, and reading them.
 */
retrieval_ms: number, };

/**
 * The setting: the most that a skill may do for a task.
 */
export type Routing = "auto" | "adapt" | "skip";

/**
 * Each is answered by the [`RoutingResponse`] named beside it. `config` is as in `RunOptions`.
 */
export type RoutingRequest = { "type": "route", task: string, start_url: string | null, has_files: boolean, ask_model: boolean, config: Array<string>, } | { "type": "learn", folder: string | null, allow_local: boolean, config: Array<string>, };

export type RoutingResponse = { "type": "routed", "value": Routed } | { "type": "learned", "value": Learned };

/**
 * To be laid over the rows already known, which are then cut to `count`.
 */
export type RowChanges = { rows: Array<PlacedRow>, count: number, 
/**
 * The last event that this covers.
 */
seq: Seq, };

export type RowCounts = { all: number, succeeded: number, 
/**
 * They did not succeed, and changed nothing.
 */
failed: number, 
/**
 * They did not succeed, and may have sent a change.
 */
to_check: number, 
/**
 * They did not succeed, and the user says that they are done.
 */
marked_done: number, 
/**
 * Of `marked_done`, those that were left out instead of being played.
 */
left_out: number, running: number, 
/**
 * Going on does these.
 */
waiting: number, };

export type RowSource = { "type": "file", "value": string } | { "type": "text", "value": string } | { "type": "result", "value": ResultRef };

export type RowUnderWay = { row: number, run: RunId, step: string | null, question: Question | null, 
/**
 * Whether the question can be answered for all rows at once.
 */
can_allow_all: boolean, inquiry: Inquiry | null, };

export type RunFile = { name: string, bytes: number, };

/**
 * A run must meet every part that is given.
 */
export type RunFilter = { 
/**
 * Words, or phrases in quotes.
 */
text: string, 
/**
 * Any one of these.
 */
statuses: Array<Status>, 
/**
 * A host or an address. Its subdomains count too.
 */
site: string | null, 
/**
 * It began at or after this.
 */
from: number | null, 
/**
 * It began before this.
 */
before: number | null, pinned: boolean | null, 
/**
 * It is one of these.
 */
among: Array<RunId> | null, 
/**
 * Of a batch's runs that are not pinned, only the latest is given. Nor is another run's earlier try.
 */
folded: boolean, };

export type RunHead = { run: RunId, origin: Origin, 
/**
 * The name that the user gave it, or else the origin's title.
 */
title: string, pinned: boolean, 
/**
 * It ran in another Errand, and has no journal here.
 */
imported: boolean, private: Privacy | null, 
/**
 * It waits for its turn.
 */
queued: boolean, 
/**
 * `paused` also while a question waits.
 */
status: Status, steering: SteeringView, 
/**
 * The user drives the browser.
 */
taken_over: boolean, 
/**
 * Another process carries it out, so its browser cannot be reached. Only the answer to `GetSteps` says so.
 */
elsewhere: boolean, check: Check, 
/**
 * What was checked and what was found.
 */
check_note: string | null, began: number, ended: number | null, steps: number, usage: Usage, worked: Worked, limits: Limits | null, only_sites: Array<string>, plan: Array<PlanPoint>, 
/**
 * How the task was routed. From a verdict of `run` on, `origin` reads as that of a played script.
 */
route: Route | null, rows: Tally, inquiry: Inquiry | null, activity: Activity | null, question: Question | null, practice: boolean, 
/**
 * What a practice run stopped before.
 */
withheld: Question | null, answer: string | null, result: JsonValue, error: Failure | null, 
/**
 * The path of the script's file.
 */
script: string | null, 
/**
 * The latest rehearsal of the script, which is a run of its own.
 */
rehearsal: RunId | null, 
/**
 * How many requests may have changed something on a site. Playing again would send them again.
 */
marks: number, mends: Array<Mend>, delivered: Delivered | null, 
/**
 * Where a rerun took over, once it has.
 */
resumed: Resumed | null, 
/**
 * The rerun that went on in this run's place.
 */
went_on: RunId | null, 
/**
 * The latest picture.
 */
picture: Picture | null, };

export type RunId = string;

export type RunKind = "task" | "play" | "rehearsal" | "sign_in" | "recording";

export type RunOptions = { 
/**
 * Laid over the user's settings in order; each is `key=value` or the path of a TOML file.
 */
config: Array<string>, 
/**
 * The paths of files that a new task may read and upload.
 */
attach?: Array<string>, consent: Consent, 
/**
 * The numbers of steps that the run pauses before.
 */
pause_before?: Array<number>, 
/**
 * End before the first thing that cannot be undone, and show it.
 */
practice?: boolean, };

/**
 * A row of History.
 */
export type RunSummary = { run: RunId, kind: RunKind, title: string, status: Status, check: Check, began: number, ended: number | null, steps: number, has_script: boolean, 
/**
 * The last picture of a step.
 */
picture: PictureId | null, 
/**
 * It is `running`, and waits for its turn.
 */
queued: boolean, 
/**
 * It is `paused` for an answer.
 */
asks: boolean, pinned: boolean, imported: boolean, };

export type RunView = { head: RunHead, 
/**
 * The cards that changed after the event that the request named, in order.
 */
cards: Array<Card>, 
/**
 * The last event that this view covers.
 */
seq: Seq, };

export type SaidNotation = { 
/**
 * With none, it holds for all.
 */
param: string | null, notation: Notation, };

export type SavedSkill = { skill: SkillSummary, 
/**
 * The library had it already.
 */
was_known: boolean, };

export type ScheduleAlert = { kind: ScheduleAlertKind, text: string, };

/**
 * The most pressing come first.
 */
export type ScheduleAlertKind = "paused" | "needs_user" | "failed" | "unchecked" | "condition" | "new_rows" | "changed";

export type ScheduleHealth = "not_run_yet" | "running" | "good" | "stopped" | "failing" | "needs_user" | "paused" | "paused_by_failures";

/**
 * What the user chose. This is a stored format.
 */
export type SchedulePlan = { 
/**
 * Left empty, it is named after its target.
 */
name: string, target: ScheduleTarget, 
/**
 * As typed. Relative dates count from the scheduled day.
 */
params: { [key in string]: string }, timing: ScheduleTiming, watch: ScheduleWatch, 
/**
 * In place of the skill's own, which `None` leaves it. With an empty list it starts signed out.
 */
sign_ins: Array<string> | null, 
/**
 * As in [`crate::RunOptions`].
 */
config: Array<string>, 
/**
 * Consent in advance, for as long as the scripts read as they do now.
 */
allow_irreversible: boolean, 
/**
 * The model may repair a step, which costs money.
 */
allow_repair: boolean, 
/**
 * So many failures in a row pause it.
 */
pause_after: number, };

export type SchedulePreview = { when: string, next: Array<number>, };

export type ScheduleRan = { id: string, name: string, due: number, 
/**
 * What its relative dates counted from, as year-month-day.
 */
day: string, 
/**
 * How many earlier times were missed, which this one stands in for.
 */
missed: number, 
/**
 * One, or one for each skill of a group. None if it could not start.
 */
runs: Array<RunId>, status: Status, alerts: Array<ScheduleAlert>, 
/**
 * It had alerts, which the user has not yet seen in the window.
 */
unread: boolean, };

/**
 * Each is answered by the [`ScheduleResponse`] named beside it. `schedule` is a schedule's id or its name.
 */
export type ScheduleRequest = { "type": "list", of: ScheduleTarget | null, } | { "type": "get", schedule: string, } | { "type": "describe", target: ScheduleTarget, } | { "type": "read_timetable", words: string, } | { "type": "preview", timing: ScheduleTiming, } | { "type": "save", schedule: string | null, plan: SchedulePlan, } | { "type": "pause", schedule: string, } | { "type": "resume", schedule: string, } | { "type": "mark_read", schedule: string, due: Array<number>, } | { "type": "remove", schedule: string, } | { "type": "run_now", schedule: string, wait: boolean, } | { "type": "run_due" } | { "type": "start_at_sign_in", on: boolean, };

export type ScheduleResponse = { "type": "done" } | { "type": "schedules", "value": SchedulesView } | { "type": "subject", "value": ScheduleSubject } | { "type": "timetable", "value": Timetable } | { "type": "preview", "value": SchedulePreview } | { "type": "schedule", "value": ScheduleView } | { "type": "ran", "value": SchedulesRan };

/**
 * What the form needs to know of a target.
 */
export type ScheduleSubject = { name: string, params: Array<Param>, 
/**
 * The path of its script, unless it is a group.
 */
script: string | null, 
/**
 * Those that it starts with unless others are chosen.
 */
sign_ins: Array<string>, 
/**
 * It has a `step.once`.
 */
has_irreversible: boolean, };

/**
 * A saved schedule has a `Script` or a `Group`.
 */
export type ScheduleTarget = { "type": "script", path: string, } | { "type": "group", group: string, } | { "type": "skill", skill: SkillId, } | { "type": "run", run: RunId, } | { "type": "named", name: string, library: string | null, };

export type ScheduleTiming = { timetable: Timetable, 
/**
 * Such as `Europe/Berlin`. With none, it follows the computer's.
 */
time_zone: string | null, 
/**
 * Each such as “25 December”, for every year, or “2027-03-26”.
 */
days_off: Array<string>, };

export type ScheduleView = { id: string, 
/**
 * Passwords among its parameters read as dots, which keep their values when saved again.
 */
plan: SchedulePlan, 
/**
 * Such as “Every weekday at 08:00”.
 */
when: string, 
/**
 * None while it is paused. It is in the past while it is due.
 */
next: number | null, health: ScheduleHealth, failures: number, 
/**
 * Why its latest result may be out of date, though no run shows that.
 */
lapse: string | null, 
/**
 * A script has changed since irreversible steps were allowed, so they no longer are.
 */
consent_lapsed: boolean, 
/**
 * The title of the newest notification that is unread.
 */
news: string | null, 
/**
 * Newest first, starting with one that is under way.
 */
latest: Array<Occurrence>, };

/**
 * What to tell the user of, besides a failure and a need for them.
 */
export type ScheduleWatch = { changes: boolean, new_rows: boolean, 
/**
 * Such as “price below 30”.
 */
condition: string | null, };

export type SchedulesRan = { ran: Array<ScheduleRan>, unreadable: Array<UnreadableSchedule>, };

export type SchedulesView = { schedules: Array<ScheduleView>, unreadable: Array<UnreadableSchedule>, starts_at_sign_in: boolean, };

export type ScriptEdit = { "type": "value", action: Seq, chip: Chip, texts: Array<string | null>, keep: boolean, } | { "type": "point", action: Seq, locator: string, } | { "type": "rename", step: StepRef, title: string, } | { "type": "skip", step: StepRef, skipped: boolean, } | { "type": "delete", step: StepRef, } | { "type": "keep_last_try", step: number, } | { "type": "move", step: StepRef, place: StepPlace, } | { "type": "insert", place: StepPlace, steps: Array<NewStep>, } | { "type": "add", place: StepPlace, recipe: Recipe, once: boolean, } | { "type": "write", source: string, by: Author, };

export type ScriptRef = { "type": "run", "value": RunId } | { "type": "example", "value": string } | { "type": "file", "value": string } | { "type": "named", "value": { name: string, library: string | null, } };

/**
 * A script's file, and how it stands to the run that it was asked for by.
 */
export type ScriptState = { path: string, source: string, 
/**
 * What the run played or left, where the file has changed since.
 */
as_run: string | null, 
/**
 * Why `source` cannot be read, in which case it has no steps.
 */
problem: Failure | null, steps: Array<ScriptStep>, 
/**
 * For each of the run's steps, its place in `steps`.
 */
of_run: Array<number | null>, 
/**
 * For each line of `as_run`, the line that it is now.
 */
lines: Array<number | null>, 
/**
 * The run's first step that did not finish or would now go differently. One past the last stands for the end.
 */
go_on_from: number | null, unsaved: Unsaved | null, repeats: Array<Repeat>, };

export type ScriptStep = { 
/**
 * What is filled in while it runs stands in braces: `Search for {query}`.
 */
title: string, line: number, once: boolean, skipped: boolean, 
/**
 * It is inside a loop, a condition or a function.
 */
enclosed: boolean, };

export type ScriptView = { path: string, 
/**
 * What "Play again" would play.
 */
source: string, 
/**
 * What the run played or left, where the file has changed since.
 */
as_run: string | null, meta: Meta, 
/**
 * Those that it starts with, unless others are chosen.
 */
sign_ins: Array<string>, 
/**
 * Why `source` cannot be played, such as a syntax error.
 */
problem: Failure | null, };

/**
 * Text that debugging output leaves out.
 */
export type SecretText = string;

export type SecretView = { name: string, 
/**
 * Origins, of which one such as `https://*.shop.example` covers subdomains. With none, its first use binds it.
 */
sites: Array<string>, 
/**
 * It stands for the one-time codes that are worked out from it.
 */
is_seed: boolean, saved: number, };

/**
 * Each is answered by `Secrets`: those that are stored afterwards, in order of name.
 */
export type SecretsRequest = { "type": "list" } | { "type": "set", name: string, sites: Array<string>, value: SecretText | null, is_seed: boolean, } | { "type": "add_sites", name: string, sites: Array<string>, } | { "type": "remove", name: string, };

export type SecurityDetails = { issuer: string, protocol: string, subjectName: string, validFrom: number, validTo: number, };

export type Sent = { 
/**
 * Set where a conversation starts: on the first request, after a compaction, for the judge and for an image.
 */
system: string | null, 
/**
 * The tools' definitions as JSON, set with `system`.
 */
tools: string | null, 
/**
 * Those added since the conversation's last request.
 */
messages: Array<SentMessage>, };

export type SentChoice = "skip" | "play";

export type SentMessage = { from: Speaker, parts: Array<SentPart>, };

export type SentPart = { "type": "text", "value": string } | { "type": "picture", "value": PictureId };

/**
 * Rows that were sent to the same site by another script or run, or from another file.
 */
export type SentRows = { 
/**
 * It is either this or a single `run` that sent them.
 */
batch: BatchId | null, run: RunId | null, 
/**
 * That script's name.
 */
title: string, source: string | null, began: number, 
/**
 * By their numbers in the sheet at hand.
 */
rows: Array<number>, 
/**
 * All of this in a sentence.
 */
warning: string, };

/**
 * An action in the user's words, such as: Typed `40` into `Max price`.
 */
export type Sentence = Array<Phrase>;

/**
 * An event's position in its run's record, from 1.
 */
export type Seq = number;

export type ServerAddress = { ipAddress: string, port: number, };

/**
 * `settings.toml`. Keys to providers are kept apart from it.
 */
export type Settings = { 
/**
 * `PROVIDER/NAME`.
 */
model: string | null, base_url: string | null, 
/**
 * What the model can do, for where its provider does not say, or says wrongly.
 */
context_tokens: number | null, tools: boolean | null, vision: boolean | null, 
/**
 * Where on this computer Settings looks for a model's server, when asked to.
 */
local_ports: Array<number>, 
/**
 * The most requests to the model that one run may make.
 */
max_steps: number, 
/**
 * In US dollars, for one run. It holds only for models whose price is known.
 */
max_cost: number, 
/**
 * Pauses and waiting for the user do not count.
 */
max_minutes: number, 
/**
 * The most that the model is shown of a page at once.
 */
outline_tokens: number, 
/**
 * Without a terminal, questions wait for `errand answer` instead of ending the run.
 */
wait_for_answers: boolean, 
/**
 * How long the model may stay silent before the request is tried again.
 */
model_timeout_seconds: number, 
/**
 * How long one piece of the model's code may run.
 */
snippet_timeout_seconds: number, 
/**
 * The processor time that a script may take without waiting for anything.
 */
max_compute_seconds: number, 
/**
 * All that a run's script writes, prints, collects and sends.
 */
max_output_mb: number, 
/**
 * All of a run's downloads together.
 */
max_download_mb: number, max_tabs: number, 
/**
 * If there are any, runs go to no others.
 */
only_sites: Array<string>, blocked_sites: Array<string>, 
/**
 * Addresses on this computer or its private network that runs may reach without asking.
 */
local_sites: Array<string>, verify: Verify, 
/**
 * Whether a task ends in a report, and leaves it in the results folder with a script that refreshes it.
 */
dashboard?: boolean, repair: RepairRule, 
/**
 * The day, as year-month-day, that relative dates count from in place of the present one.
 */
today?: string, routing: Routing, 
/**
 * The folder that a run's files are copied to, and the pattern of their names there.
 */
deliver_to?: string, deliver_as?: string, 
/**
 * A run starts without the sign-ins of its skill, or of the run that it plays again.
 */
signed_out?: boolean, 
/**
 * How many runs may go on at once. Others wait for their turn.
 */
runs_at_once: number, 
/**
 * Whether runs keep what they see in memory only.
 */
private: boolean, 
/**
 * Runs that ended more days ago than this are removed, unless they are pinned.
 */
keep_days: number | null, 
/**
 * The browser's program, where the one that Errand finds is not wanted.
 */
browser: string | null, 
/**
 * Whether any remote browser may be given a private run or a saved sign-in.
 */
trust_cdp: boolean, 
/**
 * Whether the agent may ask to run shell commands, which leaves the sandbox.
 */
terminal: boolean, terminal_timeout_seconds: number, 
/**
 * Whether the browser has a window of its own.
 */
visible: boolean, 
/**
 * The names of the saved sign-ins that a run begins with.
 */
sign_ins: Array<string>, 
/**
 * Whether bot checks and block pages are told from the site's own.
 */
notice_blocks: boolean, 
/**
 * Whether a schedule's news, and a run that waits for the user, bring a notification of the system's.
 */
notifications: boolean, emulation: Emulation, };

export type SettingsView = { settings: Settings, 
/**
 * Those of the environment come first, since they win.
 */
keys: Array<KnownKey>, 
/**
 * The browser that runs would use.
 */
browser: string | null, 
/**
 * The folder that holds all of Errand's data.
 */
home: string, };

/**
 * Rows for a script, with all that the user has said of how to read them and which to play.
 */
export type Sheet = { script: ScriptRef, source: RowSource, 
/**
 * The sheet of a workbook, or the table of a result.
 */
tab: string | null, 
/**
 * 0 says that no row names the columns.
 */
header_row: number | null, 
/**
 * Columns by parameter, in place of the matches by name. With none, the parameter takes no column.
 */
columns: { [key in string]: string | null }, 
/**
 * As typed, for rows that give no value.
 */
params: { [key in string]: string }, notations: Array<SaidNotation>, 
/**
 * The numbers of rows that are not to be played, as typed: `4, 7-9`.
 */
leave_out: string, 
/**
 * Also plays the rows of the preview's `earlier` and `done_singly`.
 */
start_over: boolean, 
/**
 * For the rows of the preview's `already_sent`. With none, `start_over` plays them.
 */
already_sent: SentChoice | null, };

/**
 * The command line prints it as JSON: add to it, and change nothing.
 */
export type SheetPreview = { 
/**
 * The script's name.
 */
title: string, tab: string, tabs: Array<string>, 
/**
 * 0 if there is none.
 */
header_row: number, 
/**
 * The first rows in a few words, to choose the header from.
 */
top: Array<[number, string]>, columns: Array<string>, matches: Array<ColumnMatch>, doubts: Array<ColumnDoubt>, notes: Array<string>, count: number, 
/**
 * How many rows cannot be played as they are.
 */
faulty: number, 
/**
 * The first rows, and then the first faulty ones after those.
 */
rows: Array<PreviewRow>, 
/**
 * Why it cannot start as it is.
 */
problem: Failure | null, earlier: EarlierBatch | null, 
/**
 * The rows whose changes a recent run of their own has sent. They are not done again.
 */
done_singly: Array<number>, 
/**
 * Newest first.
 */
already_sent: Array<SentRows>, 
/**
 * The parameters that got their defaults for want of a column and of a choice, if the script may send something.
 */
assumed: Array<AssumedValue>, 
/**
 * The rows that the user leaves out, now or since an earlier start.
 */
left_out: Array<number>, 
/**
 * How many rows a start would play.
 */
to_play: number, 
/**
 * The first row that is not done.
 */
to_try: number | null, };

export type ShotFormat = "png" | "jpeg" | "webp";

export type ShotOptions = { format: ShotFormat, quality: number | null, fullPage: boolean, clip: Rect | null, omitBackground: boolean, 
/**
 * One pixel for each CSS pixel, whatever the device.
 */
cssScale: boolean, stopAnimations: boolean, hideCaret: boolean, style: string | null, masks: Array<Subject>, maskColor: string, };

export type ShownResult = { title: string, at: number, 
/**
 * The agent's words.
 */
answer: string | null, report: ResultReport, 
/**
 * The number in each text of its tables that is an amount, such as “€1.299,00”.
 */
amounts: Array<[string, number]>, 
/**
 * Why it cannot be taken at its word. Each is a whole sentence.
 */
warnings: Array<string>, card: CardId | null, 
/**
 * The name of its folder under the results folder, if it is a dashboard's.
 */
folder: string | null, can_become_dashboard: boolean, };

/**
 * What could be collected where the user points. Its locator does not depend on the words that are there today.
 */
export type Sighting = { pointed: Pointed, gathering: Gathering, };

/**
 * Each is answered by the [`SignInsView`] as it stands afterwards.
 */
export type SignInRequest = { "type": "list" } | { "type": "rename", name: string, new_name: string, } | { "type": "remove", name: string, } | { "type": "forget_window", site: string, };

/**
 * It holds no cookie.
 */
export type SignInView = { name: string, former_names: Array<string>, site: string, 
/**
 * When the user last signed in by hand.
 */
made: number, used: number | null, 
/**
 * The site asked a run to sign in again, and no one has.
 */
expired: boolean, 
/**
 * Why it cannot be used.
 */
problem: string | null, };

export type SignInsView = { 
/**
 * In order of name.
 */
sign_ins: Array<SignInView>, 
/**
 * Those for whose bot check the user chose a visible browser.
 */
windowed_sites: Array<string>, };

export type SiteCredentials = { username: string, password: string, origin: string | null, 
/**
 * Whether the script's own requests carry them without being asked.
 */
always: boolean, };

export type Size = { width: number, height: number, };

/**
 * What "Save as skill" proposes, for the user to correct.
 */
export type SkillDraft = { name: string, description: string, values: Array<DraftValue>, 
/**
 * What asking the model cost.
 */
usage: Usage, warnings: Array<string>, repeats: Array<Repeat>, 
/**
 * It is saved under its name even if the library has the same code under another.
 */
keeps_name: boolean, };

/**
 * A run that worked, which every version of the skill must be able to repeat.
 */
export type SkillExample = { task: string | null, 
/**
 * As typed. Dates are the days that the run used, never relative ones.
 */
params: { [key in string]: string }, 
/**
 * In the agent's words.
 */
answer: string | null, 
/**
 * What the script returned.
 */
result: JsonValue, 
/**
 * The first rows that it collected.
 */
rows: Array<JsonValue>, 
/**
 * How many files it left.
 */
files: number, };

export type SkillForm = "folder" | "node";

/**
 * The name of the skill's folder. Renaming the skill keeps it, since scripts call skills by it.
 */
export type SkillId = string;

/**
 * What an import would bring, with the skills that it calls.
 */
export type SkillOffer = { name: string, description: string, sites: Array<string>, secrets: Array<string>, 
/**
 * The titles of its steps that cannot be undone.
 */
once: Array<string>, 
/**
 * The names of the skills that come with it.
 */
brings: Array<string>, warnings: Array<string>, };

/**
 * How a skill has fared with this user. Checks do not count.
 */
export type SkillRecord = { runs: number, succeeded: number, 
/**
 * The day of its last successful run, as year-month-day.
 */
last_success: string | null, 
/**
 * Newest first.
 */
latest: Array<SkillRun>, };

/**
 * Each is answered by the [`SkillResponse`] named beside it.
 */
export type SkillRequest = { "type": "list" } | { "type": "get", skill: SkillId, } | { "type": "propose", from: ScriptRef, ask_model: boolean, options: RunOptions, } | { "type": "save", from: ScriptRef, draft: SkillDraft, } | { "type": "verify", skill: SkillId, options: RunOptions, } | { "type": "rename", skill: SkillId, name: string, description: string | null, } | { "type": "delete", skill: SkillId, } | { "type": "forget", skill: SkillId, } | { "type": "stay_on", skill: SkillId, sites: Array<string>, } | { "type": "reveal", skill: SkillId, } | { "type": "export", skill: SkillId, form: SkillForm, path: string, } | { "type": "inspect", path: string, } | { "type": "import", path: string, } | { "type": "read_date", text: string, script: string | null, } | { "type": "get_delivery", script: ScriptRef, } | { "type": "set_delivery", script: ScriptRef, delivery: Delivery | null, } | { "type": "preview_delivery", run: RunId | null, pattern: string, } | { "type": "deliver", run: RunId, delivery: Delivery, } | { "type": "reveal_delivered", run: RunId, by_hand: string | null, };

export type SkillResponse = { "type": "done" } | { "type": "skills", "value": Array<SkillSummary> } | { "type": "skill", "value": SkillView } | { "type": "draft", "value": SkillDraft } | { "type": "saved", "value": SavedSkill } | { "type": "exported", "value": Exported } | { "type": "offer", "value": SkillOffer } | { "type": "day", "value": string } | { "type": "delivery", "value": Delivery | null } | { "type": "preview", "value": DeliveryPreview } | { "type": "delivered", "value": Delivered };

export type SkillRun = { run: RunId, at: number, status: Status, };

/**
 * A step of a saved script, as its code stands.
 */
export type SkillStep = { 
/**
 * The path of the script's file.
 */
script: string, skill: string, title: string, 
/**
 * Of the step's code.
 */
digest: string, };

/**
 * A row of the library, and the command line's JSON for a skill.
 */
export type SkillSummary = { skill_id: SkillId, name: string, description: string, source_path: string, sites: Array<string>, secrets: Array<string>, 
/**
 * The names of the saved sign-ins that it starts with, unless it is given others.
 */
sign_ins: Array<string>, 
/**
 * If there are any, its runs go to no others.
 */
only_sites: Array<string>, params: Array<Param>, grade: Grade, 
/**
 * Why it has that grade.
 */
grade_note: string, picture: PictureId | null, record: SkillRecord, 
/**
 * Why it cannot be used: it is broken, half saved or from a newer version.
 */
problem: Failure | null, };

export type SkillView = { summary: SkillSummary, examples: Array<SkillExample>, memory: { [key in string]: JsonValue }, 
/**
 * The names of the skills that call it.
 */
callers: Array<string>, };

export type SkippedRun = { 
/**
 * A run's id, or a folder.
 */
source: string, task: string | null, reason: string, };

export type SocketKey = number;

export type SocketNews = { "type": "opened" } | { "type": "sent", "with": Content } | { "type": "received", "with": Content } | { "type": "failed", "with": string } | { "type": "closed" };

export type Sought = "value" | "rows" | "column";

export type SourcePlace = { url: string, line: number, column: number, };

export type Speaker = "user" | "model" | "tool";

/**
 * A place in the viewport, in fractions of its width and height.
 */
export type Spot = { x: number, y: number, };

export type StandingConsent = { id: string, step: SkillStep, site: string | null, given: number, };

export type StartedBy = { "type": "schedule" } | { "type": "batch", batch: BatchId, row: number, };

export type Status = "running" | "paused" | "succeeded" | "failed" | "gave_up" | "over_budget" | "needs_user" | "stopped" | "interrupted";

export type Steer = { "type": "pause" } | { "type": "resume" } | { "type": "one_step" } | { "type": "pause_before", step: number, on: boolean, } | { "type": "pause_at_line", line: number, on: boolean, } | { "type": "slow_motion", on: boolean, };

export type SteeringView = { pace: Pace, pause_before: Array<number>, pause_at_lines: Array<number>, slow_motion: boolean, };

export type StepPlace = { "type": "before", "value": StepRef } | { "type": "after", "value": StepRef } | { "type": "before_line", "value": number } | { "type": "end" };

export type StepRef = { "type": "run", "value": number } | { "type": "script", "value": number };

export type StepStatus = "running" | "succeeded" | "failed" | "stopped";

export type StepView = { 
/**
 * From 1. Calls outside any step have none.
 */
number: number | null, title: string, status: StepStatus, began: number, ended: number | null, reasoning: string | null, code: string | null, 
/**
 * Where the step starts in the script. The agent's steps have none.
 */
line: number | null, 
/**
 * It was done in an earlier run, and not again in this rerun.
 */
carried: boolean, action_count: number, 
/**
 * Empty in the answer to `GetSteps`.
 */
actions: Array<ActionView>, asides: Array<AsideView>, 
/**
 * What it printed, then what it returned.
 */
output: Array<string>, failure: Failure | null, 
/**
 * The page as the step left it.
 */
picture: Picture | null, };

/**
 * What to take besides cookies and local storage.
 */
export type StorageExtras = { indexedDB: boolean, 
/**
 * The origin's private file system.
 */
opfs: boolean, };

export type StorageState = { cookies: Array<CookieInfo>, origins: Array<OriginStorage>, };

export type StorageTrouble = { "type": "unusable", "value": Failure } | { "type": "mended", "value": string };

/**
 * What keeps an action from its element.
 */
export type Stuck = "missing" | "out_of_reach" | "disabled";

/**
 * The elements that a call is about: those that `selector` finds in `frame` or under `handle`, or the handle's.
 */
export type Subject = { frame: FrameKey, handle?: HandleKey, selector?: string, 
/**
 * Whether more than one match is an error.
 */
strict: boolean, 
/**
 * The locator as a script writes it, such as `getByLabel('Name')`. Empty for a bare handle.
 */
code: string, 
/**
 * The words and the role by which the script asked, for sentences about something that is not there.
 */
name?: string, role?: string, };

export type TabView = { key: PageKey, title: string, url: string, current: boolean, 
/**
 * The tab that the run started with is not.
 */
closable: boolean, };

export type TableChanges = { 
/**
 * What its rule is kept under. It outlasts a count or a date in the title.
 */
name: string, title: string, columns: Array<string>, 
/**
 * It is one record, such as a section of names and values, and so needs no key.
 */
single: boolean, rule: MatchRule, key_is_proposed: boolean, 
/**
 * How many rows have the same key as a row above them.
 */
repeated_keys: number, 
/**
 * Columns that only one of the results has. They are not compared.
 */
new_columns: Array<string>, gone_columns: Array<string>, added: Array<ChangedRow>, gone: Array<ChangedRow>, altered: Array<ChangedRow>, };

/**
 * A card of the timeline.
 */
export type TakeOverView = { id: Seq, sentences: Array<Sentence>, 
/**
 * The place of the last action, if a recording could do without it.
 */
removable: number | null, 
/**
 * How many requests may have changed something on a site.
 */
marks: number, ended: boolean, 
/**
 * It went into the draft of the agent's script.
 */
kept: boolean, };

export type Tally = { count: number, 
/**
 * How many were wanted, where the script has said.
 */
of: number | null, };

/**
 * An error as a script meets it, or as it leaves one.
 */
export type Thrown = { code: Code, 
/**
 * The JavaScript error's name, such as `TimeoutError`.
 */
name: string, 
/**
 * Worded as Playwright words it, since scripts and models test for those words.
 */
message: string, 
/**
 * The cause and the next move for someone who does not program, where the thrower knows them.
 */
plain: string | null, 
/**
 * The line of the script or snippet, from 1. Only the sandbox sets it.
 */
line: number | null, };

/**
 * Chosen by the script's side, for what it may later take back: a wait, an init script, a locator handler.
 */
export type Ticket = number;

/**
 * Times of day are such as “08:00”.
 */
export type Timetable = { "type": "interval", minutes: number, } | { "type": "weekly", days: Array<number>, times: Array<string>, } | { "type": "monthly", day: DayOfMonth, times: Array<string>, };

/**
 * A JavaScript value, flattened by `js/values.ts`: it may hold cycles, dates, half an emoji, or any depth.
 */
export type Tokens = Array<JsonValue>;

export type Tone = "plain" | "warning" | "user";

/**
 * Events that are sent only while the script listens.
 */
export type Topic = "request" | "response" | "requestEnd" | "route" | "socket" | "console" | "pageError" | "dialog" | "dialogClosed" | "fileChooser" | "load";

export type UnreadableSchedule = { id: string, problem: Failure, };

export type Unsaved = { source: string, 
/**
 * The file as it read when the typing began.
 */
base: string, };

export type Upload = { "from": "path", path: string, } | { "from": "bytes", name: string, mimeType: string, base64: string, };

export type Usage = { model_calls: number, input_tokens: number, output_tokens: number, 
/**
 * In US dollars. Requests to a model with no known price add nothing.
 */
cost: number, };

export type UserReply = { "type": "text", text: string, } | { "type": "done" } | { "type": "declined" };

export type ValueOrigin = { "type": "here" } | { "type": "variable", name: string, uses: number, } | { "type": "parameter", name: string, description: string | null, can_keep: boolean, } | { "type": "fixed", why: string, };

export type ValuePart = { text: string, origin: ValueOrigin, };

/**
 * Where a run read a value.
 */
export type ValueTrace = { run: RunId, 
/**
 * Its place on the run's timeline.
 */
card: number, step: number | null, title: string, picture: Picture | null, area: Area | null, 
/**
 * The step did more before the picture was taken, so the page may have moved on.
 */
picture_is_later: boolean, 
/**
 * How many other steps read it too, and fit as well.
 */
other_steps: number, };

/**
 * How the app checks a task that the model calls finished.
 */
export type Verify = "off" | "replay" | "judge";

export type Version = { id: VersionId, at: number, note: string, 
/**
 * The file reads like this now.
 */
is_current: boolean, };

/**
 * A script's versions count from 1.
 */
export type VersionId = number;

/**
 * How the browser was brought to where it stood.
 */
export type Way = "same_browser" | "checkpoint" | "steps_again" | "in_part";

export type Welcome = { 
/**
 * `PROVIDER/NAME`, once one is set.
 */
model: string | null, 
/**
 * Why no run can start, when there is no browser.
 */
browser_problem: Failure | null, 
/**
 * The practice site's address, unless it could not be served.
 */
practice_url: string | null, examples: Array<Example>, 
/**
 * History is short, and holds no task or recording of the user's own that succeeded.
 */
is_newcomer: boolean, 
/**
 * The tour is among the latest runs.
 */
has_toured: boolean, };

/**
 * How long a run has been at work, which leaves out pauses and waiting for the user.
 */
export type Worked = { before: number, 
/**
 * When the present stretch of work began, if there is one.
 */
since: number | null, };

export type WorkerKey = number;
