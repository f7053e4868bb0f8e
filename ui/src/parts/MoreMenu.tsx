import * as Menu from '@radix-ui/react-dropdown-menu';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { Fragment, useRef } from 'react';
import { Button } from './Button';
import './MoreMenu.css';

export type MenuChoice = [icon: LucideIcon, label: string, act: () => unknown];

type Props = {
  /** The name of what the choices are about. */
  of: string;
  small?: boolean;
  /** In place of the “…”. */
  named?: [icon: LucideIcon | undefined, label: string];
  /** Stands above the choices. */
  note?: string;
  /** A line stands between one section and the next. What is `false` is left out. */
  sections: (MenuChoice | false)[][];
};

/** The “…” button, for what is done less often. */
export function MoreMenu({ of, small, named, note, sections }: Props) {
  // A choice is acted on once the menu has handed the keyboard back, so that what it opens can take it.
  const chosen = useRef<() => unknown>(undefined);
  const shown = sections.map((choices) => choices.filter((it) => it !== false)).filter((it) => it.length > 0);

  // Above or below its button, a long menu may have only half of the window's height.
  const isLong = named && shown.flat().length > 7;

  function actOnChoice() {
    setTimeout(chosen.current ?? (() => {}));
    chosen.current = undefined;
  }

  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        {named ? (
          <Button small={small} icon={named[0]} aria-description={`For ${of}`}>
            {named[1]}
          </Button>
        ) : (
          <Button small={small} icon={Ellipsis} aria-label={`More for ${of}`} title="More" data-more />
        )}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          className="more-menu card"
          side={isLong ? 'right' : 'bottom'}
          align={isLong ? 'start' : 'end'}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={actOnChoice}
        >
          {note && <Menu.Label className="more-menu-note soft">{note}</Menu.Label>}
          {shown.map((choices, place) => (
            <Fragment key={choices[0]?.[1]}>
              {place > 0 && <Menu.Separator className="more-menu-line" />}
              {choices.map(([Icon, label, act]) => (
                <Menu.Item
                  key={label}
                  className="more-menu-item"
                  onSelect={() => {
                    chosen.current = act;
                  }}
                >
                  <Icon size={15} aria-hidden />
                  {label}
                </Menu.Item>
              ))}
            </Fragment>
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
