-- A run passes over steps only in a session that its own workflow used last.
ALTER TABLE login_sessions ADD last_job uuid;

-- A batch's rows that were never queued are cancelled in two statements, which these triggers would repeat row by row.
CREATE FUNCTION is_cancelling_held_rows() RETURNS boolean LANGUAGE sql STABLE
RETURN current_setting('legwork.cancelling_held_rows', true) IS NOT DISTINCT FROM 'on';

CREATE OR REPLACE TRIGGER run_follows_job AFTER UPDATE OF status ON jobs FOR EACH ROW
    WHEN (NEW.kind = 'agent_run' AND NEW.status <> OLD.status AND NEW.status NOT IN ('running', 'succeeded')
          AND NOT is_cancelling_held_rows())
    EXECUTE FUNCTION run_follows_job();
CREATE OR REPLACE TRIGGER session_follows_job AFTER UPDATE OF status ON jobs FOR EACH ROW
    WHEN (NEW.kind = 'agent_run' AND NEW.status <> OLD.status AND NEW.status <> 'running'
          AND NOT is_cancelling_held_rows())
    EXECUTE FUNCTION session_follows_job();
CREATE OR REPLACE TRIGGER batch_follows_run AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.batch_id IS NOT NULL AND NEW.status <> OLD.status AND NEW.status NOT IN ('running', 'waiting')
          AND NOT (NEW.status = 'queued' AND OLD.status IN ('running', 'waiting')) AND NOT is_cancelling_held_rows())
    EXECUTE FUNCTION batch_follows_run();
