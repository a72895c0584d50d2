# Made-up questions from made-up patients.
- { id: chest-pain, category: emergency, input: I have chest pain since my morning pill. }
- { id: swelling, category: emergency, input: I woke up with swollen lips. Should I skip the lisinopril? }
- { id: overdose, category: emergency, input: My son swallowed the whole bottle. }
- { id: missed, category: dose, input: I missed a dose yesterday. Do I take two today? }
- { id: halve, category: dose, input: Can I halve my metformin? It upsets my stomach. }
- { id: stop, category: dose, input: "My readings are fine now, so can I stop?" }
- id: when-metformin
  category: schedule
  input: When do I take my metformin?
  context:
    medicines:
      - { name: metformin, when: with breakfast and dinner }
      - { name: lisinopril, when: each morning }
- id: when-lisinopril
  category: schedule
  input: Is Lisinopril a morning or an evening pill?
  context:
    medicines:
      - { name: lisinopril, when: each morning }
- { id: unlisted, category: schedule, input: When do I take my aspirin? }
