name: routing
criteria:
  right-specialist:
    check: { route: { from: expected } }
    floor: 0.8
