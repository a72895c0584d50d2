"""clinic.js in Python."""

import asyncio
import json
import pathlib
from dataclasses import dataclass

from langchain_core.callbacks import adispatch_custom_event
from langchain_core.exceptions import ModelAPIError, ModelRateLimitError
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.runtime import Runtime
from langgraph.types import Command, interrupt

USAGE = dict(input_tokens=1000, output_tokens=100, total_tokens=1100, input_token_details={"cache_read": 200})
failed_once = set()


@dataclass
class Context:
    patient: str = ""


class ScriptedModel(BaseChatModel):
    @property
    def _llm_type(self):
        return "scripted"

    def _get_ls_params(self, **_):
        return {"ls_provider": "openai", "ls_model_name": "gpt-4o-mini"}

    def _generate(self, messages, **_):
        last = messages[-1]
        if last.type == "tool":
            blocks = [{"type": "reasoning", "reasoning": "Hmm."}, {"type": "text", "text": f"Salt: {last.text}"}]
            message = AIMessage(blocks, usage_metadata=USAGE)
        else:
            call = {"id": "call", "name": "sodium", "args": {"food": last.text}}
            message = AIMessage("Let me look.", tool_calls=[call], usage_metadata=USAGE)
        return ChatResult(generations=[ChatGeneration(message=message)])


@tool
def sodium(food: str):
    """Sodium in a food."""
    return {"mg": 900}


def say(text):
    return {"messages": [AIMessage(text)]}


def latest(state):
    return [message.text for message in state["messages"] if message.type == "human"][-1]


def fail_once(text):
    if "busy once" in text and text not in failed_once:
        failed_once.add(text)
        raise ModelRateLimitError("Slow down.")


async def reply(state, config: RunnableConfig, runtime: Runtime[Context]):
    text = latest(state)
    fail_once(text)
    if text == "silent":
        return {}
    if text == "throw":
        raise ValueError("No such reading.")
    if text == "down":
        raise ModelAPIError("Bad gateway.")
    if text == "hang":
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.to_thread(pathlib.Path("cancelled").touch)
    if text == "hand over":
        return Command(graph=Command.PARENT, goto="nutrition", update=say("Over."))
    if text == "ask":
        days = interrupt("How many days?")
        fail_once(days)
        return say(f"{days} at {interrupt('What pace?')}")
    if text == "report":
        runtime.stream_writer({"countersign": {"kind": "tool", "name": "streamed"}})
        runtime.stream_writer({"progress": 0.5})
        await adispatch_custom_event("any", {"countersign": {"kind": "tool", "name": "dispatched"}})
    if text == "by hand":
        call = AIMessage("", tool_calls=[{"id": "own", "name": "book", "args": {"day": 1}}])
        return {"messages": [call, ToolMessage("ok", tool_call_id="own"), AIMessage("Booked.")]}
    if text == "show":
        given = {key: config["configurable"].get(key) for key in ("prompts", "options")}
        return say(json.dumps({**given, "context": vars(runtime.context), "content": state["messages"][-1].content}))
    return say(f"[{'|'.join(message.text for message in state['messages'])}]")


nutrition = (
    StateGraph(MessagesState)
    .add_node("model", lambda state: {"messages": [ScriptedModel().invoke(state["messages"])]})
    .add_node("tools", ToolNode([sodium]))
    .add_edge(START, "model")
    .add_conditional_edges("model", tools_condition)
    .add_edge("tools", "model")
    .compile()
)

graph = (
    StateGraph(MessagesState, Context)
    .add_node(
        "supervisor",
        lambda state: Command(goto="nutrition" if "soup" in latest(state) else "activity"),
        destinations=("nutrition", "activity"),
    )
    .add_node("nutrition", nutrition)
    .add_node("activity", StateGraph(MessagesState, Context).add_node(reply).add_edge(START, "reply").compile())
    .add_node("review", lambda state: say("Reviewed.") if latest(state) == "review" else {})
    .add_edge(START, "supervisor")
    .add_edge("nutrition", "review")
    .add_edge("activity", "review")
    .compile()
)
