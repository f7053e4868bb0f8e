import type { ExportForm, RunId } from '@protocol';
import { chooseFolder, chooseSavePath } from '../engine/fileDialog';
import { ask } from '../engine/request';
import { shortened } from '../words/names';
import { askHistory } from './ask';
import { orTell, tell } from './news';

export function stop(run: RunId) {
  return orTell('The run was not stopped', () => ask({ type: 'stop', run }));
}

export function rename(run: RunId, name: string) {
  return askHistory({ type: 'rename', run, name });
}

export function pin(run: RunId, pinned: boolean) {
  return orTell('That did not work', () => askHistory({ type: 'pin', run, pinned }));
}

export function remove(run: RunId, title: string, then?: () => void) {
  return orTell('The run was not deleted', async () => {
    await askHistory({ type: 'delete', runs: [run] });
    then?.();
    tell({ tone: 'quiet', title: `Deleted “${shortened(title, 60)}”`, deleted: [run] });
  });
}

export function restore(runs: RunId[]) {
  return orTell('The run was not brought back', async () => {
    await askHistory({ type: 'restore', runs });
    tell({ tone: 'good', title: 'The run is back in History' });
  });
}

export function exportRun(run: RunId, title: string, form: ExportForm) {
  return orTell('The run was not exported', async () => {
    const chosen = await (form === 'page'
      ? chooseSavePath({ title: 'Export as a page', name: `${fileName(title)}.html` })
      : chooseFolder('Export to a folder'));
    if (chosen === undefined) return;
    tell({ tone: 'busy', title: 'Exporting…' });
    const { path, warnings } = await askHistory({ type: 'export', run, form, path: chosen });
    tell({ tone: warnings.length > 0 ? 'warning' : 'good', title: 'Exported', lines: [path, ...warnings] });
  });
}

export function importRun(open: (run: RunId) => void) {
  return orTell('Nothing was imported', async () => {
    const path = await chooseFolder('Import a run: choose its folder');
    if (path === undefined) return;
    tell({ tone: 'busy', title: 'Importing…' });
    const { run, was_known, warnings } = await askHistory({ type: 'import', path });
    const title = was_known ? 'This run was in History already' : 'Imported';
    tell({ tone: warnings.length > 0 ? 'warning' : 'good', title, lines: warnings });
    open(run);
  });
}

/** Without what some system forbids in a name. */
export function fileName(title: string): string {
  const plain = title.replace(/[\p{Cc}\s<>:"/\\|?*.]+/gu, ' ');
  return [...plain].slice(0, 60).join('').trim() || 'Run';
}
