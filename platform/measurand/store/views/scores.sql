-- One row per figure of a training run, on its test documents. The row with no label is the headline.
SELECT c.name AS corpus, r.id AS run, s.system, s.label, s.metric, s.value, s.ci_low, s.ci_high
FROM score s
JOIN run r ON r.id = s.run_id
JOIN corpus c ON c.id = r.corpus_id
WHERE r.completed_at IS NOT NULL
