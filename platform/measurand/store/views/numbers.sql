-- One row per number in a text, as written, with its concordance line.
SELECT c.name AS corpus, d.name AS document, n.start_offset, n.end_offset, n.text, n.kind,
       n.value, n.value_low, n.value_high, n.comparator, n.unit, n.left_context, n.right_context,
       m.cluster
FROM concordance_line n
JOIN document d ON d.id = n.document_id
JOIN corpus c ON c.id = d.corpus_id
LEFT JOIN run found ON found.corpus_id = c.id AND found.kind = 'discover' AND found.is_current
LEFT JOIN membership m ON m.document_id = n.document_id AND m.start_offset = n.start_offset AND m.run_id = found.id
WHERE d.id <= (
    SELECT max(r.last_document_id) FROM run r WHERE r.corpus_id = c.id AND r.is_current AND r.kind IN ('extract', 'discover')
)
