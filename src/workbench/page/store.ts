// What the page knows, and how it asks the server.

import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Api } from '../api.ts';
import type { Edit, FolderView, RunView } from '../views.ts';

const TOAST_MILLIS = 4000;

// The token moves out of the address, so that it is in no screenshot or bookmark.
const given = /^#token=(.+)/.exec(location.hash)?.[1];
if (given !== undefined) {
  localStorage.setItem('token', given);
  history.replaceState(null, '', '#/');
}
const token = localStorage.getItem('token') ?? '';

const routeNow = () => location.hash.split('/').slice(1).map(decodeURIComponent);

export const route = signal(routeNow());
export const folder = signal<FolderView | undefined>(undefined);
export const runs = signal<RunView[]>([]);
/** Rises whenever a file has changed. */
export const revision = signal(0);
export const trouble = signal('');
export const toast = signal<{ text: string; isError?: boolean; canUndo?: boolean } | undefined>(undefined);

export const link = (...parts: string[]) => `#/${parts.map(encodeURIComponent).join('/')}`;
export const go = (...parts: string[]) => location.assign(link(...parts));
export const fileUrl = (path: string) => `/api/file?${new URLSearchParams({ path, token })}`;

export async function post<Value>(path: string, body: BodyInit): Promise<Value> {
  const response = await fetch(`/api/${path}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}` },
    body,
  }).catch(() => {
    throw new Error('The workbench does not answer. Is it still running in the terminal?');
  });
  const { value, error } = await response.json();
  if (!response.ok) throw new Error(error);
  return value;
}

export function ask<Name extends keyof Api>(name: Name, input: Parameters<Api[Name]>[0]) {
  return post<Awaited<ReturnType<Api[Name]>>>(name, JSON.stringify(input));
}

let toastTimer: number | undefined;

/** An error stays until it is closed. */
export function tell(text: string, more: { isError?: boolean; isKept?: boolean; canUndo?: boolean } = {}): void {
  toast.value = { text, ...more };
  window.clearTimeout(toastTimer);
  if (more.isError || more.isKept) return;
  toastTimer = window.setTimeout(() => {
    toast.value = undefined;
  }, TOAST_MILLIS);
}

/** Does what the user asked for, and tells them if it failed. */
export async function act(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    tell((error as Error).message, { isError: true });
    return false;
  }
}

let lastEdit: Promise<unknown> = Promise.resolve();

/** Edits are sent one at a time, since each says what the one before it left. */
export function saveEdits(game: string, label: string, edits: Edit[]): Promise<boolean> {
  const saved = lastEdit.then(() => act(() => ask('edit', { game, label, edits: edits as never })));
  lastEdit = saved;
  return saved;
}

export const step = (way: 'undo' | 'redo') =>
  act(async () => {
    await lastEdit;
    const label = await ask('step', { way });
    if (label !== undefined) tell(`${way === 'undo' ? 'Undone' : 'Redone'}: ${label}`);
  });

/** Works again after `work` ends if it was asked for meanwhile, so that changes in quick succession make no queue. */
function coalesced(work: () => Promise<void>): () => Promise<void> {
  let current: Promise<void> = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return current;
    isWaiting = true;
    current = current.then(() => {
      isWaiting = false;
      return work();
    });
    return current;
  };
}

export const refreshFolder = coalesced(async () => {
  try {
    folder.value = await ask('folder', {});
    trouble.value = '';
  } catch (error) {
    trouble.value = (error as Error).message;
  }
});

/** The latest answer of `load`, which is asked again when `inputs` change. The one before stays in view meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]) {
  const [state, setState] = useState<{ value?: Value; error?: string; of?: string }>({});
  const key = JSON.stringify(inputs);
  const latest = useRef({ load, key });
  latest.current = { load, key };
  const [reload] = useState(() =>
    coalesced(async () => {
      const { load: now, key: of } = latest.current;
      await now().then(
        (value) => setState({ value, of }),
        (error) => setState(({ value }) => ({ value, error: error.message, of })),
      );
    }),
  );
  // Not after the next paint, which would hold the odds back by a frame.
  useLayoutEffect(() => void reload(), [key]);
  return { value: state.value, error: state.error, isLoading: state.of !== key };
}

export function connect(): void {
  addEventListener('hashchange', () => {
    if (location.hash.startsWith('#token=')) location.reload();
    route.value = routeNow();
  });
  const events = new EventSource(`/api/events?token=${token}`);
  events.addEventListener('files', () => {
    revision.value++;
    void refreshFolder();
  });
  events.addEventListener('answers', refreshFolder);
  events.addEventListener('error', refreshFolder);
  events.addEventListener('runs', ({ data }) => {
    runs.value = JSON.parse(data);
  });
}

export function download(name: string, content: string): void {
  const url = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
