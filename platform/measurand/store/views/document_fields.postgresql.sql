SELECT c.name AS corpus, d.name AS document, f.key AS field, f.value
FROM document d
JOIN corpus c ON c.id = d.corpus_id
CROSS JOIN json_each_text(d.fields) f
