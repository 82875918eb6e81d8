/**
 * Work is a row of `jobs`, and a holder has a lease on it. Version 1 kept the jobs in pg-boss.
 *
 * Every write is one call of a function that first locks the conversation's row. So it is atomic
 * without a transaction that a paused node could leave open, and it returns too little to stall on
 * a full socket.
 */
export const version2 = (s: string, name: string): string => `
  DO $$ BEGIN
    IF EXISTS (SELECT FROM ${s}.workers WHERE seen_at > now() - interval '10 seconds') THEN
      RAISE 'A node of Turnkeeper 0.1 is running on this database. Stop every one of them, and try again 10 seconds later';
    END IF;
  END $$;
  LOCK ${s}.conversations;

  CREATE TABLE ${s}.jobs (
    name text COLLATE "C" PRIMARY KEY,
    channel text NOT NULL,
    -- When it may be claimed. During a lease that is the expiry, which heartbeats push back.
    due_at timestamptz NOT NULL,
    -- The node that has the first chance to claim it.
    offered_to text,
    lease uuid,
    -- Numbers the lease's appends, so that one whose commit is unknown can be repeated.
    step int NOT NULL DEFAULT 0,
    -- How many holders in a row have failed.
    failures int NOT NULL DEFAULT 0,
    -- Nobody waits for it, so it is claimed after the others, and only a few at a time.
    housekeeping boolean NOT NULL DEFAULT false
  ) WITH (fillfactor = 70);
  CREATE INDEX ON ${s}.jobs (channel, housekeeping, due_at);
  CREATE TABLE ${s}.leads (channel text PRIMARY KEY, lease uuid NOT NULL, due_at timestamptz NOT NULL);

  INSERT INTO ${s}.jobs SELECT name, channel, now() FROM ${s}.conversations WHERE job IS NOT NULL;
  DO $$ BEGIN
    IF to_regclass('${name}_jobs.job') IS NOT NULL THEN
      UPDATE ${s}.jobs SET due_at = sleeping.start_after
        FROM ${s}.conversations c JOIN ${name}_jobs.job sleeping ON sleeping.id = c.job
        WHERE c.name = jobs.name AND c.asleep;
    END IF;
  END $$;
  DROP FUNCTION ${s}.schedule, ${s}.record, ${s}.append, ${s}.release, ${s}.forget;
  ALTER TABLE ${s}.conversations DROP job, DROP asleep, DROP attempt, DROP step;

  -- Its last_seq at the latest rewrite. A checkpoint up to there may hold the old text.
  ALTER TABLE ${s}.conversations ADD rewritten_seq int NOT NULL DEFAULT -1;
  -- The key that an entry was recorded under.
  ALTER TABLE ${s}.entries ADD digest bytea;
  -- For a read by type. The cast keeps the planner off the primary key, which it prefers once one
  -- type is common, and which walks the whole journal for a rare one.
  DROP INDEX ${s}.entries_conversation_type_seq_idx;
  CREATE INDEX entries_by_type ON ${s}.entries (conversation, type, (seq::bigint));
  -- Erasures for which a machine has yet to call onErased.
  CREATE TABLE ${s}.partial_erasures (
    machine text, conversation text, seq int, PRIMARY KEY (machine, conversation, seq)
  );
  CREATE INDEX ON ${s}.partial_erasures (conversation);
  CREATE TABLE ${s}.files (
    conversation text COLLATE "C", id text, at timestamptz NOT NULL, data bytea NOT NULL,
    PRIMARY KEY (conversation, id)
  );
  -- Uncompressed, so that a part can be read by itself, and kept out of the planner's samples.
  ALTER TABLE ${s}.files ALTER data SET STORAGE EXTERNAL, ALTER data SET STATISTICS 0;

  -- Version 1 kept English stems. Whole words serve every language, and a node has to find them.
  TRUNCATE ${s}.words;
  DROP FUNCTION ${s}.stem;
  -- For a rewrite. As one expression, so that the planner cannot choose it for a search.
  CREATE INDEX ON ${s}.words (((conversation << 32) | seq));
  -- Journals whose entries up to last_seq are not in words yet.
  CREATE TABLE ${s}.unindexed (conversation bigint PRIMARY KEY, last_seq int NOT NULL);
  INSERT INTO ${s}.unindexed SELECT id, last_seq FROM ${s}.conversations;

  -- Files the words of the entries in (_after, _last], unless another node or a forget came first.
  CREATE FUNCTION ${s}.reindex(_id bigint, _last int, _after int, _entries jsonb) RETURNS void
  LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  BEGIN
    PERFORM FROM ${s}.conversations WHERE id = _id FOR UPDATE;
    UPDATE ${s}.unindexed SET last_seq = _after WHERE conversation = _id AND last_seq = _last;
    IF NOT FOUND THEN RETURN; END IF;
    DELETE FROM ${s}.unindexed WHERE conversation = _id AND last_seq <= 0;
    INSERT INTO ${s}.words SELECT _id, term, (e->>'seq')::int
      FROM jsonb_array_elements(_entries) e, jsonb_array_elements_text(e->'terms') term
      -- A rewrite since they were read has filed the words itself.
      WHERE EXISTS (
        SELECT FROM ${s}.entries
        WHERE conversation = _id AND seq = (e->>'seq')::int AND body = e->>'body'
      ) ON CONFLICT DO NOTHING;
  END $$;

  CREATE OR REPLACE FUNCTION ${s}.save_checkpoint(_id bigint, _seq int, _state bytea) RETURNS void
  LANGUAGE plpgsql AS $$
  BEGIN
    IF _seq IS NULL THEN RETURN; END IF;
    INSERT INTO ${s}.checkpoints SELECT id, _seq, _state FROM ${s}.conversations
      WHERE id = _id AND rewritten_seq < _seq
      ON CONFLICT (conversation) DO UPDATE SET seq = _seq, state = _state;
  END $$;

  -- Entries are numbered on from _after, unless they bring a seq, as those of a restore do.
  CREATE OR REPLACE FUNCTION ${s}.add_entries(_id bigint, _after int, _entries jsonb) RETURNS int
  LANGUAGE plpgsql AS $$
  DECLARE _last int := coalesce((_entries->-1->>'seq')::int, _after + jsonb_array_length(_entries));
  BEGIN
    INSERT INTO ${s}.entries
      SELECT _id, coalesce((e->>'seq')::int, _after + n), e->>'type', e->>'body', decode(e->>'digest', 'hex')
      FROM jsonb_array_elements(_entries) WITH ORDINALITY AS x (e, n);
    INSERT INTO ${s}.words SELECT _id, term, coalesce((e->>'seq')::int, _after + n)
      FROM jsonb_array_elements(_entries) WITH ORDINALITY AS x (e, n),
           jsonb_array_elements_text(e->'terms') AS term;
    UPDATE ${s}.conversations SET last_seq = _last WHERE id = _id;
    RETURN _last;
  END $$;

  -- After the server restarts, living nodes get a moment to renew their leases first.
  CREATE FUNCTION ${s}.leases_expire() RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT pg_postmaster_start_time() < now() - interval '3 seconds' $$;

  -- Makes a conversation due by _due_at at the latest, or else tells its holder of new entries.
  CREATE FUNCTION ${s}.schedule(_id bigint, _due_at timestamptz, _node text, _housekeeping boolean)
  RETURNS void LANGUAGE plpgsql AS $$
  DECLARE c ${s}.conversations;
  BEGIN
    SELECT * INTO c FROM ${s}.conversations WHERE id = _id;
    INSERT INTO ${s}.jobs AS j (name, channel, due_at, offered_to, housekeeping)
      VALUES (c.name, c.channel, _due_at, _node, _housekeeping) ON CONFLICT (name)
      DO UPDATE SET housekeeping = j.housekeeping AND _housekeeping,
        due_at = CASE WHEN j.housekeeping THEN _due_at ELSE least(j.due_at, _due_at) END,
        offered_to = CASE WHEN j.due_at > now() OR j.housekeeping THEN _node ELSE j.offered_to END
      WHERE j.lease IS NULL RETURNING offered_to INTO _node;
    IF NOT FOUND THEN
      PERFORM ${s}.tell(json_build_object('kind', 'recorded', 'conversation', c.name, 'seq', c.last_seq));
    ELSIF _due_at <= now() THEN
      PERFORM ${s}.tell(json_build_object('kind', 'job', 'channel', c.channel, 'node', _node));
    END IF;
  END $$;

  CREATE FUNCTION ${s}.record(
    _name text, _channel text, _digest bytea, _receipt uuid, _entries jsonb, _node text,
    _has_work boolean
  ) RETURNS boolean LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE c ${s}.conversations;
  BEGIN
    SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    IF NOT FOUND THEN
      INSERT INTO ${s}.conversations (name, channel) VALUES (_name, _channel) ON CONFLICT DO NOTHING;
      SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    END IF;
    INSERT INTO ${s}.keys VALUES (c.id, _digest, _receipt) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
      RETURN EXISTS (
        SELECT FROM ${s}.keys WHERE conversation = c.id AND digest = _digest AND receipt = _receipt
      );
    END IF;
    PERFORM ${s}.add_entries(c.id, c.last_seq, _entries);
    IF _has_work THEN PERFORM ${s}.schedule(c.id, now(), _node, false); END IF;
    RETURN true;
  END $$;

  -- Returns the last seq, or NULL if the lease is lost.
  CREATE FUNCTION ${s}.append(
    _name text, _lease uuid, _step int, _entries jsonb, _seq int, _state bytea
  ) RETURNS int LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE c ${s}.conversations; _done int;
  BEGIN
    SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    SELECT step INTO _done FROM ${s}.jobs WHERE name = _name AND lease = _lease;
    IF NOT FOUND THEN RETURN NULL; END IF;
    IF _done >= _step THEN RETURN c.last_seq; END IF;
    PERFORM ${s}.save_checkpoint(c.id, _seq, _state);
    c.last_seq := ${s}.add_entries(c.id, c.last_seq, _entries);
    -- Last, since a heartbeat waits for this row.
    UPDATE ${s}.jobs SET step = _step WHERE name = _name;
    RETURN c.last_seq;
  END $$;

  -- _delay is NULL for a conversation with no more work.
  CREATE FUNCTION ${s}.release(
    _name text, _lease uuid, _given int, _seq int, _state bytea,
    _delay interval, _node text, _failures int, _housekeeping boolean
  ) RETURNS void LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE c ${s}.conversations;
  BEGIN
    SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    DELETE FROM ${s}.jobs WHERE name = _name AND lease = _lease;
    IF NOT FOUND THEN RETURN; END IF;
    PERFORM ${s}.save_checkpoint(c.id, _seq, _state);
    IF c.last_seq > _given AND _failures = 0 THEN _delay := '0'; _housekeeping := false; END IF;
    IF _delay IS NULL THEN RETURN; END IF;
    PERFORM ${s}.schedule(c.id, now() + _delay, _node, _housekeeping);
    IF _failures > 0 THEN UPDATE ${s}.jobs SET failures = _failures WHERE name = _name; END IF;
  END $$;

  CREATE FUNCTION ${s}.rewrite(_name text, _replace jsonb, _remove int[]) RETURNS void
  LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE _id bigint; _digests bytea[]; e jsonb;
  BEGIN
    SELECT id INTO _id FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    IF NOT FOUND THEN RETURN; END IF;
    WITH removed AS (
      DELETE FROM ${s}.entries WHERE conversation = _id AND seq = ANY (_remove) RETURNING digest
    ) SELECT array_agg(digest) INTO _digests FROM removed;
    DELETE FROM ${s}.keys WHERE conversation = _id AND digest = ANY (_digests);
    DELETE FROM ${s}.words
      WHERE ((conversation << 32) | seq) = ANY (ARRAY(SELECT (_id << 32) | unnest(_remove)));
    FOR e IN SELECT jsonb_array_elements(_replace) LOOP
      UPDATE ${s}.entries SET type = e->>'type', body = e->>'body'
        WHERE conversation = _id AND seq = (e->>'seq')::int;
      CONTINUE WHEN NOT FOUND;
      DELETE FROM ${s}.words WHERE ((conversation << 32) | seq) = ((_id << 32) | (e->>'seq')::int);
      INSERT INTO ${s}.words SELECT _id, jsonb_array_elements_text(e->'terms'), (e->>'seq')::int;
    END LOOP;
    DELETE FROM ${s}.checkpoints WHERE conversation = _id;
    UPDATE ${s}.conversations SET rewritten_seq = last_seq WHERE id = _id;
  END $$;

  CREATE FUNCTION ${s}.finish_erasure(_name text, _seq int) RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    INSERT INTO ${s}.partial_erasures SELECT name, _name, _seq FROM ${s}.machines ON CONFLICT DO NOTHING;
    PERFORM ${s}.tell(json_build_object('kind', 'erased', 'conversation', _name, 'seq', _seq));
  END $$;

  CREATE FUNCTION ${s}.forget(_name text, _entries jsonb) RETURNS void
  LANGUAGE plpgsql SET lock_timeout = '60s' AS $$
  DECLARE c ${s}.conversations;
  BEGIN
    SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
    DELETE FROM ${s}.files WHERE conversation = _name;
    IF c.id IS NULL THEN RETURN; END IF;
    DELETE FROM ${s}.partial_erasures WHERE conversation = _name;
    DELETE FROM ${s}.entries WHERE conversation = c.id;
    DELETE FROM ${s}.words WHERE conversation = c.id;
    DELETE FROM ${s}.unindexed WHERE conversation = c.id;
    DELETE FROM ${s}.checkpoints WHERE conversation = c.id;
    c.last_seq := ${s}.add_entries(c.id, c.last_seq, _entries);
    DELETE FROM ${s}.jobs WHERE name = _name;
    INSERT INTO ${s}.erasures SELECT name, _name, c.last_seq FROM ${s}.machines
      ON CONFLICT (machine, conversation) DO UPDATE SET seq = excluded.seq;
    PERFORM ${s}.tell(json_build_object('kind', 'forgotten', 'conversation', _name, 'seq', c.last_seq));
  END $$;`;
