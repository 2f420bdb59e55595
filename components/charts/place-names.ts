export interface NamedPoint {
  x: number;
  y: number;
  name: string;
}

/** From the point to the name's middle line, in pixels. `side` is 1 when the name runs to the right of there. */
export interface Placing {
  dx: number;
  dy: number;
  side: 1 | -1;
}

interface Box {
  left: number;
  right: number;
  y: number;
}

const LETTER_WIDTH = 6;
const LINE_HEIGHT = 12;
const MARK_RADIUS = 5;

/** Beside the point if possible, and then ever further above or below it. */
const PLACINGS = [0, -1, 1, -2, 2, -3, 3].flatMap((lines) =>
  ([1, -1] as const).map((side): Placing => ({ dx: side * (8 + 4 * Math.abs(lines)), dy: lines * LINE_HEIGHT, side })),
);

/** Where each name fits inside the area, clear of the other points and names. Null when it fits nowhere near. */
export function placeNames(points: NamedPoint[], area: { width: number; height: number }): (Placing | null)[] {
  const taken: Box[] = points.map(({ x, y }) => ({ left: x - MARK_RADIUS, right: x + MARK_RADIUS, y }));
  const isFree = (box: Box) =>
    box.left >= 0 &&
    box.right <= area.width &&
    box.y >= 0 &&
    box.y <= area.height &&
    !taken.some(({ left, right, y }) => Math.abs(y - box.y) < LINE_HEIGHT - 1 && left < box.right && right > box.left);
  return points.map(({ x, y, name }) => {
    const boxOf = ({ dx, dy, side }: Placing): Box => {
      const ends = [x + dx, x + dx + side * name.length * LETTER_WIDTH];
      return { left: Math.min(...ends), right: Math.max(...ends), y: y + dy };
    };
    const placing = PLACINGS.find((each) => isFree(boxOf(each)));
    if (placing) taken.push(boxOf(placing));
    return placing ?? null;
  });
}
