-- One row per cluster of concordance lines, from the last discovery.
SELECT c.name AS corpus, r.id AS run, k.number AS cluster, k.size, k.keywords, k.name,
       CAST(k.is_dismissed AS INTEGER) AS dismissed
FROM run r
JOIN corpus c ON c.id = r.corpus_id
JOIN cluster k ON k.run_id = r.id
WHERE r.is_current AND r.kind = 'discover'
