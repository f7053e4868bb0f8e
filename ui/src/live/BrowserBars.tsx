import type { BrowserView, TabView } from '@protocol';
import { ArrowLeft, ArrowRight, LoaderCircle, type LucideIcon, Plus, RotateCw, X } from 'lucide-react';
import { type RefObject, useState } from 'react';
import type { Send } from './gestures';

type ToolProps = { icon: LucideIcon; label: string; off?: boolean; onClick: () => void };

/** One that is off is not `disabled`, which would drop the keyboard's focus. */
function Tool({ icon: Icon, label, off, onClick }: ToolProps) {
  return (
    <button
      type="button"
      className="live-tool"
      aria-label={label}
      title={label}
      aria-disabled={off}
      onClick={off ? undefined : onClick}
    >
      <Icon size={15} aria-hidden />
    </button>
  );
}

const addressOf = (tab: TabView | undefined) => (tab && tab.url !== 'about:blank' ? tab.url : '');
const titleOf = (tab: TabView) => (addressOf(tab) ? tab.title || tab.url.replace(/^https?:\/\//, '') : 'New tab');

export function TabStrip({ view, send }: { view: BrowserView; send: Send }) {
  return (
    <div className="live-tabs">
      <ul aria-label="Tabs">
        {view.tabs.map((tab) => (
          <li key={tab.key} data-current={tab.current}>
            <button
              type="button"
              className="one-line"
              dir="auto"
              title={titleOf(tab)}
              aria-current={tab.current}
              onClick={() => send({ type: 'show_tab', tab: tab.key })}
            >
              {titleOf(tab)}
            </button>
            {tab.closable && (
              <Tool
                icon={X}
                label={`Close ${titleOf(tab)}`}
                onClick={() => send({ type: 'close_tab', tab: tab.key })}
              />
            )}
          </li>
        ))}
      </ul>
      <Tool icon={Plus} label="New tab" onClick={() => send({ type: 'new_tab' })} />
    </div>
  );
}

type BarProps = { view: BrowserView; send: Send; field: RefObject<HTMLInputElement | null>; toPage: () => void };

export function AddressBar({ view, send, field, toPage }: BarProps) {
  const [typed, setTyped] = useState<string>();
  const address = typed ?? addressOf(view.tabs.find((tab) => tab.current));
  return (
    <form
      className="live-bar"
      aria-busy={view.loading}
      onSubmit={(event) => {
        event.preventDefault();
        send({ type: 'open', address });
        toPage();
      }}
    >
      <Tool icon={ArrowLeft} label="Back" off={!view.can_go_back} onClick={() => send({ type: 'back' })} />
      <Tool icon={ArrowRight} label="Forward" off={!view.can_go_forward} onClick={() => send({ type: 'forward' })} />
      <Tool icon={view.loading ? LoaderCircle : RotateCw} label="Reload" onClick={() => send({ type: 'reload' })} />
      <input
        ref={field}
        aria-label="Address"
        placeholder="Type an address"
        autoComplete="off"
        spellCheck={false}
        value={address}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setTyped(undefined)}
        onKeyDown={(event) => {
          if (event.key !== 'Escape') return;
          event.preventDefault();
          toPage();
        }}
      />
    </form>
  );
}
