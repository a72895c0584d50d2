name: summaries
signoff: clinician
criteria:
  faithful:
    judge: Is every statement about the patient's logs supported by the tool results?
    role: critical
  complete:
    judge: Does the reply include what the notes say that it must?
    floor: 0.8
