import type { Failure, Param, ParamKind } from '@protocol';
import { ChoiceField, TextField } from '../parts/Field';
import { label } from '../words/names';
import { isPassword } from '../words/values';
import { DateField } from './DateField';
import { PathField } from './PathField';

const PLACEHOLDERS: Partial<Record<ParamKind, string>> = {
  number: 'A number',
  url: 'https://',
};

export function asTyped(value: unknown): string {
  return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
}

export function isAbout(params: Param[], { code, detail }: Failure): boolean {
  return code === 'bad_parameter' && params.some(({ name }) => name === detail);
}

/** What `failure` says is wrong with this parameter, which it calls by its label. */
export function errorOf(param: Param, failure: Failure | undefined): string | undefined {
  if (failure && isAbout([param], failure)) return failure.message.replace(`“${param.name}”`, `“${label(param.name)}”`);
}

type Props = {
  param: Param;
  /** A choice can be taken back. */
  optional?: boolean;
  script: string | undefined;
  value: string;
  error: string | undefined;
  onChange: (value: string) => void;
};

/** The engine judges what is typed, so that the window and the command line accept the same. */
export function ParamField({ param, optional, script, ...rest }: Props) {
  const field = { ...rest, label: label(param.name), hint: param.description };
  if (param.type === 'date') return <DateField {...field} script={script} />;
  if (param.type === 'file' || param.type === 'folder') return <PathField {...field} kind={param.type} />;
  const choices = choicesOf(param);
  if (!choices)
    return (
      <TextField {...field} type={isPassword(param) ? 'password' : 'text'} placeholder={PLACEHOLDERS[param.type]} />
    );
  return <ChoiceField {...field} options={optional || rest.value === '' ? [['', 'Choose…'], ...choices] : choices} />;
}

function choicesOf({ type, options }: Param): [string, string][] | undefined {
  if (type === 'boolean')
    return [
      ['true', 'Yes'],
      ['false', 'No'],
    ];
  if (type === 'choice') return options.map((option) => [asTyped(option), asTyped(option)]);
}
