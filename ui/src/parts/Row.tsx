import { Fragment, type ReactNode } from 'react';
import { BETWEEN_FACTS } from '../words/amounts';
import './Row.css';

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="rows card">{children}</ul>;
}

type Props = { picture?: ReactNode; title: string; about?: string; onOpen?: () => void; children?: ReactNode };

/** A line of a list. `children` stand at its end. */
export function Row({ picture, title, about, onOpen, children }: Props) {
  return (
    <li className="row">
      {picture}
      <div className="row-words">
        {onOpen ? (
          <button type="button" className="row-title row-open" title={title} onClick={onOpen}>
            <span className="two-lines" dir="auto">
              {title}
            </span>
          </button>
        ) : (
          <p className="row-title" dir="auto">
            {title}
          </p>
        )}
        <p className="soft">{about && <Facts text={about} />}</p>
      </div>
      {children}
    </li>
  );
}

/** A line breaks between facts, and inside one only if it is too long for a line of its own. */
function Facts({ text }: { text: string }) {
  return text.split(BETWEEN_FACTS).map((fact, index, all) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a fact is known only by its place
    <Fragment key={index}>
      <span className="row-fact">{index < all.length - 1 ? fact + BETWEEN_FACTS.trimEnd() : fact}</span>{' '}
    </Fragment>
  ));
}
