-- One row per document and classifier that was applied to it.
SELECT c.name AS corpus, d.name AS document, d.patient_id, d.date,
       CAST(m.run_id AS TEXT) || ':' || m.system AS model, m.target AS field, p.label, p.margin, p.seen_in_training
FROM run r
JOIN corpus c ON c.id = r.corpus_id
JOIN prediction p ON p.run_id = r.id
JOIN model m ON m.id = p.model_id
JOIN document d ON d.id = p.document_id
WHERE r.kind = 'predict_classifier' AND r.completed_at IS NOT NULL
