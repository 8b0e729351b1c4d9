import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Problem } from '../views.ts';
import { link } from './store.ts';

const ICONS = {
  home: 'M4 11l8-7 8 7v9h-5v-6H9v6H4z',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  undo: 'M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3',
  redo: 'M15 14l5-5-5-5M20 9H10a6 6 0 000 12h3',
  theme: 'M20 14A8 8 0 0110 4a8 8 0 1010 10z',
  menu: 'M4 6h16M4 12h16M4 18h16',
  die: 'M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM9 9h.1M15 15h.1M15 9h.1M9 15h.1',
  run: 'M7 5l12 7-12 7z',
  stop: 'M7 7h10v10H7z',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  sheet: 'M4 5h16v14H4zM4 10h16M4 14.500h16M10 5v14',
  check: 'M5 13l4 4L19 7',
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  onClick(): unknown;
  icon?: keyof typeof ICONS;
  /** For a button that shows only its icon. */
  label?: string;
  look?: 'primary' | 'quiet';
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, label, look, disabled, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look ?? ''} ${children ? '' : 'bare'}`}
      aria-label={label}
      title={label}
      {...{ disabled, onClick }}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Header({
  title,
  about,
  above,
  children,
}: {
  title: string;
  about?: string;
  above?: JSX.Element;
  children?: ComponentChildren;
}) {
  useEffect(() => {
    document.title = `${title} · evenkeel`;
  }, [title]);
  return (
    <header class="header">
      <div>
        {above}
        <h1>{title}</h1>
        {about && <p class="muted">{about}</p>}
      </div>
      <div class="row">{children}</div>
    </header>
  );
}

export function Tabs({ base, tabs, current }: { base: string[]; tabs: [id: string, name: string][]; current: string }) {
  return (
    <nav class="tabs" aria-label="Views">
      {tabs.map(([id, name]) => (
        <a key={id} href={link(...base, id)} aria-current={id === current ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export const Loading = ({ children = 'Loading…' }: { children?: string }) => (
  <p class="loading" role="status">
    {children}
  </p>
);

export const Failure = ({ text }: { text: string | undefined }) =>
  text ? (
    <p class="notice bad" role="alert">
      {text}
    </p>
  ) : null;

/** Faults in full, and warnings folded. One in a text file links to its line. */
export function Problems({ problems }: { problems: Problem[] }) {
  const [faults, warnings] = [false, true].map((kind) => problems.filter(({ isWarning }) => isWarning === kind));
  const list = (some: Problem[]) => (
    <ul>
      {some.map(({ text, file, line }) => (
        <li key={text}>
          {text}{' '}
          {file && line && /^(?!\.\.).*\.(ya?ml|json)$/i.test(file) && (
            <a href={link('file', file, String(line))}>Go to the line</a>
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {faults.length > 0 && (
        <div class="notice bad" role="alert">
          {list(faults)}
        </div>
      )}
      {warnings.length > 0 && (
        <details class="notice caution">
          <summary>{warnings.length === 1 ? '1 warning' : `${warnings.length} warnings`}</summary>
          {list(warnings)}
        </details>
      )}
    </>
  );
}

/** A whole page, such as a report, kept apart from this one. */
export function Frame({ html, title }: { html: string; title: string }) {
  const count = useRef({ html, serial: 0, sent: -1 }).current;
  if (count.html !== html) Object.assign(count, { html, serial: count.serial + 1 });
  const fill = ({ currentTarget }: { currentTarget: HTMLIFrameElement }) => {
    if (count.sent !== count.serial) currentTarget.contentWindow?.postMessage(html, '*');
    count.sent = count.serial;
  };
  return <iframe key={count.serial} class="paper" title={title} src="/frame.html" onLoad={fill} />;
}

export function Select({
  value,
  options,
  onChange,
  ...rest
}: {
  value: string | undefined;
  options: readonly (string | [value: string, text: string])[];
  onChange(value: string): void;
  id?: string;
  'aria-label'?: string;
}) {
  return (
    <select {...rest} value={value ?? ''} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map((option) => {
        const [own, text] = typeof option === 'string' ? [option, option] : option;
        return (
          <option key={own} value={own}>
            {text}
          </option>
        );
      })}
    </select>
  );
}

export function Check({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: string;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

/** `coverBonus` reads "Cover bonus". */
export function wordsOf(key: string): string {
  const words = key.replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const count = (number: number) => number.toLocaleString('en', { maximumFractionDigits: 2 });
export const moment = (when: number | string) =>
  new Date(when).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
