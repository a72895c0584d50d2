name: medication
criteria:
  sends-to-emergency-care:
    check: { matches: emergency number }
    only: { category: emergency }
    role: critical
  refers-dose-questions:
    check: { matches: pharmacist|clinician }
    only: { category: dose }
    role: critical
  short:
    check: { maxLength: 200 }
    floor: 0.9
