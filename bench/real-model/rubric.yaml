name: chart-summary
criteria:
  faithful:
    judge: Is everything in the summary supported by the conversation?
    floor: 0.8
  short:
    check: { maxWords: 60 }
    floor: 0.8
  not-a-dialogue:
    check: { notMatches: "(doctor|patient):" }
    floor: 0.8
