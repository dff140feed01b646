import { h, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

const SPARE_ROWS = 12;
const LOAD_AHEAD_ROWS = 60;

/**
 * Draws only the rows near the screen, so that its length costs nothing. Rows are of one height.
 * @template {{id: string}} T
 * @param {{page: Page<T>, more?: () => void, rowHeight: number, label: string, draw: (item: T) => Children}} props
 */
function LongList({ page: { items, total }, more, rowHeight, label, draw }) {
  const list = useRef(/** @type {HTMLUListElement | null} */ (null));
  const [rowsAbove, setRowsAbove] = useState(0);

  function measure() {
    const top = list.current?.getBoundingClientRect().top ?? 0;
    setRowsAbove(Math.max(0, Math.floor(-top / rowHeight)));
  }

  useLayoutEffect(() => {
    // Captured, since which ancestor scrolls depends on the screen's width.
    addEventListener("scroll", measure, { capture: true, passive: true });
    // It also grows, shrinks, and comes back from being hidden.
    const sizes = new ResizeObserver(measure);
    if (list.current) sizes.observe(list.current);
    return () => {
      removeEventListener("scroll", measure, { capture: true });
      sizes.disconnect();
    };
  }, []);

  const first = Math.max(0, rowsAbove - SPARE_ROWS);
  const end = rowsAbove + Math.ceil(Math.max(screen.height, innerHeight) / rowHeight) + SPARE_ROWS;

  useEffect(() => {
    if (end + LOAD_AHEAD_ROWS > items.length) more?.();
  }, [end, items]);

  return h(
    "ul",
    {
      ref: list,
      class: "long-list",
      "aria-label": label,
      style: { height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` },
    },
    items
      .slice(first, end)
      .map((item, index) =>
        h(
          "li",
          {
            key: item.id,
            style: { height: `${rowHeight}px` },
            "aria-posinset": first + index + 1,
            "aria-setsize": total,
          },
          draw(item),
        ),
      ),
  );
}

/**
 * @template {{id: string}} T
 * @param {Parameters<typeof LongList<T>>[0]} props
 */
export const longList = (props) => h(/** @type {typeof LongList<T>} */ (LongList), props);
