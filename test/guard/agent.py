"""Runs the sample node in a real graph, and prints the reply, its step and whether a rejected draft showed anywhere."""

import json
import sys

from guard_node import guard_node
from langchain_core.language_models import FakeListChatModel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

MODES = ["messages", "updates", "values", "custom", "debug"]


def graph_of(node, **options):
    return StateGraph(MessagesState).add_node("reply", node).add_edge(START, "reply").compile(**options)


def run(drafts, **settings):
    def draft(state, faults, _context):
        model = FakeListChatModel(responses=[drafts[len(faults)]])
        agent = graph_of(lambda inner: {"messages": [model.invoke(inner["messages"])]})
        return agent.invoke(state)["messages"][-1].text

    graph = graph_of(guard_node(draft, **settings), checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "one"}}
    question = {"messages": [("user", "I missed a tablet.")]}
    chunks = list(graph.stream(question, config, stream_mode=MODES, subgraphs=True))
    return {
        "text": graph.get_state(config).values["messages"][-1].text,
        "step": next(data["countersign"] for _, mode, data in chunks if mode == "custom"),
        "leaked": "☠" in repr([chunks, list(graph.checkpointer.list(None))]),
    }


print(json.dumps([run(**settings) for settings in json.loads(sys.argv[1])]))
