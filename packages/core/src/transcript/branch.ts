/** What the choice of branch needs to know of a row. */
export interface Link {
  /**
   * `main` rows become the tip; `side` and `opaque` ones do not. A `leaf` moves the tip to its
   * `parent`. A `lost` row could not be read.
   */
  kind: "main" | "side" | "opaque" | "leaf" | "reset" | "lost";
  id?: string | undefined;
  /** `null` at a root. Absent, the row follows whatever was the tip. */
  parent?: string | null | undefined;
  /** For a leaf: the row that the next one will name as its parent, in place of the tip. */
  appendsTo?: string | undefined;
  /** For a reset: the first of the earlier rows that it keeps. */
  keepsFrom?: string | undefined;
  /** Shared by the rows of one model message, which the CLI may spread over sibling branches. */
  group?: string | undefined;
  isToolResult?: boolean | undefined;
  /** A delivery during a run is written beside the run's next row, and not before it. */
  isMirror?: boolean | undefined;
  /** The CLI may write a row again under the same id. */
  mayRepeat?: boolean | undefined;
}

/** Finds the active branch from the end of a transcript, and asks for no more rows than it must. */
export interface BranchWalk<T extends Link> {
  /** Takes the next older row, or `undefined` at the start. Gives the rows now known to count, newest first. */
  push(row: T | undefined): T[];
  /** Whether no older row can count. */
  done(): boolean;
}

/** How far to look for what is most likely not there: a lost parent, or a reset before a root. */
const LOOKBACK_ROWS = 1000;

/** Ascending positions, of which those that the walk has passed are dropped. */
interface Positions {
  list: number[];
  passed: number;
}

function firstFrom(positions: Positions | undefined, from: number): number {
  if (!positions) return Infinity;
  while ((positions.list[positions.passed] ?? Infinity) < from) positions.passed++;
  return positions.list[positions.passed] ?? Infinity;
}

export function walkBranch<T extends Link>({
  acrossResets,
}: {
  acrossResets?: boolean | undefined;
}): BranchWalk<T> {
  let rows: T[] = [];
  let next = 0;
  let resets: Positions = { list: [], passed: 0 };
  const byId = new Map<string, Positions>();
  const seen = new Set<string>();
  /** The last row taken, whose parent is sought. Without one, the tip is. */
  let child: T | undefined;
  /** The rows before a reset. They count only if the row that it keeps from turns up. */
  let kept: { from: string; rows: T[] } | undefined;
  let atStart = false;
  let done = false;
  let found: T[] = [];

  function give(row: T): void {
    if (row.mayRepeat && row.id !== undefined) {
      if (seen.has(row.id)) return;
      seen.add(row.id);
    }
    (kept?.rows ?? found).push(row);
  }

  function take(row: T): void {
    child = row.parent === undefined ? undefined : row;
    give(row);
    if (kept && kept.from === row.id) {
      found = found.concat(kept.rows);
      done = true;
    } else if (row.kind === "reset" && !kept && !acrossResets) {
      if (row.keepsFrom === undefined) done = true;
      else kept = { from: row.keepsFrom, rows: [] };
    }
  }

  function takeTip(row: T): void {
    next++;
    if (row.kind !== "side" && row.kind !== "opaque") take(row);
  }

  /** The mirrors that follow the row at `at` and each other, newest first. */
  function mirrorsAfter(at: number): T[] {
    let first = at;
    for (let row = rows[first - 1]; first > next; row = rows[--first - 1]) {
      if (!row?.isMirror || row.kind !== "main" || row.parent !== rows[first]?.id) break;
    }
    return rows.slice(first, at);
  }

  function jump(at: number, parent: T, isRewind: boolean): void {
    for (const mirror of isRewind ? [] : mirrorsAfter(at)) give(mirror);
    for (const row of parent.group === undefined ? [] : rows.slice(next, at)) {
      if (row.group === parent.group || row.isToolResult) give(row);
    }
    next = at + 1;
    take(parent);
  }

  /** Naming the row just before is the writer's way to say "go on from the tip". */
  function namesTip(id: string): boolean {
    let at = next;
    while (at < rows.length && rows[at]?.id === undefined) at++;
    const before = rows[at];
    return before?.appendsTo === id || (before?.id === id && before.kind !== "opaque");
  }

  /** Gives false if it needs older rows to tell. */
  function seekParent({ kind, parent: id }: T): boolean {
    const at = id ? firstFrom(byId.get(id), next) : Infinity;
    const reset = firstFrom(resets, next);
    // Nothing leads back across a reset.
    const parent = at <= reset ? rows[at] : undefined;
    const isUnlikely = !id || rows[next]?.kind === "lost";
    const hasLookedEnough = atStart || (isUnlikely && rows.length - next > LOOKBACK_ROWS);
    if (!parent && reset === Infinity && !hasLookedEnough) return false;
    child = undefined;
    if (!id) done = reset === Infinity;
    else if (parent && (kind === "leaf" || !namesTip(id))) jump(at, parent, kind === "leaf");
    return true;
  }

  function remember(row: T): void {
    if (next > 0 && next === rows.length) {
      rows = [];
      next = 0;
      resets = { list: [], passed: 0 };
      byId.clear();
    }
    if (row.kind === "reset") resets.list.push(rows.length);
    if (row.id !== undefined) {
      const positions = byId.get(row.id) ?? { list: [], passed: 0 };
      positions.list.push(rows.length);
      byId.set(row.id, positions);
    }
    rows.push(row);
  }

  return {
    push(row: T | undefined): T[] {
      found = [];
      if (row) remember(row);
      else atStart = true;
      while (!done) {
        const tip = rows[next];
        if (child) {
          if (!seekParent(child)) break;
        } else if (tip) takeTip(tip);
        else break;
      }
      done ||= atStart;
      return found;
    },
    done: (): boolean => done,
  };
}
