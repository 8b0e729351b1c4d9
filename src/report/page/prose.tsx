import { plain } from '../text.ts';

const RANGE = /(\d[\d.,]*–\d[\d.,]*%?)/;

/** Text in which a line never breaks inside a range such as 46–54%. */
export function prose(text: string) {
  return plain(text)
    .split(RANGE)
    .map((part, index) => (index % 2 === 1 ? <span class="range">{part}</span> : part));
}
