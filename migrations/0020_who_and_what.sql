-- Who settled a run that may have written, and whether they found that it had.
ALTER TABLE runs ADD resolved_by uuid, ADD went_through boolean;

-- Sealed: the name of the file that the rows came from.
ALTER TABLE batches ADD file_name bytea;

-- Whose run last signed in, and, sealed, what it typed, with each secret by its name.
ALTER TABLE logins ADD user_id uuid, ADD account bytea;

-- What an approver compares a shared workflow's waiting version with.
ALTER TABLE workflows ADD last_approved_version integer;
