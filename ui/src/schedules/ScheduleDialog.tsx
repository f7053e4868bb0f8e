import type { Failure, SchedulePlan, ScheduleSubject, ScheduleTarget, ScheduleView } from '@protocol';
import { useState } from 'react';
import { tell } from '../history/news';
import { DeedDialog } from '../parts/DeedDialog';
import { Dialog } from '../parts/Dialog';
import { More } from '../parts/More';
import { Problem } from '../parts/Problem';
import { asTyped, errorOf, isAbout, ParamField } from '../play/ParamField';
import { SignInPicker } from '../sign-ins/SignInPicker';
import { askSchedules, useSchedules } from './ask';
import { IrreversibleField, MoreFields, WatchFields } from './PlanFields';
import { TimingFields } from './TimingFields';
import { formOf, timingOf, USUAL_TIMING } from './timing';
import { dayAndTime } from './words';
import './schedules.css';

type Props = { target: ScheduleTarget; editing?: ScheduleView; onClose: () => void };

/** Adds a schedule for `target`, or changes the one that it is `editing`. */
export function ScheduleDialog(props: Props) {
  const { value: subject, failure } = useSchedules({ type: 'describe', target: props.target });
  if (subject) return <Form {...props} subject={subject} />;
  if (!failure) return null;
  return (
    <Dialog title="This cannot be scheduled" leave="Close" onClose={props.onClose}>
      <Problem failure={failure} />
    </Dialog>
  );
}

function newPlan(target: ScheduleTarget): SchedulePlan {
  return {
    name: '',
    target,
    params: {},
    timing: timingOf(USUAL_TIMING),
    watch: { changes: false, new_rows: false, condition: null },
    sign_ins: null,
    config: [],
    allow_irreversible: false,
    allow_repair: false,
    pause_after: 3,
  };
}

function Form({ target, editing, subject, onClose }: Props & { subject: ScheduleSubject }) {
  const [plan, setPlan] = useState(() => editing?.plan ?? newPlan(target));
  const [timing, setTiming] = useState(() => formOf(plan.timing));

  async function save() {
    // The script may have lost a parameter since, which then has no field to be cleared in.
    const isTaken = (name: string) => subject.params.length === 0 || subject.params.some((it) => it.name === name);
    const params = Object.fromEntries(Object.entries(plan.params).filter(([name]) => isTaken(name)));
    const whole = { ...plan, params, timing: timingOf(timing) };
    const saved = await askSchedules({ type: 'save', schedule: editing?.id ?? null, plan: whole });
    const when =
      saved.next === null ? 'It is paused.' : `It runs next on ${dayAndTime(saved.next)}, if Errand is running.`;
    tell({
      tone: 'good',
      title: `“${saved.plan.name}” is scheduled`,
      lines: editing ? [when] : [when, 'You will find it under Schedules.'],
    });
  }

  function fields(failure: Failure | undefined, forget: () => void) {
    function change(changes: Partial<SchedulePlan>) {
      setPlan({ ...plan, ...changes });
      forget();
    }
    const irreversible = <IrreversibleField plan={plan} change={change} isNeeded={subject.has_irreversible} />;
    const isInSight = subject.has_irreversible || editing?.plan.allow_irreversible || editing?.health === 'needs_user';
    return (
      <>
        {/* An interval that is kept goes on from its last run, which a preview does not know of. */}
        <TimingFields form={timing} onChange={setTiming} showsComing={!editing || timing.rhythm !== 'interval'} />
        {subject.params.length > 0 && (
          <fieldset className="schedule-choices">
            <legend>Play it with</legend>
            <div className="schedule-params">
              {subject.params.map((param) => (
                <ParamField
                  key={param.name}
                  param={param}
                  script={subject.script ?? undefined}
                  value={
                    Object.hasOwn(plan.params, param.name) ? (plan.params[param.name] ?? '') : asTyped(param.default)
                  }
                  error={errorOf(param, failure)}
                  onChange={(value) => change({ params: { ...plan.params, [param.name]: value } })}
                />
              ))}
            </div>
          </fieldset>
        )}
        {subject.script && (
          <SignInPicker value={plan.sign_ins ?? subject.sign_ins} onChange={(sign_ins) => change({ sign_ins })} />
        )}
        {isInSight && irreversible}
        <WatchFields plan={plan} change={change} />
        <More label="More options">
          {!isInSight && irreversible}
          <MoreFields plan={plan} change={change} name={subject.name} timing={timing} setTiming={setTiming} />
        </More>
      </>
    );
  }

  return (
    <DeedDialog
      title={editing ? 'Change this schedule' : 'Play this on a schedule'}
      lead={subject.name}
      deed="Save"
      work={save}
      isInField={(failure) => isAbout(subject.params, failure)}
      onClose={onClose}
    >
      {fields}
    </DeedDialog>
  );
}
