#include <gtest/gtest.h>

#include "serialization/json.hpp"
#include "support/agent_game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// What the reply is read as, or else the code with which it fails. `serve`, `mcp` and `eval` must agree, and
/// each must count one step.
std::string fateOf(const Environment& game, const std::string& reply) {
    Words fates;
    for (int way = 0; way < 3; ++way) {
        Environment copy = game.clone();
        if (way == 0) {
            copy.answer(contains(reply, '\n') ? toJson(Value::map().add("step", reply)) : reply);
        } else if (way == 1) {
            copy.stepFrom(reply);
        } else {
            copy.takeTurn(reply);
        }
        const Outcome& outcome = copy.session().outcome();
        fates.emplace_back(outcome.isDone() ? copy.lastRequest().read : outcome.reason());
        EXPECT_EQ(copy.session().progress.steps, 1) << reply;
    }
    EXPECT_EQ(fates, Words(3, fates.front())) << reply;
    return fates.front();
}

TEST(Replies, AThoughtMayStartWithAnyVerb) {
    const Environment game = agentGame("include: errand.yaml");
    for (const Verb& verb : game.session().language().verbs()) {
        for (const char* rest : {" it now. ", " ", " # "}) {
            const std::string thought = std::string(verb.name) + rest;
            if (verb.audience != Audience::player || !contains(thought, '#')) {
                EXPECT_EQ(fateOf(game, thought + "Action: go north"), "go north") << thought;
            }
        }
    }
}

TEST(Replies, AreReadAsModelsWriteThem) {
    const Environment game = agentGame("include: errand.yaml");
    for (const char* reply : {
             "## Plan. Action: go north",
             "Action: go north\nThat gets me there.",
             "Thought: out.\r\nAction: go north\r\nObservation: a yard",
             "Action: go north. That gets me there.",
             "Action: `go north` (to find the rag)",
             "Action: go north because the yard is there",
             "So: **Action: go north**",
             "**Action**:\n\n```text\ngo north\n```\nDone.",
             "### Thought\nTake apple\n### Action\ngo north",
             "I must end with `Action: STEP`. Action: go north",
             "Last Action: take apple\nNext action: go north",
             "Action: go north\nAgain, Action: go north",
             "I think so.\nFinal answer: go north<|im_end|>",
             "<think>\nAction: drop sword\n</think>\n\ngo north",
             "Action: drop sword?</think>go north",
             "[THINK]drop sword[/THINK]go north",
             "<|channel|>analysis<|message|>Action: look<|end|><|channel|>final<|message|>go north",
             "Action: go north <thinking>or Action: look</thinking>",
             "<think><answer>look</answer></think><ANSWER>\nAction: go north\n</ANSWER>",
             "I use <answer> tags. <answer>go north",
             "<|begin_of_box|>go north<|end_of_box|>",
             R"(So the step is $\boxed{\text{go\ north}}$.)",
             R"(It costs \boxed{3}. Action: go north)",
             R"({"thought": "Action: look", "action": "go north"})",
             "Here:\n```json\n{\"Action\": \"go north\"}\n```",
             "I could look.\n```\ngo north\n```\nThat is all.",
             "Try the yard next.\n\ngo north",
             "go north\n\nThe rag may be there.",
         }) {
        EXPECT_EQ(fateOf(game, reply), "go north") << reply;
    }
}

TEST(Replies, AreNotGuessedAt) {
    const Environment game = agentGame("include: errand.yaml");
    for (const char* reply :
         {"<think>I could say Action: go north", "<think>go north</think>", "<answer></answer>",
          "Action: go north\nAction: take apple", "Action: take crown\nAction: go north",
          "take apple\ngo north", "look\nlook", "I will not:\n- go north\nThat would lose.", "Action:"}) {
        EXPECT_EQ(fateOf(game, reply), "syntax") << reply;
    }
    EXPECT_EQ(fateOf(game, "Action: drop the potion (the empty one)"), "not-found");
}

TEST(Replies, AStepThatWorksAsWrittenStays) {
    const Environment game =
        agentGame("{include: errand.yaml, items: {apple: {displayName: 'Class Action: north'}}}");
    EXPECT_EQ(fateOf(game, "take Class Action: north"), "");
    EXPECT_EQ(fateOf(game, "drop sword # Action: go north"), "");
    EXPECT_EQ(game.clone().answer("# A note: nothing more")["steps"], Value(0));
}

}  // namespace

}  // namespace satchel::test
