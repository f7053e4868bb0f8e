import type { Group, GroupMember, Param, SkillSummary } from '@protocol';
import { X } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../parts/Button';
import { TextField } from '../parts/Field';
import { ParamField } from '../play/ParamField';
import { SignInPicker } from '../sign-ins/SignInPicker';

type Props = {
  member: GroupMember;
  /** Absent if it has been deleted. */
  skill: SkillSummary | undefined;
  onChange: (change: Partial<GroupMember>) => void;
  onRemove: () => void;
};

export function MemberFields({ member, skill, onChange, onRemove }: Props) {
  const [isOpen, setOpen] = useState(false);
  const name = member.name || (skill?.name ?? member.skill);
  return (
    <li className="stack" aria-label={name}>
      <div className="group-member">
        <p className="prose">
          <bdi>{name}</bdi>
          {skill?.name !== name && <bdi className="soft"> · {skill?.name ?? 'Its skill has been deleted.'}</bdi>}
        </p>
        {skill && (
          <Button small aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Its own values
          </Button>
        )}
        <Button small icon={X} aria-label={`Remove ${name}`} title="Remove" onClick={onRemove} />
      </div>
      {skill && isOpen && (
        <>
          <TextField
            label="Label"
            hint="Its rows in the result have this as their source."
            placeholder={skill.name}
            value={member.name}
            onChange={(name) => onChange({ name })}
          />
          {skill.params.map((param) => (
            <OptionalParam
              key={param.name}
              param={param}
              values={member.params}
              onChange={(params) => onChange({ params })}
            />
          ))}
          <SignInPicker value={member.sign_ins ?? skill.sign_ins} onChange={(sign_ins) => onChange({ sign_ins })} />
        </>
      )}
    </li>
  );
}

type Values = Group['params'];
type ParamProps = { param: Param; values: Values; error?: string; onChange: (values: Values) => void };

export function OptionalParam({ param, values, error, onChange }: ParamProps) {
  const value = Object.hasOwn(values, param.name) ? (values[param.name] ?? '') : '';
  return (
    <ParamField
      optional
      param={param}
      script={undefined}
      value={value}
      error={error}
      onChange={(text) => onChange({ ...values, [param.name]: text })}
    />
  );
}
