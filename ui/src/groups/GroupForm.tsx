import type { Failure, Group, GroupId, GroupMember, GroupView, Param, SkillSummary } from '@protocol';
import { Plus } from 'lucide-react';
import { useRef, useState } from 'react';
import { DeliveryFields, isAboutDelivery, NO_DELIVERY } from '../delivery/DeliveryFields';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { TextField } from '../parts/Field';
import { More } from '../parts/More';
import { errorOf, isAbout } from '../play/ParamField';
import { PickMenu } from '../play/PickMenu';
import { useSkills } from '../skills/ask';
import { askGroups } from './ask';
import { MemberFields, OptionalParam } from './MemberFields';
import './groups.css';

type Props = { view?: GroupView; onSaved?: (group: GroupId) => void; onClose: () => void };

export function GroupForm({ view, onSaved, onClose }: Props) {
  const skills = useSkills({ type: 'list' }).value;
  const [name, setName] = useState(view?.name ?? '');
  const [members, setMembers] = useState(view?.members.map((member, key) => ({ ...member, key })) ?? []);
  const [params, setParams] = useState<Group['params']>(view?.params ?? {});
  const [delivery, setDelivery] = useState(view?.delivery ?? NO_DELIVERY);
  const nextKey = useRef(members.length);

  const skillOf = ({ skill }: GroupMember) => skills?.find(({ skill_id }) => skill_id === skill);
  const shared = sharedBy(members, skillOf);
  const add = (skill: string) =>
    setMembers([...members, { skill, name: '', params: {}, sign_ins: null, key: nextKey.current++ }]);

  async function save() {
    const form: Group = {
      name,
      members: members.map((member) => ({ ...member, params: only(member.params, skillOf(member)?.params) })),
      params: only(params, shared),
      delivery: delivery.folder.trim() || delivery.pattern.trim() ? delivery : null,
    };
    const saved = await askGroups({ type: 'save', group: view?.group ?? null, form });
    onSaved?.(saved.group);
  }

  const usable = skills?.filter(({ problem }) => !problem).map(({ skill_id, name }) => [skill_id, name] as const) ?? [];
  const fields = (failure: Failure | undefined, forget: () => void) => (
    <>
      <TextField
        label="Name"
        value={name}
        error={failure && isAboutName(failure) ? failure.message : undefined}
        onChange={setName}
      />
      {members.length > 0 && skills && (
        <ul className="group-members card" aria-label="Its skills">
          {members.map((member) => (
            <MemberFields
              key={member.key}
              member={member}
              skill={skillOf(member)}
              onChange={(change) => setMembers(members.map((it) => (it === member ? { ...it, ...change } : it)))}
              onRemove={() => setMembers(members.filter((it) => it !== member))}
            />
          ))}
        </ul>
      )}
      <div className="buttons">
        <PickMenu
          options={usable}
          align="start"
          onPick={(skill) => {
            add(skill);
            forget();
          }}
        >
          <Button small icon={Plus}>
            Add a skill
          </Button>
        </PickMenu>
        <p className="soft">For two accounts on one site, add its skill twice.</p>
      </div>
      {shared.length > 0 && (
        <More label="Values for all its skills">
          <p className="soft">Each goes to every skill that takes it. Left empty, each skill has its usual one.</p>
          {shared.map((param) => (
            <OptionalParam
              key={param.name}
              param={param}
              values={params}
              error={errorOf(param, failure)}
              onChange={setParams}
            />
          ))}
        </More>
      )}
      <More label="Where its downloads go">
        <DeliveryFields
          value={delivery}
          hint="Left empty, each skill delivers as it does alone."
          failure={failure}
          onChange={setDelivery}
        />
      </More>
    </>
  );
  return (
    <DeedDialog
      title={view ? 'Edit this group' : 'New group'}
      deed="Save"
      work={save}
      isInField={(failure) => isAboutName(failure) || isAbout(shared, failure) || isAboutDelivery(failure)}
      onClose={onClose}
    >
      {fields}
    </DeedDialog>
  );
}

const isAboutName = ({ code, detail }: Failure) => code !== 'bad_parameter' && detail === 'name';

/** Those that some member has no value of its own for. */
function sharedBy(members: GroupMember[], skillOf: (member: GroupMember) => SkillSummary | undefined): Param[] {
  const open = members.flatMap((member) => skillOf(member)?.params.filter(({ name }) => !member.params[name]) ?? []);
  return open.filter(({ name }, place) => open.findIndex((other) => other.name === name) === place);
}

/** A value stays behind when its field goes. */
function only(values: Group['params'], params: Param[] = []): Group['params'] {
  return Object.fromEntries(Object.entries(values).filter(([key]) => params.some(({ name }) => name === key)));
}
