import type { GroupId, Routing, RunId, SkillId } from '@protocol';
import { createContext, use } from 'react';
import { NO_REACH, type ReachDraft } from '../reach/sites';

export type SettingsTab = 'Model' | 'Tasks' | 'Browser' | 'Passwords' | 'Safety' | 'Runs' | 'Check-up';

export type Place =
  | { screen: 'new-task' | 'history' | 'skills' | 'results' | 'schedules' | 'sign-ins' }
  | { screen: 'settings'; tab?: SettingsTab }
  | { screen: 'skill'; skill: SkillId }
  | { screen: 'group'; group: GroupId }
  // `step` is the place on the timeline to open it at.
  | { screen: 'run'; run: RunId; step?: number }
  // It opens at what the run `changesOf` changed, if that is anything.
  | { screen: 'result'; card: string; changesOf?: RunId }
  | { screen: 'sheets'; batch?: string; isNew?: boolean }
  | { screen: 'help'; page?: string }
  | { screen: 'compare'; run: RunId; other?: RunId };

/** What is typed on the New task screen. It outlasts a visit to another screen. */
export type Draft = {
  task: string;
  startUrl: string;
  reach: ReachDraft;
  routing?: Routing;
  practice?: boolean;
  isPrivate?: boolean;
  visible?: boolean;
  signIns?: string[];
};

export const NO_DRAFT: Draft = { task: '', startUrl: '', reach: NO_REACH };

type Navigation = { place: Place; go: (place: Place) => void; draft: Draft; setDraft: (draft: Draft) => void };

export const NavigationContext = createContext<Navigation | null>(null);

export function useNavigation(): Navigation {
  const navigation = use(NavigationContext);
  if (!navigation) throw new Error('useNavigation is for components inside App');
  return navigation;
}
