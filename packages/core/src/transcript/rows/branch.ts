/**
 * A transcript is a tree, since a rewind or a retry starts a new branch. A link is a row's place in
 * that tree. The "tip" is the newest row of the active branch.
 */
export interface Link {
  /**
   * `main` rows become the tip; `side` and `opaque` ones do not. A `leaf` moves the tip to its
   * `parent`. A `lost` row could not be read.
   */
  kind: "main" | "side" | "opaque" | "leaf" | "reset" | "lost";
  id?: string | undefined;
  /** The parent's id, or `null` at a root. A row without this field follows the current tip. */
  parent?: string | null | undefined;
  /** For a leaf: the row that the next one will name as its parent, in place of the tip. */
  appendsTo?: string | undefined;
  /** For a reset: the id of the first earlier row that stays in the session. */
  keepsFrom?: string | undefined;
  /** Shared by the rows of one model message, which the CLI may spread over sibling branches. */
  group?: string | undefined;
  isToolResult?: boolean | undefined;
  /**
   * A mirror records a delivery. One that is written during a run is a sibling of the run's next
   * row, so following parents alone would miss it.
   */
  isMirror?: boolean | undefined;
  /** The CLI may write a row again under the same id. */
  mayRepeat?: boolean | undefined;
}

/** Finds the active branch from the end of a transcript, and asks for no more rows than it must. */
export interface BranchWalk<T extends Link> {
  /**
   * Takes the next older row, or `undefined` once the start of the transcript is reached. Returns
   * the rows that are now known to be on the active branch, newest first.
   */
  push(row: T | undefined): T[];
  /** True once no older row can be on the active branch. */
  done(): boolean;
}

/**
 * How many rows are searched for something that is probably absent: the parent behind an unreadable
 * row, or a reset before a root.
 */
const LOOKBACK_ROWS = 1000;

/** Positions in the buffer, ascending. The walk is already beyond the first `passed` of them. */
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
  /** The row whose parent is being sought. While this is unset, the walk looks for the tip. */
  let child: T | undefined;
  /**
   * The rows before a reset. They are on the branch only if the reset's `keepsFrom` row is found.
   */
  let beforeReset: { from: string; rows: T[] } | undefined;
  let atStart = false;
  let done = false;
  let found: T[] = [];

  function emit(row: T): void {
    if (row.mayRepeat && row.id !== undefined) {
      if (seen.has(row.id)) return;
      seen.add(row.id);
    }
    (beforeReset?.rows ?? found).push(row);
  }

  function visit(row: T): void {
    child = row.parent === undefined ? undefined : row;
    emit(row);
    if (beforeReset && beforeReset.from === row.id) {
      found = found.concat(beforeReset.rows);
      done = true;
    } else if (row.kind === "reset" && !beforeReset && !acrossResets) {
      if (row.keepsFrom === undefined) done = true;
      else beforeReset = { from: row.keepsFrom, rows: [] };
    }
  }

  function visitTip(row: T): void {
    next++;
    if (row.kind !== "side" && row.kind !== "opaque") visit(row);
  }

  /** The unbroken chain of mirrors that descends from the row at `at`, newest first. */
  function mirrorsAfter(at: number): T[] {
    let first = at;
    for (let row = rows[first - 1]; first > next; row = rows[--first - 1]) {
      if (!row?.isMirror || row.kind !== "main" || row.parent !== rows[first]?.id) break;
    }
    return rows.slice(first, at);
  }

  function jumpToParent(at: number, parent: T, isRewind: boolean): void {
    for (const mirror of isRewind ? [] : mirrorsAfter(at)) emit(mirror);
    for (const row of parent.group === undefined ? [] : rows.slice(next, at)) {
      if (row.group === parent.group || row.isToolResult) emit(row);
    }
    next = at + 1;
    visit(parent);
  }

  /** A row that names the row just before it as its parent simply continues from the tip. */
  function namesTip(id: string): boolean {
    let at = next;
    while (at < rows.length && rows[at]?.id === undefined) at++;
    const before = rows[at];
    return before?.appendsTo === id || (before?.id === id && before.kind !== "opaque");
  }

  /** Moves the walk to a row's parent. Returns false if older rows must be read first. */
  function seekParent({ kind, parent: id }: T): boolean {
    const at = id ? firstFrom(byId.get(id), next) : Infinity;
    const reset = firstFrom(resets, next);
    // A parent that lies before a reset is not followed.
    const parent = at <= reset ? rows[at] : undefined;
    const isUnlikely = !id || rows[next]?.kind === "lost";
    const hasLookedEnough = atStart || (isUnlikely && rows.length - next > LOOKBACK_ROWS);
    if (!parent && reset === Infinity && !hasLookedEnough) return false;
    child = undefined;
    if (!id) done = reset === Infinity;
    else if (parent && (kind === "leaf" || !namesTip(id)))
      jumpToParent(at, parent, kind === "leaf");
    return true;
  }

  function buffer(row: T): void {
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
      if (row) buffer(row);
      else atStart = true;
      while (!done) {
        const tip = rows[next];
        if (child) {
          if (!seekParent(child)) break;
        } else if (tip) visitTip(tip);
        else break;
      }
      done ||= atStart;
      return found;
    },
    done: (): boolean => done,
  };
}
