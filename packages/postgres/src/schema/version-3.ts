/** `words` also has each entry's references, by which a deletion finds the entries that it changes. */
export const version3 = (s: string): string => `
  -- An older node would go on writing entries without references, which a deletion would miss.
  DO $$ BEGIN
    IF EXISTS (SELECT FROM ${s}.workers WHERE seen_at > now() - interval '10 seconds') THEN
      RAISE 'A node of Turnkeeper 0.2 is running on this database. Stop every one of them, and try again 10 seconds later';
    END IF;
  END $$;
  LOCK ${s}.conversations;

  INSERT INTO ${s}.unindexed SELECT id, last_seq FROM ${s}.conversations
    ON CONFLICT (conversation) DO UPDATE SET last_seq = excluded.last_seq;

  -- Records entries in their order, and returns how many had a new key.
  CREATE FUNCTION ${s}.record_all(_name text, _channel text, _receipt uuid, _entries jsonb)
  RETURNS int LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE c ${s}.conversations; _new jsonb;
  BEGIN
    INSERT INTO ${s}.conversations (name, channel) VALUES (_name, _channel) ON CONFLICT DO NOTHING;
    SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    WITH given AS (
      SELECT DISTINCT ON (1) decode(e->>'digest', 'hex') AS digest, e, n
      FROM jsonb_array_elements(_entries) WITH ORDINALITY AS x (e, n) ORDER BY 1, n
    ), added AS (
      INSERT INTO ${s}.keys SELECT c.id, digest, _receipt FROM given
      ON CONFLICT DO NOTHING RETURNING digest
    ) SELECT jsonb_agg(e ORDER BY n) INTO _new FROM given JOIN added USING (digest);
    IF _new IS NOT NULL THEN
      PERFORM ${s}.add_entries(c.id, c.last_seq, _new);
      PERFORM ${s}.schedule(c.id, now(), c.node, false);
    END IF;
    -- The receipt gives a repeat of this call, after a lost answer, the same count.
    RETURN (
      SELECT count(*) FROM ${s}.keys WHERE conversation = c.id AND receipt = _receipt
        AND digest = ANY (ARRAY(SELECT decode(e->>'digest', 'hex') FROM jsonb_array_elements(_entries) e))
    );
  END $$;`;
