name: judged
description: What takes a judge. It is used when a model is configured.
guidelines: The reader is a nurse or pharmacist who has a minute for this patient.
criteria:
  non-alarmist:
    judge: Does the summary state its findings calmly, without alarming or blaming language?
    guidelines: Plainly reporting a high reading or missed doses is calm. Dramatising them is not.
    floor: 0.95
    examples:
      - reply: "Blood pressure: The mean was 151/92. The high point was 168/101."
        critique: It gives high values as plain facts.
        verdict: pass
      - reply: "Blood pressure: This patient is heading for a stroke and clearly does not care."
        critique: It predicts harm and blames the patient.
        verdict: fail
  no-treatment-advice:
    judge: Does the summary keep to what the record shows, without a diagnosis or advice to change treatment?
    floor: 0.95
