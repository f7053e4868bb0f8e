import type { SignInRequest, SignInView } from '@protocol';
import { useState } from 'react';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { RemoveDialog } from '../parts/RemoveDialog';
import { RenameDialog } from '../parts/RenameDialog';
import { Row } from '../parts/Row';
import { facts, moment } from '../words/amounts';

type Props = { signIn: SignInView; change: (request: SignInRequest) => Promise<void>; renew: () => void };

export function SignInRow({ signIn: { name, site, made, used, expired, problem }, change, renew }: Props) {
  const [open, setOpen] = useState<'rename' | 'remove'>();
  const close = () => setOpen(undefined);
  const when = (at: number) => moment(at).replace('Today', 'today');
  const about = problem ?? facts(site, `Signed in ${when(made)}`, used ? `Used ${when(used)}` : 'Not used yet');
  return (
    <Row title={name} about={about}>
      {problem && <Badge tone="bad" label="Cannot be read" />}
      {expired && <Badge tone="warning" label="Expired" />}
      <div className="buttons">
        {!problem && (
          <>
            <Button small primary={expired} aria-description={`Renew ${name}`} onClick={renew}>
              Renew
            </Button>
            <Button small aria-description={`Rename ${name}`} onClick={() => setOpen('rename')}>
              Rename
            </Button>
          </>
        )}
        <Button small aria-description={`Remove ${name}`} onClick={() => setOpen('remove')}>
          Remove
        </Button>
      </div>
      {open === 'rename' && (
        <RenameDialog
          title="Rename this sign-in"
          hint="Skills that use it go on using it."
          name={name}
          rename={(new_name) => change({ type: 'rename', name, new_name })}
          onClose={close}
        />
      )}
      {open === 'remove' && (
        <RemoveDialog name={name} remove={() => change({ type: 'remove', name })} onClose={close}>
          Skills that use it will need another. This does not sign you out on the site itself.
        </RemoveDialog>
      )}
    </Row>
  );
}
