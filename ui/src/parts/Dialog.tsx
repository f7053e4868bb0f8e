import { type ReactNode, useEffect, useId, useRef } from 'react';
import { createPortal } from 'react-dom';
import { Button } from './Button';
import './Dialog.css';

type Props = {
  title: string;
  lead?: string;
  wide?: boolean;
  /** The words on the button that closes it. */
  leave?: string;
  /** Buttons that follow that one. */
  actions?: ReactNode;
  onSubmit?: (close: () => void) => void;
  onClose: () => void;
  children: ReactNode;
};

/** A small form in front of the screen, for as long as it is rendered. */
export function Dialog({ title, lead, wide, leave = 'Cancel', actions, onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // What the first field holds is a proposal, which typing replaces.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
    // What opened it may have gone with its work, as a row does that is removed.
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
      if (document.activeElement === document.body) document.querySelector('main')?.focus();
    };
  }, []);

  const close = () => dialog.current?.close();

  return createPortal(
    <dialog
      ref={dialog}
      className="dialog card"
      data-wide={wide}
      aria-labelledby={heading}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          // React would pass it on to the form that opened the dialog.
          event.stopPropagation();
          onSubmit?.(close);
        }}
      >
        <header>
          <h2 id={heading} dir="auto">
            {title}
          </h2>
          {lead && (
            <p className="soft two-lines" dir="auto">
              {lead}
            </p>
          )}
        </header>
        {children}
        <footer className="buttons">
          <Button onClick={close}>{leave}</Button>
          {actions}
        </footer>
      </form>
    </dialog>,
    document.body,
  );
}
