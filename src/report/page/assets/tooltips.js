// Shows the label that Vega gave the mark nearest the pointer, so that a small dot or a low bar is easy to hit.

const REACH = 24;
const MARGIN = 12;

const tip = document.body.appendChild(document.createElement('div'));
tip.className = 'tooltip';
tip.role = 'tooltip';
tip.hidden = true;

function nearestMark(chart, { clientX: x, clientY: y }) {
  let nearest;
  let least = REACH;
  for (const mark of chart.querySelectorAll('.role-mark > [aria-label]')) {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    if (left === right && top === bottom && left === 0) continue;
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    // Of marks that overlap, the last is on top.
    if (distance <= least) [nearest, least] = [mark, distance];
  }
  return nearest;
}

/** The last event that showed where the pointer is. */
let pointer;

function follow(event) {
  pointer = event;
  const chart = event.target.closest?.('svg.chart, svg.board');
  const mark = chart && nearestMark(chart, event);
  tip.hidden = !mark;
  if (!mark) return;
  tip.textContent = mark.getAttribute('aria-label');
  const room = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const above = event.clientY - tip.offsetHeight - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(event.clientX + MARGIN, room))}px`;
  tip.style.top = `${above > 0 ? above : event.clientY + 2 * MARGIN}px`;
}

/** A replay's pieces move and change under a pointer that is still. */
function refresh() {
  if (pointer) follow(pointer);
}

function hide() {
  pointer = undefined;
  tip.hidden = true;
}

addEventListener('pointermove', follow);
addEventListener('pointerdown', follow);
addEventListener('wheel', hide, { passive: true });
addEventListener('touchmove', hide, { passive: true });
addEventListener('keydown', hide);
addEventListener('boardchange', refresh);
addEventListener('transitionend', refresh);
