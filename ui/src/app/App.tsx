import { useEffect, useMemo, useRef, useState } from 'react';
import { CompareScreen } from '../compare/CompareScreen';
import { GroupScreen } from '../groups/GroupScreen';
import { HelpScreen } from '../help/HelpScreen';
import { HistoryScreen } from '../history/HistoryScreen';
import { Tidings } from '../history/Tidings';
import { NewTaskScreen } from '../new-task/NewTaskScreen';
import { CardScreen } from '../results/CardScreen';
import { ResultsScreen } from '../results/ResultsScreen';
import { RunScreen } from '../run/RunScreen';
import { SchedulesScreen } from '../schedules/SchedulesScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import { SheetsScreen } from '../sheets/SheetsScreen';
import { SignInsScreen } from '../sign-ins/SignInsScreen';
import { SkillScreen } from '../skills/SkillScreen';
import { SkillsScreen } from '../skills/SkillsScreen';
import { NavigationContext, NO_DRAFT, type Place } from './navigation';
import { SafetyNet } from './SafetyNet';
import { Sidebar } from './Sidebar';
import { useMenu } from './useMenu';
import { useTrail } from './useTrail';
import './App.css';

const SCREENS = {
  'new-task': NewTaskScreen,
  history: HistoryScreen,
  skills: SkillsScreen,
  sheets: SheetsScreen,
  results: ResultsScreen,
  'sign-ins': SignInsScreen,
  schedules: SchedulesScreen,
  settings: SettingsScreen,
};

export function App() {
  const trail = useTrail({ screen: 'new-task' });
  const { place, go } = trail;
  useMenu(trail);
  const [draft, setDraft] = useState(NO_DRAFT);
  const navigation = useMemo(() => ({ place, go, draft, setDraft }), [place, go, draft]);
  return (
    <NavigationContext value={navigation}>
      <div className="app">
        <Sidebar />
        <Main key={JSON.stringify(place)} place={place} />
        <Tidings />
      </div>
    </NavigationContext>
  );
}

function Main({ place }: { place: Place }) {
  const main = useRef<HTMLElement>(null);
  // The keyboard goes to each new screen, unless the screen has taken it already.
  useEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, []);
  const Screen =
    'run' in place || 'card' in place || 'skill' in place || 'group' in place || place.screen === 'help'
      ? undefined
      : SCREENS[place.screen];
  return (
    <main ref={main} tabIndex={-1}>
      <SafetyNet>
        {Screen && <Screen />}
        {place.screen === 'help' && <HelpScreen page={place.page} />}
        {place.screen === 'skill' && <SkillScreen skill={place.skill} />}
        {place.screen === 'group' && <GroupScreen group={place.group} />}
        {place.screen === 'run' && <RunScreen run={place.run} step={place.step} />}
        {place.screen === 'result' && <CardScreen card={place.card} changesOf={place.changesOf} />}
        {place.screen === 'compare' && <CompareScreen run={place.run} other={place.other} />}
      </SafetyNet>
    </main>
  );
}
