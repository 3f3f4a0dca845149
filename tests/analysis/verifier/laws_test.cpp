#include <gtest/gtest.h>

#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "support/satchel_as_a_game.hpp"
#include "verifier/hooked_steps.hpp"
#include "verifier/verifier.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr const char* farm = R"(
items:
  egg: {maxStack: 4, price: 5}
  oak: {maxStack: 9, tags: [wood]}
  elm: {maxStack: 9, tags: [wood]}
  box: {}
  axe: {maxDurability: 3}
  milk: {remainder: elm}
  cap: {equip: {slot: head}}
  curse: {equip: {slot: head}, hooks: {equip: [add egg]}}
recipes:
  box: {inputs: [{tag: wood, count: 2}, oak], outputs: [box], coins: 1}
  churn: {inputs: [{any: [milk, egg]}, {item: axe, keep: true, wear: 1}], outputs: [{item: oak, count: [1, 2]}, {item: box, chance: 0.5}]}
  hatch: {inputs: [egg], outputs: [{item: egg, count: 2}]}
entities:
  hero: {character: {bagSlots: 3}, wallet: {coins: 20}}
  crate: {holder: {}, persist: false, inventory: {slots: 2, overrides: {egg: {maxStack: 8}}}}
  stall: {shop: {endless: [egg], markup: 1.1}}
)";

/// A state is `{hero: [...], crate: [...], equipment: {...}, coins: N}`, with `ok` and `count` for a reply. A
/// stack is `[ITEM, COUNT]` or `[ITEM, COUNT, DATA]`.
std::string replyLine(const std::string& text) {
    const Value given = yaml("{" + text + "}");
    const auto stackOf = [](const Value& parts) {
        Value stack;
        for (std::size_t index = 0; index < parts.elements().size(); ++index) {
            stack.add(std::array{"item", "count", "data"}.at(index), parts.elements()[index]);
        }
        return stack;
    };
    Value containers;
    for (const char* name : {"hero", "crate"}) {
        Value slots = Value::list();
        std::ranges::for_each(given[name].elements(),
                              [&](const Value& parts) { slots.push(stackOf(parts)); });
        containers.add(name, slots);
    }
    Value reply = yaml("{ok: true, count: 0, coins: 20}").add("containers", containers);
    for (const char* key : {"ok", "count", "coins"}) {
        reply.set(key, given[key].isNull() ? reply[key] : given[key]);
    }
    return toJson(reply.add("equipment", Value::map().add("head", stackOf(given["head"]))));
}

/// The kind of the law that the step breaks, or `sound`.
std::string verdictOn(const std::string& before, const std::string& text, const std::string& after) {
    static Game game(farm);
    const GameLayout layout(game.session());
    const GameStep step = gameStepOf(layout, parseStep(game.session().language(), text));
    const GameReply first = readReply(layout, GameVerb::sort, replyLine(before));
    const GameReply reply = readReply(layout, step.verb, replyLine(after));
    const AnsweredStep answered{layout, step, first.state.value(), reply, reply.state.value()};
    const std::optional<Breach> breach = findBreach(answered, mayHaveRunAHook(answered));
    return std::string(breach ? infoOf(breach->kind).name : "sound");
}

TEST(Laws, AddAndRemoveChangeTheNamedContainerByTheReportedCount) {
    EXPECT_EQ(verdictOn("", "add egg 3", "count: 2, hero: [~, [egg, 2]]"), "sound");
    EXPECT_EQ(verdictOn("", "add egg 3", "count: 2, hero: [[egg, 3]]"), "duplicated");
    EXPECT_EQ(verdictOn("", "add egg 3", "count: 4, hero: [[egg, 4]]"), "duplicated");
    EXPECT_EQ(verdictOn("", "add egg 3", "count: 3, hero: [[egg, 2]]"), "lost");
    EXPECT_EQ(verdictOn("", "add egg 3", "count: 3, crate: [[egg, 3]]"), "duplicated");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "remove egg 2", "count: 2, hero: [[egg, 1]]"), "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "remove egg 2", "count: 2, hero: [[egg, 2]]"), "duplicated");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "remove egg 2", "count: 3"), "lost");
    EXPECT_EQ(verdictOn("", "add egg", "count: 1, hero: [[egg, 1], [ghost, 1]]"), "duplicated");
}

TEST(Laws, ANewCopyMayGainKeysButNoCopyChangesItsData) {
    EXPECT_EQ(verdictOn("", R"(add egg data={"mark":"a"})", "count: 1, hero: [[egg, 1, {mark: a, uid: 7}]]"),
              "sound");
    EXPECT_EQ(verdictOn("", R"(add egg data={"mark":"a"})", "count: 1, hero: [[egg, 1]]"), "data-changed");
    EXPECT_EQ(verdictOn("hero: [[egg, 1, {mark: a}]]", "add egg", "count: 1, hero: [[egg, 2, {mark: a}]]"),
              "data-changed");
    EXPECT_EQ(verdictOn("hero: [[egg, 1, {uid: 1}], [egg, 1]]", "sort", "hero: [[egg, 2]]"), "data-changed");
    EXPECT_EQ(verdictOn("hero: [[egg, 1, {}], [egg, 1]]", "sort", "hero: [[egg, 2.0, []]]"), "sound");
}

TEST(Laws, AStackFitsItsContainer) {
    EXPECT_EQ(verdictOn("", "add egg 8 to crate", "count: 8, crate: [[egg, 8]]"), "sound");
    EXPECT_EQ(verdictOn("", "add egg 8", "count: 8, hero: [[egg, 8]]"), "bad-stack");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "split 0 1 to 1", "hero: [[egg, 1.5], [egg, 1.5]]"), "bad-stack");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "split 0 3 to 1", "hero: [[egg, 0], [egg, 3]]"), "bad-stack");
    EXPECT_EQ(verdictOn("", "add box 3 to crate", "count: 3, crate: [[box, 1], [box, 1], [box, 1]]"),
              "bad-stack");
}

TEST(Laws, ARefusalAndAReloadChangeNothing) {
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "move 0 to 1", "ok: false, hero: [[egg, 3], ~, ~]"), "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 3]]", "move 0 to 1", "ok: false, hero: [~, [egg, 3]]"),
              "refusal-changed");
    EXPECT_EQ(verdictOn("", "buy egg", "ok: false, coins: 14"), "refusal-changed");
    EXPECT_EQ(verdictOn("hero: [[egg, 3], [box, 1]]", "reload", "hero: [[box, 1], ~, [egg, 3]]"), "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 1], [egg, 1]]", "reload", "hero: [[egg, 2]]"), "reload-changed");
    EXPECT_EQ(verdictOn("head: [cap, 1]", "reload", "hero: [[cap, 1]]"), "reload-changed");
    EXPECT_EQ(verdictOn("", "reload", "coins: 0"), "reload-changed");
    EXPECT_EQ(verdictOn("crate: [[egg, 1]]", "reload", ""), "sound")
        << "the scene says that the crate is not saved";
}

TEST(Laws, ATradeMovesCoinsByThePriceOfWhatItMoved) {
    EXPECT_EQ(verdictOn("", "buy egg 3", "hero: [[egg, 2]], coins: 8"), "sound");
    EXPECT_EQ(verdictOn("", "buy egg 2", "hero: [[egg, 2]], coins: 9"), "duplicated");
    EXPECT_EQ(verdictOn("", "buy egg 3", "hero: [[egg, 2]], coins: 2"), "lost");
    EXPECT_EQ(verdictOn("", "buy egg 4", "hero: [[egg, 4]], coins: -4"), "duplicated");
    EXPECT_EQ(verdictOn("hero: [[egg, 2]]", "sell egg 2", "coins: 24"), "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 2]]", "sell egg 2", "coins: 25"), "duplicated");
    EXPECT_EQ(verdictOn("hero: [[egg, 2]]", "sell egg 1", "coins: 22"), "lost");
}

TEST(Laws, ACraftMayUseAnyCopiesThatMatch) {
    const std::string wood = "hero: [[oak, 3], [elm, 3]]";
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [[box, 1], [elm, 3]], coins: 19"), "sound");
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [[oak, 2], [elm, 1], [box, 1]], coins: 19"), "sound");
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [[oak, 3], [box, 1]], coins: 19"), "duplicated");
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [[box, 1], [elm, 3]]"), "duplicated");
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [[box, 1], [elm, 2]], coins: 19"), "lost");
    EXPECT_EQ(verdictOn(wood, "craft box", "hero: [~, [elm, 3]], coins: 19"), "lost");
    EXPECT_EQ(verdictOn("hero: [[egg, 1, {mark: a}]]", "craft hatch", "hero: [[egg, 2]]"), "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 1]]", "craft hatch", "hero: [[egg, 3]]"), "duplicated");
}

TEST(Laws, ACraftMayHaveAnyOutcomeOfItsToolsAndChances) {
    const std::string before = "hero: [[milk, 1], [axe, 1]]";
    EXPECT_EQ(verdictOn(before, "craft churn", "hero: [[oak, 2], [axe, 1, {durability: 2}], [elm, 1]]"),
              "sound");
    EXPECT_EQ(verdictOn(before, "craft churn", "hero: [[oak, 3], [axe, 1], [elm, 1]]"), "duplicated");
    EXPECT_EQ(verdictOn(before, "craft churn", "hero: [[oak, 1], [axe, 1]]"), "lost");
    EXPECT_EQ(verdictOn(before, "craft churn", "hero: [[elm, 1], [axe, 1]]"), "lost");
    EXPECT_EQ(verdictOn(before, "craft churn", "hero: [[oak, 1], [elm, 1]]"), "lost");
    EXPECT_EQ(
        verdictOn("hero: [[egg, 1], [axe, 1, {durability: 1}]]", "craft churn", "hero: [[oak, 1], [box, 1]]"),
        "sound");
    EXPECT_EQ(verdictOn("hero: [[egg, 1], [axe, 1, {mark: a}]]", "craft churn",
                        "hero: [[oak, 1], [axe, 1, {durability: 2}]]"),
              "data-changed");
}

TEST(Laws, AStepWithAHookIsJudgedOnlyOnItsStacks) {
    EXPECT_EQ(verdictOn("hero: [[curse, 1]]", "equip 0", "hero: [[egg, 1]], head: [curse, 1]"), "sound");
    EXPECT_EQ(verdictOn("hero: [[curse, 1]]", "equip 0", "hero: [[egg, 5]], head: [curse, 1]"), "bad-stack");
    EXPECT_EQ(verdictOn("hero: [[cap, 1]]", "equip 0", "hero: [[egg, 1]], head: [cap, 1]"), "duplicated");
    EXPECT_EQ(verdictOn("hero: [[curse, 1]]", "move 0 to 1", "hero: [[curse, 1], [curse, 1]]"), "duplicated");
}

TEST(Comparer, SatchelDoesNotDifferFromItself) {
    for (const char* fixture : {"basics", "arpg", "survival", "town"}) {
        const std::string scene = formatted("include: [{}.yaml]", fixture);
        Game game(scene);
        SatchelAsAGame link(scene);
        const GameLayout layout(game.session());
        const Verification verification =
            verify(game.session(), layout, link, {.steps = 1'000, .comparison = CompareMode::slots});
        for (const VerifyFinding& finding : verification.findings) {
            ADD_FAILURE() << fixture << ": " << finding.title() << ": " << explain(layout, finding);
        }
        EXPECT_EQ(verification.failure, "") << fixture;
        EXPECT_LT(verification.uncompared, 100U) << fixture;
    }
}

}  // namespace
}  // namespace satchel::test
