-- One row per entity. Depth 1 is outermost. Only a model's entities have a confidence and a review status.
SELECT c.name AS corpus, d.name AS document, l.name AS layer, e.label, e.start_offset, e.end_offset, e.text, e.depth,
       e.fragments, e.key AS entity, e.confidence, e.status
FROM entity e
JOIN layer l ON l.id = e.layer_id
JOIN document d ON d.id = e.document_id
JOIN corpus c ON c.id = l.corpus_id
