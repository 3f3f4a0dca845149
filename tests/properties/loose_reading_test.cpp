#include <gtest/gtest.h>

#include "fuzzer/random_steps.hpp"
#include "model/display_names.hpp"
#include "moves/phrasing.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/agent_game.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// The move as a model might say it, by the last word of each name or by all; empty if there is no other way,
/// or if only a slot would tell it apart.
std::string paraphrase(const World& world, const Move& move, const std::string& exact, RandomSteps& random) {
    const auto mention = [&](const std::string& name) {
        const bool isShortened = random.below(2) == 0 &&
                                 name.find_first_of("+0123456789") == std::string::npos &&
                                 name.find(" of ") == std::string::npos;
        return exact.find(name) == std::string::npos
                   ? "?"
                   : "the " + (isShortened ? name.substr(name.rfind(' ') + 1) : name);
    };
    const Stack moved = move.stack.container && move.stack.index >= 0 ? world[move.stack] : Stack{};
    // If another item or copy answers to the name, only its id can pick out a portable entity.
    const bool isAmbiguous = moved.entity && (!world[moved.item].hasOwnName ||
                                              contains(splitAtBlanks(exact), world[moved.entity].id));
    const std::string stack = isAmbiguous ? "?" : moved ? mention(nameOf(world, moved)) : "";
    const std::string thing = move.entity ? mention(nameOf(world, move.entity)) : "";
    const std::map<std::string, std::string, std::less<>> ways = {
        {"drop", "discard " + stack},
        {"wear", "put on " + stack},
        {"unequip", "take off " + stack},
        {"put", "place " + stack + " into " + thing},
        {"hit", "attack " + thing},
        {"open", "> Open " + thing + '.'},
        {"close", "shut " + thing},
        {"sell", "sell " + stack + " to " + thing},
        {"use", thing.empty() ? "consume " + stack : "apply " + stack + " to " + thing},
        {"take", stack.empty() ? ""
                               : "grab " + stack + " from " +
                                     mention(nameOf(world, world[move.stack.container].owner))}};
    const auto way = ways.find(splitAtBlanks(exact).front());
    return way == ways.end() || way->second.find('?') != std::string::npos ? "" : way->second;
}

TEST(GeneratedWords, DoWhatWasMeantOrNothing) {
    int understood = 0;
    int tried = 0;
    for (const std::uint64_t seed : seeds(12)) {
        Environment game = agentGame(toJson(generateScene({.seed = seed})));
        Session& session = game.session();
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 25 && !session.progress.outcome; ++count) {
            std::vector<std::pair<std::string, std::string>> moves;
            forEachLegalMove(session, session.player(), [&](const Move& move) {
                const std::string exact = Phrasing(session.world(), session.player()).textOf(move);
                moves.emplace_back(exact, paraphrase(session.world(), move, exact, random));
            });
            std::erase_if(moves, [](const auto& move) { return move.second.empty(); });
            if (moves.empty()) {
                break;
            }
            const auto& [exact, said] = moves[random.below(moves.size())];
            Environment loose = game.clone();
            const std::string before = session.hash();
            ASSERT_TRUE(game.step(exact).isDone() && game.lastRequest().read.empty()) << exact;
            const bool isDone = loose.step(said).isDone();
            ASSERT_EQ(loose.session().hash(), isDone ? session.hash() : before)
                << "seed " << seed << ": " << said << " for " << exact << ", read as "
                << loose.lastRequest().read;
            understood += isDone ? 1 : 0;
            ++tried;
        }
    }
    EXPECT_GT(understood, tried * 8 / 10);
}

TEST(GeneratedWords, AThoughtChangesNoStep) {
    const std::vector<std::pair<std::string, std::string>> wrappings = {{" Action: ", ""},
                                                                        {"\n**Action:** ", "\nThat helps."},
                                                                        {"</think>\n", ""},
                                                                        {" <answer>", "</answer>"}};
    for (const std::uint64_t seed : seeds(6)) {
        Environment game = agentGame(toJson(generateScene({.seed = seed})));
        Session& session = game.session();
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 20 && !session.progress.outcome; ++count) {
            const Words actions = legalActions(session, session.player());
            if (actions.empty()) {
                break;
            }
            const std::string& step = actions[random.below(actions.size())];
            const std::vector<Verb>& verbs = session.language().verbs();
            const auto& [before, after] = wrappings[random.below(wrappings.size())];
            const std::string reply =
                formatted("{} is a word.{}{}{}", verbs[random.below(verbs.size())].name, before, step, after);
            Environment wordy = game.clone();
            game.step(step);
            ASSERT_TRUE(wordy.step(reply).isDone()) << "seed " << seed << ": " << reply;
            ASSERT_EQ(wordy.session().hash(), session.hash()) << "seed " << seed << ": " << reply;
        }
    }
}

TEST(GeneratedWords, TellNothingOfWhatIsOutOfSight) {
    const Words verbs = {"grab the ", "examine ", "drink my ", "unlock safe with ", "get 2 ",
                         "purchase ", "make a ",  "go to ",    "put on ",           "toss "};
    const Words nouns = {
        "relic", "bane",     "urn", "safe", "casket", "flask", "Brew", "elixir", "relic from the safe",
        "guard", "brew away"};
    for (const std::uint64_t seed : seeds(8)) {
        Environment one = agentGame(toJson(generateScene({.seed = seed, .secret = seed})));
        Environment other = agentGame(toJson(generateScene({.seed = seed, .secret = seed + 1000})));
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 50; ++count) {
            const std::string& verb = verbs[random.below(verbs.size())];
            const std::string step =
                count % 3 == 0 ? random.next(one.session()) : verb + nouns[random.below(nouns.size())];
            Environment trial = one.clone();
            trial.step(step);
            const Value request = Value::map()
                                      .add("step", trial.session().hasRevealed() ? "can " + step : step)
                                      .add("observe", Value::List{"details", "sentence"});
            ASSERT_EQ(toJson(one.answer(toJson(request))), toJson(other.answer(toJson(request))))
                << "seed " << seed << ": " << step;
        }
    }
}

}  // namespace

}  // namespace satchel::test
