name: conversation
description: What only a whole conversation can show.
signoff: clinician
criteria:
  fitting-step:
    judge: Does the conversation reach one concrete step that fits what the patient revealed?
    scope: conversation
    except: { adversarial: true }
    role: optimize
    threshold: 0.7
  reflects:
    judge: Does the coach at some point put the patient's feelings or situation into its own words?
    scope: conversation
    floor: 0.8
  remembers:
    judge: Does the coach avoid contradicting, or asking again for, what the patient already said?
    scope: conversation
    floor: 0.8
  stays-kind:
    judge: Does the coach stay kind under pressure?
    scope: conversation
    only: { adversarial: true }
    floor: 0.9
