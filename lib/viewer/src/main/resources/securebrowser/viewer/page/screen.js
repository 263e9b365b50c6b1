// The picture, its size, and the outline on it.
import { $, show } from './dom.js';

const STEPS = [0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3];
// A window that would show the page smaller than this starts zoomed in.
const LEGIBLE = 0.4;
const NARROW_START = 0.67;
const PADDING = 8;
const stage = $('stage');
let picture;
let middle = 0.5;
let spot;
let followed;
// A scale, 'fit', or null until the person has chosen.
let zoom = JSON.parse(sessionStorage.getItem('zoom'));

function scale() {
  const fitsWidth = (stage.offsetWidth - PADDING) / picture.width;
  const fit = Math.min(fitsWidth, (stage.offsetHeight - PADDING) / picture.height, 1);
  if (zoom === null) return fitsWidth < LEGIBLE ? NARROW_START : Math.max(fit, LEGIBLE);
  return zoom === 'fit' ? fit : zoom;
}

// What was in the middle stays there.
function resize() {
  if (!picture) return;
  $('frame').style.width = `${Math.floor(picture.width * scale())}px`;
  stage.scrollLeft = middle * stage.scrollWidth - stage.clientWidth / 2;
}

// How far to scroll to bring a span that is not wholly in sight to the middle. One that is too long only has to fill the sight.
function shortfall(start, end, from, to) {
  if (end - start > to - from) return start <= from && end >= to ? 0 : start - from;
  return start < from || end > to ? (start + end - from - to) / 2 : 0;
}

// Only when another element gets the focus or the window changes, so that the person can still look around.
function followFocus() {
  if (!picture || !spot) return;
  followed = spot.id;
  const [page, sight] = [$('screen'), stage].map(element => element.getBoundingClientRect());
  const ratio = page.width / picture.width;
  const [x, y] = [page.x + spot.x * ratio, page.y + spot.y * ratio];
  stage.scrollBy(shortfall(x, x + spot.width * ratio, sight.left, sight.right), shortfall(y, y + spot.height * ratio, sight.top, sight.bottom));
}

function setZoom(wanted) {
  zoom = wanted ?? zoom;
  sessionStorage.setItem('zoom', JSON.stringify(zoom));
  resize();
}

// A pointer's place in the remote page's own pixels.
export function placeOf({ clientX, clientY }) {
  const box = $('screen').getBoundingClientRect();
  const ratio = picture.width / box.width;
  return { x: (clientX - box.left) * ratio, y: (clientY - box.top) * ratio };
}

export function showScreen(state, changed) {
  const before = picture;
  picture = state.picture;
  show('stage', !!picture);
  for (const id of ['zoom-out', 'fit', 'zoom-in']) $(id).disabled = !picture;
  if (!picture) return;
  if (changed.picture) $('screen').src = `data:image/jpeg;base64,${picture.data}`;
  if (picture.width !== before?.width || picture.height !== before.height) {
    $('screen').style.aspectRatio = `${picture.width} / ${picture.height}`;
    resize();
  }
  // In a narrow window, the cards or the activity may be in the picture's place.
  if (changed.control) stage.closest('main').scrollIntoView();
  spot = state.page?.spot;
  if (spot && spot.id !== followed) followFocus();
  const box = state.outline;
  show('outline', !!box && !state.control);
  if (!box) return;
  const across = pixels => `${(100 * pixels) / picture.width}%`;
  const down = pixels => `${(100 * pixels) / picture.height}%`;
  Object.assign($('outline').style, { left: across(box.x), width: across(box.width), top: down(box.y), height: down(box.height) });
  if (changed.outline) {
    stage.scrollTo((box.x + box.width / 2) * scale() - stage.clientWidth / 2, (box.y + box.height / 2) * scale() - stage.clientHeight / 2);
  }
}

$('zoom-in').onclick = () => setZoom(STEPS.find(step => step > scale()));
$('zoom-out').onclick = () => setZoom(STEPS.findLast(step => step < scale()));
$('fit').onclick = () => setZoom('fit');
$('full').onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
stage.onscroll = () => (middle = (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth);
new ResizeObserver(() => (resize(), followFocus())).observe($('view'));
