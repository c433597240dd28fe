-- One row per metadata field of a document.
SELECT c.name AS corpus, d.name AS document, f.key AS field, CAST(f.value AS TEXT) AS value
FROM document d
JOIN corpus c ON c.id = d.corpus_id
CROSS JOIN json_each(d.fields) f
