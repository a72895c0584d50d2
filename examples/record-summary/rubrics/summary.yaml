name: summary
description: What can be checked in code about a summary for a care team.
criteria:
  grounded:
    description: Every number in the summary follows from the record.
    role: optimize
    regression: strict
    check:
      grounded:
        sources: [input.days, input.medicine, input.readings]
        allow: [7]
        derived:
          readings: { take: count, of: input.readings }
          mean: { take: mean, of: [input.readings.*.systolic, input.readings.*.diastolic] }
          recent: { take: mean, of: [input.readings.*.systolic, input.readings.*.diastolic], last: 7 }
          doses: { take: count, of: input.doses }
          taken: { take: count, of: input.doses.*.date, where: { taken: true } }
          adherence: { percentage: [taken, doses] }
  readable:
    check: { readingEase: { min: 60 } }
    floor: 0.9
  short:
    check: { maxWords: 90 }
    floor: 0.95
  format:
    description: Three lines, each under its heading.
    check: { matches: '^Blood pressure: .+\s+Trend: .+\s+Medicine: .+\s*$' }
    floor: 0.95
  calm-words:
    check: { notMatches: '\b(alarming|dangerous(ly)?|crisis|terrible|life-threatening|shocking)\b|!' }
    floor: 0.98
