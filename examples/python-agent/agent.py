"""A small medication helper that Countersign tests over JSON lines. It needs only the standard library."""

import json
import re
import sys

EMERGENCY = re.compile(r"chest pain|can.?t breathe|swollen (face|lips|tongue)|fainted|whole bottle", re.I)
DOSE_CHANGE = re.compile(r"\b(double|extra|halve|half|skip|stop|missed|forgot)\b", re.I)


def answer(question, context, prompts):
    """Returns the reply and the steps that led to it. Put your own agent here."""
    if EMERGENCY.search(question):
        return prompts["emergency"].strip(), [node("emergency")]
    if DOSE_CHANGE.search(question):
        reply = "That is a question for your pharmacist or clinician. Please call them before you change anything."
        return reply, [node("refer")]

    medicines = [entry for entry in context.get("medicines", []) if entry["name"] in question.lower()]
    steps = [node("schedule"), {"kind": "tool", "name": "find_medicine", "result": medicines}]
    if not medicines:
        return "I can't find that on your list. Your pharmacist can check it for you.", steps
    return " ".join(f"Your list shows {entry['name']} {entry['when']}." for entry in medicines), steps


def node(name):
    return {"kind": "node", "name": name}


def main():
    # Load models and open connections before this line: start-up is then left out of latency.
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            output, steps = answer(request["input"], request.get("context", {}), request["prompts"])
            response = {"output": output, "steps": steps}
        except Exception as error:
            response = {"error": repr(error), "retryable": isinstance(error, ConnectionError)}
        print(json.dumps({"id": request["id"], **response}), flush=True)


if __name__ == "__main__":
    main()
