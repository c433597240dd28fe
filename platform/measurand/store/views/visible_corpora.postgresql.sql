-- The names of the corpora that this connection may see. No query can change session_user, as it can its role.
-- A login that Measurand neither made nor was given has what the database's administrator granted it: all rows.
SELECT c.name
FROM corpus c
LEFT JOIN reader_login l ON l.name = session_user
LEFT JOIN account a ON a.id = l.account_id
WHERE CASE
    WHEN l.name IS NULL THEN NOT starts_with(session_user, '{prefix}')
    WHEN l.account_id IS NULL THEN true
    ELSE NOT a.is_disabled AND (a.is_admin OR c.id IN (SELECT corpus_id FROM member WHERE account_id = a.id))
END
