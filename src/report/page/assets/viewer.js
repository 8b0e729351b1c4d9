// Works the replay viewers. Every step is in the page already, so this only chooses which one shows.

/** @typedef {'first' | 'back' | 'on' | 'last' | 'leapBack' | 'leapOn' | 'play'} Command */

const LEAP = 10;
/** In pixels: writing on a piece that can be read, and the least that is borne to keep the whole board in view. */
const READABLE = 11;
const BEARABLE = 8;
/** A frame narrower than this is a phone's, which is never asked to bear it. */
const NARROW = 480;
/** Pixels kept clear around the pieces in view, for their rings and the health that they lost. */
const CLEARANCE = 26;

/** @type {Record<string, Command | undefined>} */
const KEYS = {
  Home: 'first',
  End: 'last',
  ArrowLeft: 'back',
  ArrowRight: 'on',
  PageUp: 'leapBack',
  PageDown: 'leapOn',
  ' ': 'play',
};

/**
 * @template {Element} Found
 * @param {Element} root
 * @param {string} selector
 * @param {new () => Found} type
 */
function all(root, selector, type) {
  return [...root.querySelectorAll(selector)]
    .filter((element) => element instanceof type)
    .map((element) => /** @type {Found} */ (element));
}

/**
 * Reads `0-4 9` as `[[0, 4], [9]]`, or `0,1 2,3` as `[[0, 1], [2, 3]]`.
 * @param {Element} element
 * @param {string} attribute
 * @param {string} separator
 */
function numbersIn(element, attribute, separator) {
  return (element.getAttribute(attribute) ?? '').split(' ').map((group) => group.split(separator).map(Number));
}

/**
 * Gives the function that sets the board to a step.
 * @param {Element} viewer
 */
function boardOf(viewer) {
  const parts = all(viewer, '[data-at]', Element).map((part) => ({ part, spans: numbersIn(part, 'data-at', '-') }));
  const pieces = all(viewer, '[data-track]', SVGElement).map((piece) => ({
    piece,
    track: numbersIn(piece, 'data-track', ','),
  }));
  const [frame] = all(viewer, '.frame', HTMLElement);
  const views = frame === undefined ? [] : numbersIn(frame, 'data-views', ',');
  return (/** @type {number} */ step) => {
    for (const { part, spans } of parts) {
      part.toggleAttribute('data-off', !spans.some(([first, last = first]) => first <= step && step <= last));
    }
    for (const { piece, track } of pieces) {
      const [, x, y, turn, zoom] = track.findLast(([from]) => from <= step) ?? track[0];
      piece.style.cssText = `--x:${x}px;--y:${y}px;--turn:${turn}deg;--zoom:${zoom}`;
    }
    if (frame !== undefined) bringIntoView(viewer, frame, views[step]);
    viewer.dispatchEvent(new Event('boardchange', { bubbles: true }));
  };
}

/**
 * Enlarges a board whose writing would be too small, and scrolls it to the step's pieces. When they are too far apart
 * for that, the board shrinks to hold them and they alone are enlarged.
 * @param {Element} viewer
 * @param {HTMLElement} frame
 * @param {number[]} view
 */
function bringIntoView(viewer, frame, [left, top, right, bottom]) {
  const [board] = all(frame, 'svg', SVGSVGElement);
  const { x, y, width, height } = board.viewBox.baseVal;
  const across = frame.offsetWidth;
  if (across === 0) return;
  const tallest = Number.parseFloat(getComputedStyle(frame).maxHeight) || Number.POSITIVE_INFINITY;
  const writing = Number(frame.dataset.writing);
  const whole = Math.min(across / width, tallest / height);
  const isTooSmall = whole * writing < (across < NARROW ? READABLE : BEARABLE);
  viewer.classList.toggle('large-board', isTooSmall);
  const isZoomed = isTooSmall && !viewer.classList.contains('whole-board');
  frame.classList.toggle('zoomed', isZoomed);
  const holding = Math.min((across - 2 * CLEARANCE) / (right - left), (tallest - 2 * CLEARANCE) / (bottom - top));
  const scale = isZoomed ? Math.max(whole, Math.min(READABLE / writing, holding)) : whole;
  const boost = isZoomed ? Math.min(4, READABLE / (writing * scale)) : 1;
  frame.style.cssText = `--scale:${scale};--boost:${boost}`;
  /** Leaves the frame where it is while the pieces are well inside it. @type {(...lengths: number[]) => number} */
  const scrolled = (now, room, from, to) =>
    from * scale - CLEARANCE >= now && to * scale + CLEARANCE <= now + room ? now : ((from + to) * scale - room) / 2;
  frame.scrollLeft = scrolled(frame.scrollLeft, frame.clientWidth, left - x, right - x);
  frame.scrollTop = scrolled(frame.scrollTop, frame.clientHeight, top - y, bottom - y);
}

/**
 * Scrolls the log, and never the page, until the entry is in view with some of what follows.
 * @param {HTMLElement} entry
 */
function reveal(entry) {
  const log = entry.parentElement;
  if (log === null) return;
  const least = entry.offsetTop + entry.offsetHeight - 0.55 * log.clientHeight;
  log.scrollTop = Math.min(entry.offsetTop, Math.max(log.scrollTop, least));
}

/** @param {HTMLElement} viewer */
function work(viewer) {
  const [slider] = all(viewer, 'input', HTMLInputElement);
  // A game that threw before its set-up has no step to show.
  if (slider === undefined) return;
  const [speed] = all(viewer, 'select', HTMLSelectElement);
  const [count] = all(viewer, 'output', HTMLOutputElement);
  const [playButton] = all(viewer, '[data-does=play]', HTMLButtonElement);
  const entries = all(viewer, '[data-step]', HTMLElement);
  const last = entries.length - 1;
  const fold = viewer.closest('details');
  const setBoard = boardOf(viewer);
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} wanted */
  function show(wanted) {
    const next = Math.max(0, Math.min(last, wanted));
    // Pieces glide through one step, but a jump would send them along ways that they never took.
    viewer.classList.toggle('gliding', Math.abs(next - step) === 1);
    entries[step].ariaCurrent = null;
    step = next;
    entries[step].ariaCurrent = 'step';
    count.value = entries[step].dataset.step ?? '';
    slider.valueAsNumber = step;
    slider.ariaValueText = [count.value, ...[...entries[step].childNodes].map((part) => part.textContent)].join(' ');
    setBoard(step);
    if (viewer.checkVisibility?.() !== false) reveal(entries[step]);
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    playButton.ariaPressed = 'false';
  }

  function play() {
    show(step === last ? 0 : step + 1);
    playButton.ariaPressed = 'true';
    if (step === last) pause();
    else timer = setTimeout(play, 1000 / Number(speed.value));
  }

  /** @param {number} wanted */
  function go(wanted) {
    pause();
    show(wanted);
  }

  /** @type {Record<Command, () => void>} */
  const commands = {
    first: () => go(0),
    back: () => go(step - 1),
    on: () => go(step + 1),
    last: () => go(last),
    leapBack: () => go(step - LEAP),
    leapOn: () => go(step + LEAP),
    play: () => (timer === undefined ? play() : pause()),
  };

  /**
   * The keys do as their labels say wherever the focus is. Enter presses a button, and ↑ and ↓ choose the speed.
   * @param {KeyboardEvent} event
   */
  function press(event) {
    const command = KEYS[event.key];
    if (command === undefined || fold?.open === false || event.altKey || event.ctrlKey || event.metaKey) return;
    // Some browsers press a button as Space comes up.
    event.preventDefault();
    if (event.type === 'keydown') commands[command]();
  }

  for (const button of all(viewer, '[data-switch]', HTMLButtonElement)) {
    button.addEventListener('click', () => {
      button.ariaPressed = String(viewer.classList.toggle(button.dataset.switch ?? ''));
      show(step);
    });
  }
  for (const button of all(viewer, '[data-does]', HTMLButtonElement)) {
    button.addEventListener('click', commands[/** @type {Command} */ (button.dataset.does)]);
  }
  for (const [index, entry] of entries.entries()) entry.addEventListener('click', () => go(index));
  slider.addEventListener('input', () => go(slider.valueAsNumber));
  fold?.addEventListener('toggle', () => go(step));
  // A page that holds nothing else gives its viewer the keys at once.
  const keyed = viewer.matches('main > *') ? document.documentElement : (fold ?? viewer);
  keyed.addEventListener('keydown', press);
  keyed.addEventListener('keyup', press);
  addEventListener('resize', () => show(step));
  // After Back, a browser may have moved the slider without a word.
  addEventListener('pageshow', () => go(step));
  // The set-up is often an empty board, so a viewer that was never touched prints how the game ended.
  addEventListener('beforeprint', () => {
    if (step > 0) return;
    show(last);
    addEventListener('afterprint', () => show(0), { once: true });
  });
  viewer.classList.add('live');
  show(0);
}

for (const viewer of all(document.body, '.viewer', HTMLElement)) work(viewer);
