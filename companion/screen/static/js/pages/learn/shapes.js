// The geometry of outlines. Each is four corners, and a corner is [x, y] in parts of the photo's size.

const CARD = [5, 8]; // its usual shape

/** As the referee keeps it, so that an outline can be known by its corners. */
const kept = (part) => Math.round(Math.min(1, Math.max(0, part)) * 1e4) / 1e4;

export const onPhoto = ([x, y]) => [kept(x), kept(y)];

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const middleOf = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);

const turn = ([ax, ay], [bx, by], [cx, cy]) => Math.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax));

/** Whether each side has its own point on the same hand. */
const allToOneSide = (corners, pointFor) =>
  Math.abs(corners.reduce((sum, each, at) => sum + turn(each, corners[(at + 1) % 4], pointFor(at)), 0)) === 4;

export const holds = (corners, point) => allToOneSide(corners, () => point);

export const isConvex = (corners) => allToOneSide(corners, (at) => corners[(at + 2) % 4]);

/** The whole outline moved, but no further than the photo's edge. */
export function shifted(corners, by) {
  const [across, down] = by.map((step, axis) => {
    const parts = corners.map((corner) => corner[axis]);
    return Math.min(1 - Math.max(...parts), Math.max(-Math.min(...parts), step));
  });
  return corners.map(([x, y]) => onPhoto([x + across, y + down]));
}

/** An outline for the owner to drag onto a card: like the nearest, if there is one. */
export function guessAt(point, others, [width, height]) {
  const apart = (corners) => Math.hypot(...middleOf(corners).map((part, axis) => part - point[axis]));
  const [wide, tall] = [CARD[0] / width, CARD[1] / height].map((side) => (side * Math.min(width, height)) / (3 * CARD[1]));
  const [like = [[0, 0], [wide, 0], [wide, tall], [0, tall]]] = [...others].sort((a, b) => apart(a) - apart(b));
  return shifted(like, middleOf(like).map((part, axis) => point[axis] - part));
}
