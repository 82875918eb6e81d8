/** The journals. Version 2 replaces the parts that schedule work. Released: never edit it. */
export const version1 = (s: string, topic: string): string =>
  `CREATE TABLE ${s}.conversations (
     id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     name text COLLATE "C" NOT NULL UNIQUE,
     channel text NOT NULL,
     last_seq int NOT NULL DEFAULT 0,
     job uuid,
     asleep boolean NOT NULL DEFAULT false,
     attempt int,
     -- Numbers the hold's appends, so that one whose commit is unknown can be repeated.
     step int NOT NULL DEFAULT 0,
     node text,
     machine text
   ) WITH (fillfactor = 70);
   CREATE TABLE ${s}.entries (
     conversation bigint, seq int, type text NOT NULL, body text NOT NULL,
     PRIMARY KEY (conversation, seq)
   );
   CREATE INDEX ON ${s}.entries (conversation, type, seq);
   CREATE TABLE ${s}.words (
     conversation bigint, term text COLLATE "C", seq int, PRIMARY KEY (conversation, term, seq)
   );
   CREATE TABLE ${s}.checkpoints (
     conversation bigint PRIMARY KEY, seq int NOT NULL, state bytea NOT NULL
   );
   -- The planner's samples would outlive a forget.
   ALTER TABLE ${s}.entries ALTER body SET STATISTICS 0;
   ALTER TABLE ${s}.words ALTER term SET STATISTICS 0;
   ALTER TABLE ${s}.checkpoints ALTER state SET STATISTICS 0;
   CREATE TABLE ${s}.keys (
     conversation bigint, digest bytea, receipt uuid, PRIMARY KEY (conversation, digest)
   );
   CREATE TABLE ${s}.notes (
     channel text, key bytea, value bytea NOT NULL, PRIMARY KEY (channel, key)
   );
   CREATE TABLE ${s}.machines (name text PRIMARY KEY, seen_at timestamptz);
   CREATE TABLE ${s}.workers (
     node text PRIMARY KEY, machine text NOT NULL, channels text[] NOT NULL,
     holds int NOT NULL, has_room boolean NOT NULL, seen_at timestamptz NOT NULL
   );
   CREATE TABLE ${s}.erasures (
     machine text, conversation text, seq int NOT NULL, PRIMARY KEY (machine, conversation)
   );

   CREATE FUNCTION ${s}.stem(term text) RETURNS text LANGUAGE sql IMMUTABLE
     AS $$ SELECT coalesce((ts_lexize('pg_catalog.english_stem', term))[1], term) $$;

   CREATE FUNCTION ${s}.tell(signal json) RETURNS void LANGUAGE sql
     AS $$ SELECT pg_notify('${topic}', signal::text) $$;

   CREATE FUNCTION ${s}.add_entries(_id bigint, _after int, _entries jsonb) RETURNS int
   LANGUAGE plpgsql AS $$
   DECLARE _last int := _after + jsonb_array_length(_entries);
   BEGIN
     INSERT INTO ${s}.entries SELECT _id, _after + n, e->>'type', e->>'body'
       FROM jsonb_array_elements(_entries) WITH ORDINALITY AS x (e, n);
     INSERT INTO ${s}.words SELECT DISTINCT _id, ${s}.stem(term), _after + n
       FROM jsonb_array_elements(_entries) WITH ORDINALITY AS x (e, n),
            jsonb_array_elements_text(e->'terms') AS term;
     UPDATE ${s}.conversations SET last_seq = _last WHERE id = _id;
     RETURN _last;
   END $$;

   CREATE FUNCTION ${s}.save_checkpoint(_id bigint, _seq int, _state bytea) RETURNS void
   LANGUAGE plpgsql AS $$
   BEGIN
     IF _seq IS NULL THEN RETURN; END IF;
     INSERT INTO ${s}.checkpoints VALUES (_id, _seq, _state)
       ON CONFLICT (conversation) DO UPDATE SET seq = _seq, state = _state;
   END $$;

   -- _job carries the statement that pg-boss wrote to send it.
   CREATE FUNCTION ${s}.schedule(_id bigint, _job jsonb) RETURNS void LANGUAGE plpgsql AS $$
   DECLARE c ${s}.conversations;
   BEGIN
     UPDATE ${s}.conversations
       SET job = (_job->>'id')::uuid, asleep = coalesce((_job->>'asleep')::boolean, false),
           attempt = NULL
       WHERE id = _id RETURNING * INTO c;
     IF _job IS NULL THEN RETURN; END IF;
     EXECUTE _job->>'send';
     IF NOT c.asleep THEN
       PERFORM ${s}.tell(json_build_object('kind', 'job', 'channel', c.channel, 'node', _job->'node'));
     END IF;
   END $$;

   CREATE FUNCTION ${s}.record(
     _name text, _channel text, _digest bytea, _receipt uuid, _entries jsonb, _job jsonb, _drop text
   ) RETURNS boolean LANGUAGE plpgsql AS $$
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
     c.last_seq := ${s}.add_entries(c.id, c.last_seq, _entries);
     IF c.job IS NULL OR c.asleep THEN
       IF _drop IS NOT NULL THEN EXECUTE _drop; END IF;
       PERFORM ${s}.schedule(c.id, _job);
     ELSIF c.attempt IS NOT NULL THEN
       PERFORM ${s}.tell(json_build_object('kind', 'recorded', 'conversation', _name, 'seq', c.last_seq));
     END IF;
     RETURN true;
   END $$;

   -- Returns the last seq, or NULL if the hold is lost.
   CREATE FUNCTION ${s}.append(
     _name text, _job uuid, _attempt int, _step int, _entries jsonb, _seq int, _state bytea
   ) RETURNS int LANGUAGE plpgsql AS $$
   DECLARE c ${s}.conversations;
   BEGIN
     SELECT * INTO c FROM ${s}.conversations
       WHERE name = _name AND job = _job AND attempt = _attempt FOR UPDATE;
     IF NOT FOUND OR c.step >= _step THEN RETURN c.last_seq; END IF;
     UPDATE ${s}.conversations SET step = _step WHERE id = c.id;
     PERFORM ${s}.save_checkpoint(c.id, _seq, _state);
     RETURN ${s}.add_entries(c.id, c.last_seq, _entries);
   END $$;

   CREATE FUNCTION ${s}.release(
     _name text, _job uuid, _attempt int, _given int, _seq int, _state bytea,
     _drop text, _again jsonb, _next jsonb
   ) RETURNS void LANGUAGE plpgsql AS $$
   DECLARE c ${s}.conversations;
   BEGIN
     SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
     IF c.job = _job AND c.attempt <> _attempt THEN RETURN; END IF;
     EXECUTE _drop;
     IF c.job IS DISTINCT FROM _job THEN RETURN; END IF;
     PERFORM ${s}.save_checkpoint(c.id, _seq, _state);
     PERFORM ${s}.schedule(c.id, CASE WHEN c.last_seq > _given THEN _again ELSE _next END);
   END $$;

   CREATE FUNCTION ${s}.forget(_name text, _entries jsonb) RETURNS void LANGUAGE plpgsql AS $$
   DECLARE c ${s}.conversations;
   BEGIN
     SELECT * INTO c FROM ${s}.conversations WHERE name = _name FOR UPDATE;
     IF NOT FOUND THEN RETURN; END IF;
     DELETE FROM ${s}.entries WHERE conversation = c.id;
     DELETE FROM ${s}.words WHERE conversation = c.id;
     DELETE FROM ${s}.checkpoints WHERE conversation = c.id;
     c.last_seq := ${s}.add_entries(c.id, c.last_seq, _entries);
     PERFORM ${s}.schedule(c.id, NULL);
     INSERT INTO ${s}.erasures SELECT name, _name, c.last_seq FROM ${s}.machines
       ON CONFLICT (machine, conversation) DO UPDATE SET seq = excluded.seq;
     PERFORM ${s}.tell(json_build_object('kind', 'forgotten', 'conversation', _name, 'seq', c.last_seq));
   END $$;`;
