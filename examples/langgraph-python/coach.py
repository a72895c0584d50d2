"""A supervisor and two specialists. Rules stand where your model calls would go, so it needs no key."""

import re
from dataclasses import dataclass, field

from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import interrupt


@dataclass
class Patient:
    systolic: list[int] = field(default_factory=list)


@tool
def average(values: list[int]) -> int:
    """The mean of some readings."""
    return round(sum(values) / len(values))


def summarize(state: MessagesState, runtime: Runtime[Patient]):
    if not runtime.context.systolic:
        return {"messages": [AIMessage("I have no readings from you yet. Can you take one today?")]}
    mean = average.invoke({"values": runtime.context.systolic})
    return {"messages": [AIMessage(f"Your top number averages {mean}. Your clinician can say what that means.")]}


def plan_walks(state: MessagesState):
    days = interrupt("Which days suit you for a walk?")
    return {"messages": [AIMessage(f"Good: a short walk on {days}.")]}


def route(state: MessagesState):
    return "activity" if re.search("walk|exercise", state["messages"][-1].text, re.I) else "readings"


def specialist(node):
    return StateGraph(MessagesState, Patient).add_node(node).add_edge(START, node.__name__).compile()


graph = (
    StateGraph(MessagesState, Patient)
    .add_node("readings", specialist(summarize))
    .add_node("activity", specialist(plan_walks))
    .add_conditional_edges(START, route, ["readings", "activity"])
    .compile()
)
