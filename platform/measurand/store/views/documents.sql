-- One row per document.
SELECT c.name AS corpus, d.name AS document, d.split, d.patient_id, d.date, d.text
FROM document d
JOIN corpus c ON c.id = d.corpus_id
