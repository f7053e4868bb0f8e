//! The fold from a run's events to what is shown. A live run and a stored one go through the same.

mod actions;
mod cards;
mod detail;
mod takeover;
mod task;

pub use detail::Detail;

use actions::Actions;
use errand_protocol::{
    ActionView, Activity, Card, CardBody, Check, Code, Entry, Failure, Millis, ModelRequest, Note, Origin, Payload,
    Picture, Purpose, Question, RunEvent, RunHead, RunId, RunView, Sentence, Seq, Status, SteeringView, StepStatus,
    StepView, Tone, Usage,
};
use std::collections::HashMap;

pub struct Timeline {
    pub head: RunHead,
    pub seq: Seq,
    pub model_requests: Vec<ModelRequest>,
    pub allowed: Vec<errand_protocol::Allowed>,
    /// Each with the event that last changed it.
    cards: Vec<(Seq, CardBody)>,
    card_of_step: HashMap<u32, usize>,
    actions: Actions,
    /// In the latest take-over.
    by_user: crate::takeover::Listed,
    questions: Vec<Question>,
    /// While a rerun records what it carries over: its first own step.
    carries_until: Option<u32>,
    at: Millis,
}

impl Timeline {
    pub fn new(run: RunId, origin: Origin, began: Millis) -> Self {
        let head = RunHead {
            run,
            title: origin.title.clone(),
            origin,
            pinned: false,
            imported: false,
            private: None,
            queued: false,
            status: Status::Running,
            steering: SteeringView::default(),
            taken_over: false,
            elsewhere: false,
            check: Check::None,
            check_note: None,
            began,
            ended: None,
            steps: 0,
            usage: Usage::default(),
            worked: errand_protocol::Worked { before: 0, since: Some(began) },
            limits: None,
            only_sites: Vec::new(),
            plan: Vec::new(),
            route: None,
            rows: Default::default(),
            inquiry: None,
            activity: Some(Activity::Starting),
            question: None,
            practice: false,
            withheld: None,
            answer: None,
            result: serde_json::Value::Null,
            error: None,
            script: None,
            rehearsal: None,
            marks: 0,
            mends: Vec::new(),
            delivered: None,
            resumed: None,
            went_on: None,
            picture: None,
        };
        let (card_of_step, actions) = (HashMap::new(), Actions::default());
        Self {
            head,
            seq: Seq(1),
            model_requests: Vec::new(),
            allowed: Vec::new(),
            cards: Vec::new(),
            card_of_step,
            actions,
            questions: Vec::new(),
            by_user: Default::default(),
            carries_until: None,
            at: began,
        }
    }

    pub fn view(&self, since: Seq) -> RunView {
        let changed = (0..).zip(&self.cards).filter(|(_, (changed, _))| *changed > since);
        let cards = changed.map(|(index, (_, body))| Card { index, body: body.clone() }).collect();
        RunView { head: self.head.clone(), cards, seq: self.seq }
    }

    pub fn steps(&self) -> impl Iterator<Item = &StepView> {
        let steps =
            self.cards.iter().filter_map(|(_, body)| if let CardBody::Step(s) = body { Some(&**s) } else { None });
        steps.filter(|step| step.number.is_some())
    }

    pub fn apply(&mut self, RunEvent { seq, at, entry, payload }: RunEvent) {
        (self.seq, self.at) = (seq, at);
        self.follow_take_over(&entry, payload.as_ref());
        match (entry, payload) {
            (Entry::Queued { waiting }, _) => {
                (self.head.queued, self.head.activity) = (waiting, (!waiting).then_some(Activity::Starting));
                self.keep_time(at);
            }
            (Entry::Private, _) => self.head.private = Some(errand_protocol::Privacy::NotKept),
            (Entry::Scripted { path }, _) => self.head.script = Some(path),
            (Entry::ModelAsked { purpose }, _) => {
                self.head.usage.model_calls += 1;
                self.model_requests.push(ModelRequest { seq, purpose, after_step: self.head.steps });
                self.head.activity =
                    Some(if purpose == Purpose::Judge { Activity::Judging } else { Activity::Thinking });
            }
            (Entry::ModelAnswered { usage }, _) => {
                self.head.usage.add_answer(usage);
                self.head.activity = None;
            }
            (Entry::ModelRetried { reason, wait_ms }, _) => {
                let text = format!("{}. Trying again.", reason.trim_end_matches('.'));
                self.push(CardBody::Note(Note { tone: Tone::Warning, text }));
                self.head.activity = Some(Activity::Retrying { at: at + Millis::from(wait_ms) });
            }
            (Entry::Noted, Some(Payload::Note { note })) => {
                self.carries_until = None;
                self.push(CardBody::Note(note));
            }
            (Entry::Mended, Some(Payload::Mend { mend })) => {
                self.push(CardBody::Note(Note { tone: Tone::Warning, text: mend.text.clone() }));
                self.head.mends.push(mend);
            }
            (Entry::Delivered, Some(Payload::Delivered { delivered })) => {
                self.push(CardBody::Note(Note { tone: Tone::Plain, text: delivered.summary() }));
                for text in delivered.warnings.clone() {
                    self.push(CardBody::Note(Note { tone: Tone::Warning, text }));
                }
                self.head.delivered = Some(delivered);
            }
            (Entry::StepBegan { step, line }, Some(Payload::Step { title, reasoning, code })) => {
                let carried = self.carries_until.is_some_and(|from| step < from);
                let view = StepView { number: Some(step), reasoning, code, line, carried, ..self.blank_step(title) };
                let card = self.push(CardBody::Step(Box::new(view)));
                self.card_of_step.insert(step, card);
                (self.head.steps, self.head.activity) = (step, None);
            }
            (Entry::StepEnded { step, status }, Some(Payload::StepEnd { output, failure })) => {
                if let Some(view) = self.card_of_step.get(&step).copied().and_then(|card| self.change(card)) {
                    (view.status, view.ended, view.failure) = (status, Some(at), failure);
                    view.output.extend(output);
                }
            }
            (Entry::Rewound { step, .. }, _) => {
                if let Some(view) = self.card_of_step.get(&step).copied().and_then(|card| self.change(card)) {
                    (view.status, view.ended, view.failure) = (StepStatus::Running, None, None);
                }
            }
            (Entry::CallBegan { call, step, line, effect: Some(effect) }, payload) => {
                let action = payload.map(|payload| ActionView {
                    began: seq,
                    ended: None,
                    changed: seq,
                    sentence: if let Payload::Call { sentence: Some(it), .. } = payload {
                        it
                    } else {
                        Sentence::default()
                    },
                    effect,
                    status: StepStatus::Running,
                    line,
                    picture: None,
                    area: None,
                });
                self.begin_action(call, step, action);
            }
            (Entry::CallBegan { call, .. }, _) => self.forget_call(call),
            (Entry::CallEnded { call, ok, area }, payload) => {
                if let (Some(action), Some(Payload::Reply { sentence, .. })) = (self.end_action(call, ok), payload) {
                    action.area = area;
                    action.sentence = sentence.unwrap_or_else(|| action.sentence.clone());
                }
            }
            (Entry::Aside { step, call }, Some(Payload::Aside { aside })) => self.add_aside(step, call, aside),
            (Entry::Printed { step }, Some(Payload::Text { text })) => {
                let card = self.card_for(step);
                self.change(card).into_iter().for_each(|view| view.output.push(text.clone()));
            }
            (Entry::Pictured { of, picture }, Some(Payload::Text { text })) => {
                self.add_picture(of, Picture { id: picture, url: text });
            }
            (Entry::Steered { steering }, _) => {
                self.head.steering = steering;
                self.show_question();
            }
            (Entry::ConsentAsked, Some(Payload::Question { title, site, repeated, about })) => {
                self.questions.push(Question { id: seq, title, site, repeated, about });
                self.show_question();
            }
            (Entry::Practising, _) => self.head.practice = true,
            (Entry::Withheld, Some(Payload::Question { title, site, repeated, about })) => {
                self.head.withheld = Some(Question { id: seq, title, site, repeated, about });
            }
            (Entry::ConsentAnswered { question, granted }, _) => {
                let answered = self.questions.extract_if(.., |waiting| waiting.id == question).next();
                let step = self.head.steps;
                self.allowed
                    .extend(answered.filter(|_| granted).map(|question| errand_protocol::Allowed { step, question }));
                self.show_question();
            }
            (Entry::Resumed { resumed }, _) => {
                (self.carries_until, self.head.resumed) = (Some(resumed.from), Some(resumed))
            }
            (_, Some(Payload::Scope { scope })) => self.head.only_sites = scope.only_sites.into_iter().collect(),
            (Entry::WentOn { run }, _) => self.head.went_on = Some(run),
            (Entry::Marked { .. }, _) => self.head.marks += 1,
            (Entry::RehearsalBegan { run }, _) => {
                (self.head.rehearsal, self.head.activity) = (Some(run), Some(Activity::Rehearsing));
            }
            (Entry::Checked { check }, Some(Payload::Text { text })) => {
                (self.head.check, self.head.check_note, self.head.activity) = (check, Some(text), None);
            }
            (Entry::Ended { status, check }, Some(Payload::Ending { answer, result, error })) => {
                (self.head.check, self.head.answer, self.head.result) = (check, answer, result);
                self.end(status, error);
            }
            (entry, payload) => self.apply_to_task(entry, payload),
        }
    }

    /// For a run whose record stops short and whose owner is gone.
    pub fn interrupt(&mut self) {
        self.seq = Seq(self.seq.0 + 1);
        let message = "Errand closed while this run was under way. What it had done is kept. Before running it again, \
                       check on the site whether its last step went through.";
        let step = self.steps().find(|step| step.status == StepStatus::Running).and_then(|step| step.number);
        self.end(Status::Interrupted, Some(Failure { step, ..Failure::new(Code::Interrupted, message) }));
    }

    fn end(&mut self, status: Status, error: Option<Failure>) {
        self.end_take_over(false);
        self.head.queued = false;
        let unfinished = if status == Status::Failed { StepStatus::Failed } else { StepStatus::Stopped };
        let (last, cut_short) = (self.cards.len().saturating_sub(1), self.actions.is_cut_short);
        for (index, (changed, body)) in self.cards.iter_mut().enumerate() {
            let CardBody::Step(step) = body else { continue };
            for action in step.actions.iter_mut().filter(|action| action.status == StepStatus::Running) {
                (action.status, action.changed, *changed) = (StepStatus::Stopped, self.seq, self.seq);
            }
            if step.status == StepStatus::Running {
                let is_whole = step.number.is_none() && (status == Status::Succeeded || index < last || !cut_short);
                step.status = if is_whole { StepStatus::Succeeded } else { unfinished };
                (step.ended, *changed) = (Some(self.at), self.seq);
            }
        }
        let head = &mut self.head;
        (head.status, head.error, head.ended, head.activity, head.question) =
            (status, error, Some(self.at), None, None);
        head.inquiry = None;
        self.keep_time(self.at);
    }

    fn show_question(&mut self) {
        self.head.question = self.questions.first().cloned();
        let waits = !self.questions.is_empty() || self.head.inquiry.is_some() || self.head.steering.is_paused();
        self.head.status = if waits { Status::Paused } else { Status::Running };
        self.keep_time(self.at);
    }
}
