-- For a run that did not succeed and was rerun, the id of the latest of its task. One that the user has pinned or
-- named stands for itself, and a sheet stands for its rows.
(
  SELECT later.id FROM runs AS later
  WHERE runs.status != 'succeeded' AND runs.kind != 'rehearsal' AND runs.batch IS NULL
    AND NOT runs.pinned AND runs.name IS NULL
    AND later.task = runs.task AND later.title = runs.title AND later.number > runs.number
    AND later.state = 'listed' AND later.kind != 'rehearsal'
  ORDER BY later.number DESC LIMIT 1
)
