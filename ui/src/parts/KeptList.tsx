import type { Failure } from '@protocol';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './Button';
import { RemoveDialog } from './RemoveDialog';
import { Row, Rows } from './Row';

type Props<T> = {
  items: T[];
  about: (item: T) => string;
  /** More buttons for an item's row. */
  buttons?: (item: T) => ReactNode;
  /** The words on the button that adds one. */
  adding: string;
  /** The dialog that changes an item, or adds one. */
  dialog: (item: T | undefined, onClose: () => void) => ReactNode;
  remove: (item: T) => Promise<unknown>;
  ifRemoved: string;
};

type Open<T> = { to: 'edit'; item?: T } | { to: 'remove'; item: T };

/** Things that are kept by name, with the ways to add, change and remove them. */
export function KeptList<T extends { name: string }>(props: Props<T>) {
  const { items, about, buttons, adding, dialog, remove, ifRemoved } = props;
  const [open, setOpen] = useState<Open<T>>();
  const close = () => setOpen(undefined);
  return (
    <>
      {items.length > 0 && (
        <Rows>
          {items.map((item) => (
            <Row key={item.name} title={item.name} about={about(item)}>
              <div className="buttons">
                {buttons?.(item)}
                <Button small aria-label={`Change ${item.name}`} onClick={() => setOpen({ to: 'edit', item })}>
                  Change
                </Button>
                <Button small aria-label={`Remove ${item.name}`} onClick={() => setOpen({ to: 'remove', item })}>
                  Remove
                </Button>
              </div>
            </Row>
          ))}
        </Rows>
      )}
      <p className="spoken" role="status">
        {items.length} saved
      </p>
      <div className="buttons">
        <Button icon={Plus} onClick={() => setOpen({ to: 'edit' })}>
          {adding}
        </Button>
      </div>
      {open?.to === 'edit' && dialog(open.item, close)}
      {open?.to === 'remove' && (
        <RemoveDialog name={open.item.name} remove={() => remove(open.item)} onClose={close}>
          {ifRemoved}
        </RemoveDialog>
      )}
    </>
  );
}

/** The engine names the field that it refuses in `detail`. */
export function errorIn(failure: Failure | undefined, field: string): string | undefined {
  return failure?.detail === field ? failure.message : undefined;
}

/** Saving under a name that is taken would replace what has it. */
export function refuseTakenName(): Promise<never> {
  const message = 'You already have one of that name. Choose another.';
  return Promise.reject({ code: 'bad_request', message, step: null, line: null, detail: 'name' } satisfies Failure);
}
