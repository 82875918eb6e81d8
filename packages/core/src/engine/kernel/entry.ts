// An entry is one record in a journal. Each feature declares the types of entry that it writes.

import * as z from "zod";
import type { Sender } from "../../chat/message.js";
import type * as store from "../../ports/store.js";
import type { Range } from "../../ports/store.js";

/** An entry of any feature. It becomes a `StoredEntry` when a store numbers it. */
export type AnyEntry = store.NewEntry;
export type StoredEntry = store.Entry;

/** What an erasure is to remove. */
export interface ErasureTarget {
  /** The id of the person who is being erased. */
  person?: string | undefined;
  /**
   * The `seq` of each forward, quote or imported line that has no author's id, and that the
   * operator has confirmed as that person's.
   */
  confirmed?: ReadonlySet<number>;
  /**
   * Erase Turnkeeper's own notices, questions and status posts too. History does not need them, and
   * they can quote anybody, as a list of facts does.
   */
  notices?: boolean | undefined;
  /** The conversation is that person's direct chat. */
  direct?: boolean | undefined;
  /** The deleted messages, each by its platform id and by the `seq` of its entries. */
  messages?: Pick<ReadonlySet<string | number | undefined>, "has" | "size">;
}

/** An entry as a store gives it back. `seq` counts from 1 in each conversation. */
export type Numbered<E> = E & { seq: number };

/**
 * Gives the entry without the target's words, or the very same object if it holds none of them. An
 * erased entry keeps its place and its ids, so the journal folds as before and a message that is
 * delivered again is still recognised.
 */
type Erase<E> = (entry: Numbered<E>, target: ErasureTarget) => Numbered<E>;

export interface EntryType<Schema extends z.ZodObject = z.ZodObject> {
  type: string;
  schema: Schema;
  erase(entry: Numbered<z.output<Schema>>, target: ErasureTarget): Numbered<z.output<Schema>>;
}

type EntrySchema<Type extends string, Shape extends z.ZodRawShape> = z.ZodObject<
  { type: z.ZodLiteral<Type>; at: z.ZodNumber } & Shape
>;

/** The erasure rule of an entry that holds only ids, times and Turnkeeper's own words. */
export const NO_WORDS = <E>(entry: E): E => entry;

/** Declares a type of entry. The erasure rule is required, so no new type keeps words by oversight. */
export function entry<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
  erase: Erase<z.output<EntrySchema<Type, Shape>>>,
): EntryType<EntrySchema<Type, Shape>> {
  return { type, schema: z.object({ type: z.literal(type), at: z.number(), ...shape }), erase };
}

/** The entries that a list of entry types describes, before a store has numbered them. */
export type EntriesOf<Types extends readonly EntryType[]> = z.output<Types[number]["schema"]>;

/** The stored entries among `E` that have the given type. */
export type EntryOf<E extends { type: string }, Type extends E["type"]> = Numbered<
  Extract<E, { type: Type }>
>;

/** Entries are checked when they are decoded, so the name of the type alone tells the shape. */
export const isOneOf = <Types extends readonly EntryType[]>(
  types: Types,
  entry: AnyEntry,
): entry is AnyEntry & EntriesOf<Types> => types.some(({ type }) => type === entry.type);

/** Makes a function that applies the erasure rule of whichever of `types` an entry has. */
export function eraser(
  types: readonly EntryType[],
): <E extends StoredEntry>(entry: E, target: ErasureTarget) => E {
  const byName = new Map(types.map((it) => [it.type, it]));
  return <E extends StoredEntry>(entry: E, target: ErasureTarget): E => {
    const type = byName.get(entry.type);
    if (!type) throw new Error(`There is no erasure rule for a "${entry.type}" entry.`);
    return type.erase(entry, target) as E;
  };
}

/** An erased person keeps the id, which decisions still compare, and loses the name and the roles. */
export const nameless = ({ id }: Sender): Sender => ({ id, name: "" });

/** Reads a part of one conversation's journal. */
export type Read<E = StoredEntry> = (range: Range) => Promise<E[]>;
