format: 1
description: Coaching quality after motivational interviewing, judged over whole conversations with simulated patients.
suites:
  coaching: { cases: briefs.yaml, rubrics: [interviewing.yaml], simulated: true }
next:
  - The coaching pack holds 20 simulated conversations, so see their cost first with `countersign run --suite coaching --plan`. Its rubric was written by a model, and cannot block until your clinician signs it.
