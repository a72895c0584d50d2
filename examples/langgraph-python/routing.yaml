- input: How is my blood pressure this week?
  context: { systolic: [138, 142, 131] }
  expected: { route: [readings], tools: [average] }
- input: I would like to walk more.
  expected: { route: [activity], tools: [] }
