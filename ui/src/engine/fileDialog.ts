import { invoke } from '@tauri-apps/api/core';

type Wanted = { type: 'file' | 'files' | 'sheet' | 'folder' } | { type: 'new_file'; name: string };

const choose = (title: string, wanted: Wanted) => invoke<string[]>('choose_paths', { title, wanted });

/** Opens the system's dialog. It gives no paths if the user cancels. */
export function chooseFiles({ title, multiple }: { title: string; multiple: boolean }): Promise<string[]> {
  return choose(title, { type: multiple ? 'files' : 'file' });
}

export async function chooseSheet(): Promise<string | undefined> {
  return (await choose('Choose a CSV or Excel file', { type: 'sheet' }))[0];
}

export async function chooseFolder(title: string): Promise<string | undefined> {
  return (await choose(title, { type: 'folder' }))[0];
}

/** `name` is the file's suggested name. */
export async function chooseSavePath({ title, name }: { title: string; name: string }): Promise<string | undefined> {
  return (await choose(title, { type: 'new_file', name }))[0];
}
