// Works the replay viewers. Every step is in the page already, so this only chooses which one shows.

/** @typedef {'first' | 'back' | 'on' | 'last' | 'leapBack' | 'leapOn' | 'play'} Command */

const LEAP = 10;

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
  const [frame] = all(viewer, '.long', HTMLElement);
  return (/** @type {number} */ step) => {
    for (const { part, spans } of parts) {
      part.toggleAttribute('data-off', !spans.some(([first, last = first]) => first <= step && step <= last));
    }
    for (const { piece, track } of pieces) {
      const [, x, y, turn, zoom] = track.findLast(([from]) => from <= step) ?? track[0];
      piece.style.cssText = `--x:${x}px;--y:${y}px;--turn:${turn}deg;--zoom:${zoom}`;
    }
    if (frame !== undefined) follow(frame);
  };
}

/**
 * Scrolls a long board when the piece that acted, or failing that the first, nears an edge.
 * @param {HTMLElement} frame
 */
function follow(frame) {
  const part = frame.querySelector('.acting:not([data-off])') ?? frame.querySelector('.label:not([data-off])');
  const [board] = all(frame, 'svg', SVGSVGElement);
  if (!(part?.parentElement instanceof SVGElement)) return;
  // The piece may still be gliding, so its place is read from where it is going.
  const { x: left, width } = board.viewBox.baseVal;
  const x = ((Number.parseFloat(part.parentElement.style.getPropertyValue('--x')) - left) * board.clientWidth) / width;
  const centred = x - frame.clientWidth / 2;
  if (Math.abs(centred - frame.scrollLeft) > frame.clientWidth / 4) frame.scrollLeft = centred;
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
    count.value = Number(entries[step].dataset.step).toLocaleString('en-GB');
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

  /** @param {KeyboardEvent} event */
  function press(event) {
    const command = KEYS[event.key];
    const isTaken = event.target === speed || (command === 'play' && event.target instanceof HTMLButtonElement);
    if (command === undefined || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    commands[command]();
  }

  for (const button of all(viewer, '[data-does]', HTMLButtonElement)) {
    button.addEventListener('click', commands[/** @type {Command} */ (button.dataset.does)]);
  }
  for (const [index, entry] of entries.entries()) entry.addEventListener('click', () => go(index));
  slider.addEventListener('input', () => go(slider.valueAsNumber));
  viewer.closest('details')?.addEventListener('toggle', pause);
  // A page that holds nothing else gives its viewer the keys at once.
  (viewer.matches('main > *') ? document.documentElement : viewer).addEventListener('keydown', press);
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
