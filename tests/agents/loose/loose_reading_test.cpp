#include <gtest/gtest.h>

#include "api/product.hpp"
#include "language/wordings.hpp"
#include "loose/holes.hpp"
#include "scenes/task_settings.hpp"
#include "support/agent_game.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const std::string errand = "include: errand.yaml\n";

/// What it is read as; or, if it is not, `CODE: message` after a check that nothing has changed.
std::string readingOf(Environment game, const std::string& said) {
    const std::string before = game.session().hash();
    const Outcome& outcome = game.step(said);
    if (!game.lastRequest().read.empty() || outcome.isDone()) {
        return game.lastRequest().read;
    }
    EXPECT_EQ(game.session().hash(), before) << said;
    return formatted("{}: {}", outcome.reason(), outcome.message);
}

void expectReadings(const std::string& scene,
                    const std::vector<std::pair<std::string, std::string>>& readings) {
    const Environment game = agentGame(scene);
    for (const auto& [said, read] : readings) {
        EXPECT_EQ(readingOf(game.clone(), said), read) << said;
    }
}

TEST(LooseReading, AWrappedStepFailsAsItDoesBare) {
    const Environment game = agentGame(errand);
    for (const std::string step : {"dance", "open", "take crown", "craft crown", "drop the key"}) {
        for (const std::string thought :
             {"Let me think.", "Try this.", "Buy or not?", "## Plan.", "Well,\n"}) {
            EXPECT_EQ(readingOf(game.clone(), thought + " Action: " + step), readingOf(game.clone(), step))
                << thought;
        }
    }
}

TEST(LooseReading, TakesOffWrapping) {
    const Environment game = agentGame(errand);
    for (const char* said :
         {"> go north", "Go north.", "[go north]", "`go north`", "**Action:** go north",
          "Thought: the yard is next.\nAction 2: go north", "```\ngo north\n```", "<action>n</action>"}) {
        EXPECT_EQ(readingOf(game.clone(), said), "go north") << said;
    }
    EXPECT_TRUE(readingOf(game.clone(), "Action: go north\nAction: go south").starts_with("syntax"));
}

TEST(LooseReading, NamesCountsAndSynonyms) {
    expectReadings(errand,
                   {{"take apple", ""},
                    {"grab 2 apples", "take Apple 2"},
                    {"pick up an apple", "take Apple 1"},
                    {"take Apple ×3 from the countertop", R"(take Apple 3 from "countertop 1")"},
                    {"take all the apples", "take Apple 5"},
                    {"drink my healing potion", "use Potion of healing"},
                    {"put on the sword", "wear Sword"},
                    {"put a potion in/on countertop 1", R"(put Potion of healing 1 on "countertop 1")"},
                    {"examine Rat (rat)", "look Rat"},
                    {"x apple", "inspect counter.inventory:0"},
                    {"go to the back yard", "go north"},
                    {"go through the hatch", "go down"},
                    {"go to fridge 1", R"(walk to "fridge 1")"},
                    {"unlock the hatch", "use Gold key on Oak hatch"},
                    {"use hatch with gold key", "use Gold key on Oak hatch"},
                    {"move sword to countertop", R"(put Sword on "countertop 1")"},
                    {"can kill the rat", "can hit Rat"},
                    {"i", "tree"},
                    {"wait", "wait 1"},
                    {"give up", "give-up"}});
}

TEST(LooseReading, CraftsByWhatIsMadeAndSpendsOnlyWhatIsListed) {
    expectReadings(
        errand,
        {{"make 5 sticks", "craft whittle 2"},
         {"craft 4 stick using 2 birch planks", "craft whittle using=birch"},
         {"craft 8 sticks using 2 birch planks",
          R"(missing-items: "craft whittle 2 using=birch" would spend 4 Birch planks, which is more than you list)"},
         {"craft 12 sticks using birch planks",
          R"(missing-items: "craft whittle 3 using=birch" would spend 2 Oak planks, which is more than you list)"},
         {"craft stick with apples",
          "missing-items: no recipe makes Stick from just that; see `recipes Stick`"},
         {"make a torch", "craft torch"}});
}

TEST(LooseReading, DoesNotGuess) {
    expectReadings(
        errand, {{"drop the key", "not-found: that could mean `drop Gold key` or `drop Iron key`; say which"},
                 {"unlock hatch with potion", "no-effect: Potion of healing does not unlock Oak hatch"},
                 {"drink 2 potions", "no-effect: that is done with one at a time; leave out the count"},
                 {"kill rat with sword", R"(not-found: you wear or hold no "sword")"},
                 {"get rag from the fridge", "closed: fridge 1 is closed; open it first"}});
    const Environment game = agentGame(errand);
    for (const char* said : {"don't take the apple", "take the apple and the rag", "open fridge 2",
                             "drop the wand", "go to back", "grab 0 apples", "think: next action: drop sword",
                             "craft sticks from the countertop"}) {
        EXPECT_NE(readingOf(game.clone(), said).find(": "), std::string::npos) << said;
    }
}

TEST(LooseReading, ItIsWhatTheLastStepNamed) {
    Environment game = agentGame(errand);
    for (const auto& [said, read] : std::vector<std::pair<std::string, std::string>>{
             {"open it", ""},
             {"examine the fridge", R"(look "fridge 1")"},
             {"open it", R"(open "fridge 1")"},
             {"take everything from it", R"(take Oily rag from "fridge 1")"},
             {"drop it", "drop Oily rag"},
             {"examine the rat", "look Rat"},
             {"examine the cat", ""},
             {"attack it", ""}}) {
        game.step(said);
        EXPECT_EQ(game.lastRequest().read, read) << said;
    }
}

TEST(LooseReading, AModifierTellsThingsOfOneKindApart) {
    expectReadings(errand, {{"drop gold", "drop Gold key"},
                            {"drop the iron one", "drop Iron key"},
                            {"discard 2 of the birch ones", "drop Birch planks 2"},
                            {"drink the healing one", "use Potion of healing"}});
    expectReadings(errand + "items: {sword: {displayName: Sword (old)}}",
                   {{"wear the old one", "wear Sword (old)"}});
    const Environment game = agentGame(errand);
    for (const char* said : {"drink healing", "drop the one", "drop the silver one", "open 1", "make oily"}) {
        EXPECT_NE(readingOf(game.clone(), said).find(": "), std::string::npos) << said;
    }
}

TEST(LooseReading, TheNextStepMayAnswerWhichWasMeant) {
    for (const auto& [answer, read] :
         std::vector<std::pair<std::string, std::string>>{{"gold", "drop Gold key"},
                                                          {"The iron one.", "drop Iron key"},
                                                          {"Hm. Action: iron key", "drop Iron key"},
                                                          {"key", ""},
                                                          {"silver", ""},
                                                          {"north", "go north"}}) {
        Environment game = agentGame(errand);
        game.step("drop the key");
        game.answer(R"({"observe": "tree"})");
        game.step(answer);
        EXPECT_EQ(game.lastRequest().read, read) << answer;
    }
    Environment game = agentGame(errand);
    game.step("drop the key");
    game.step("look");
    EXPECT_EQ(game.step("gold").code, Code::unknownVerb);
}

TEST(LooseReading, TradesOnlyWithWhoTakesIt) {
    expectReadings(errand + "entities: {rat: {target: {accepts: iron}}}",
                   {{"give the rat the iron key", "use Iron key on Rat"},
                    {"trade the iron key for cheese", "use Iron key on Rat"},
                    {"trade the gold key for cheese", "no-effect: nobody here takes Gold key in trade"}});
}

TEST(LooseReading, GivingSetsNothingOff) {
    expectReadings(errand + "items: {potion: {use: {others: true}}}",
                   {{"give a potion to the rat", "put Potion of healing 1 in Rat"}});
}

TEST(LooseReading, APhraseThatMeansNothingGivesWay) {
    expectReadings(errand + "phrases: {get N THING: craft THING N}",
                   {{"get the apples", "take Apple"}, {"get 2 whittle", "craft whittle 2"}});
}

TEST(LooseReading, APartOfANameIsNoOtherItem) {
    expectReadings(
        "{items: {a: {name: Stone}, b: {name: Smooth stone}, c: {name: mug 1, maxStack: 5}}, goal: has a, "
        "entities: "
        "{hero: {inventory: {contents: [b, {item: c, count: 3}]}}}}",
        {{"discard stones", R"(not-found: you carry no "stones", only Smooth stone and "mug 1")"},
         {"discard mug 2", R"(not-found: you carry no "mug 2", only Smooth stone and "mug 1")"},
         {"discard mug x2", R"(drop "mug 1" 2)"}});
}

TEST(LooseReading, PhrasesComeFirstAndServeAuthorsToo) {
    expectReadings(errand + "phrases: {grab THING: look THING, grab THING firmly: take THING}",
                   {{"grab rat", "look rat"},
                    {"Grab the apples firmly.", "take Apple"},
                    {"pry the hatch with gold key", "use Gold key on Oak hatch"}});
    const Environment author = agentGame(errand, Role::author);
    EXPECT_EQ(readingOf(author.clone(), "pry hatch with key"), "use key on hatch");
    EXPECT_TRUE(readingOf(author.clone(), "north").starts_with("unknown-verb"));
    EXPECT_EQ(Game(errand).outcomeAsPlayer("pry hatch with key"), "error unknown-verb");
}

TEST(LooseReading, APhraseGivesAPlayerNoAuthorsVerb) {
    Environment game = agentGame(errand + "phrases: {conjure THING: add THING}");
    EXPECT_EQ(game.step("conjure torch").code, Code::notAllowed);
}

TEST(LooseReading, FaultyPhrasesDoNotLoad) {
    for (const auto& [phrase, fault] :
         std::vector<std::pair<std::string, std::string>>{{"THING: look THING", "needs a word"},
                                                          {"pry DOOR: use TOOL", "no hole TOOL"},
                                                          {"mix A with A: look A", "twice"},
                                                          {"a A B C D E: look", "limit"}}) {
        const std::string error = loadError("phrases: {" + phrase + "}");
        EXPECT_TRUE(error.find("scene.yaml:1:11") != std::string::npos &&
                    error.find(fault) != std::string::npos)
            << error;
    }
}

TEST(LooseReading, HintsDoNotMislead) {
    Game game(errand);
    for (const auto& [verb, hint] : std::vector<std::pair<std::string, std::string>>{{"make", "craft"},
                                                                                     {"tkae", "take"},
                                                                                     {"unequp", "unequip"},
                                                                                     {"talk", ""},
                                                                                     {"heat", ""},
                                                                                     {"pull", ""}}) {
        const std::string message = game.ask(verb + " rat")["message"].text();
        EXPECT_TRUE(message.ends_with(hint.empty() ? "lists the verbs" : '"' + hint + "\"?")) << message;
    }
}

TEST(LooseReading, EachWordingHasKnownHolesAndAPlayersVerb) {
    for (const auto& [pattern, step, proviso] : wordings()) {
        EXPECT_TRUE(satchelLanguage().require(splitAtBlanks(step).front()).isForPlayers()) << step;
        for (const std::string_view word : splitAtBlanks(pattern)) {
            EXPECT_TRUE(!isHole(word) || holeCalled(word) <= Hole::list) << pattern;
        }
    }
}

}  // namespace

}  // namespace satchel::test
