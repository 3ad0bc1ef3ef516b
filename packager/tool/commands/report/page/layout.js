// Places the rectangles of a treemap.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * A squarified layout: rows along the shorter side, each grown while that makes its rectangles more nearly square.
 * @param {number[]} weights Above zero, largest first.
 * @param {Box} box
 */
function squarify(weights, box) {
  const scale = (box.width * box.height) / weights.reduce((sum, weight) => sum + weight, 0);
  const areas = weights.map((weight) => weight * scale);
  /** @type {Box[]} */
  const boxes = [];
  let { x, y, width, height } = box;
  for (let first = 0, end; first < areas.length; first = end) {
    const side = Math.min(width, height);
    const worstAspect = (/** @type {number} */ sum, /** @type {number} */ last) =>
      Math.max((side * side * areas[first]) / (sum * sum), (sum * sum) / (side * side * areas[last]));
    let sum = areas[first];
    for (
      end = first + 1;
      end < areas.length && worstAspect(sum + areas[end], end) <= worstAspect(sum, end - 1);
      ++end
    ) {
      sum += areas[end];
    }
    const thickness = sum / side;
    const isColumn = width >= height;
    for (let at = first, along = 0; at < end; along += areas[at++] / thickness) {
      const length = areas[at] / thickness;
      boxes.push(
        isColumn
          ? { x, y: y + along, width: thickness, height: length }
          : { x: x + along, y, width: length, height: thickness },
      );
    }
    if (isColumn) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}
