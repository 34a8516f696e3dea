// Which frame to show. A place is a frame's settings, as an index into each control's stops.
// The first of the places is the start.

const changes = (place, from) => place.filter((stop, axis) => stop !== from[axis]).length;

/** The places that differ from `here` only in control `axis`, in order along it. */
export const lineThrough = (places, here, axis) =>
  places
    .filter((place) => place.every((stop, other) => other === axis || stop === here[other]))
    .sort((a, b) => a[axis] - b[axis]);

/**
 * Where a reader goes by moving control `axis` from `here` to `stop`.
 *
 * With `skipping`, a stop that has no frame, between two that have, is passed over. Otherwise
 * other controls give way: as few as can, sparing `touched` in its order, and towards the start.
 */
export function destination(places, here, axis, stop, { skipping, touched }) {
  const line = lineThrough(places, here, axis);
  const below = line.findLast((place) => place[axis] <= stop);
  const above = line.find((place) => place[axis] >= stop);
  if (below && above && (below === above || skipping)) {
    if (skipping === "up") return above;
    if (skipping === "down") return below;
    return stop - below[axis] <= above[axis] - stop ? below : above;
  }
  const cost = (place) => [
    changes(place, here),
    ...touched.map((other) => place[other] !== here[other]),
    changes(place, places[0]),
    place.reduce((sum, stop, other) => sum + Math.abs(stop - here[other]), 0),
  ];
  const isLess = (a, b) => a.map((part, index) => part - b[index]).find(Boolean) < 0;
  return places
    .filter((place) => place[axis] === stop)
    .reduce((best, place) => (isLess(cost(place), cost(best)) ? place : best));
}
