#include <gtest/gtest.h>

#include "economy/census.hpp"
#include "fuzzer/invariants.hpp"
#include "fuzzer/random_steps.hpp"
#include "room/ledger.hpp"
#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "serialization/json.hpp"
#include "session/guests.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"
#include "support/holdings.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const Words guests = {"ana", "bo", "cy"};

/// One process of a room, which starts from the entries that those before it wrote.
class RoomProcess {
public:
    RoomProcess(const Value& scene, Value::List& entries)
        : game_(toJson(scene)), ledger_(session()), entries_(entries) {
        for (const Value& entry : entries) {
            ledger_.fold(entry);
        }
        ledger_.applyTo(session());
        if (const EntityId pattern = session().player()) {
            session().performBare([&](Act& act) { vanish(act, pattern); });
        }
        record();
        entries_ = {parseJson(toJson(ledger_.whole()))};
    }

    Session& session() { return game_.session(); }

    void play(RandomSteps& random, int steps) {
        for (int count = 0; count < steps; ++count) {
            const std::string& name = guests[random.below(guests.size())];
            const EntityId player = session().world().findEntity(name);
            const Words actions = legalActions(session(), player);
            if (actions.empty() || random.below(15) == 0) {
                game_.run((player ? "leave " : "join ") + name);
            } else {
                session().runText(actions[random.below(actions.size())], Role::player, player);
            }
            record();
        }
    }

    /// Of the world with every guest in it.
    Census fullCensus() {
        for (const std::string& name : guests) {
            if (!session().world().findEntity(name)) {
                game_.run("join " + name);
            }
        }
        record();
        return takeCensus(session().world());
    }

private:
    void record() {
        std::vector<Delivery> unused;
        if (const Value entry = ledger_.record(room_.publish(session().world(), unused)); !entry.isNull()) {
            entries_.push_back(parseJson(toJson(entry)));
        }
    }

    Game game_;
    Room room_;
    Ledger ledger_;
    Value::List& entries_;
};

TEST(RoomRestarts, LoseAndDoubleNothing) {
    for (const std::uint64_t seed : seeds(12)) {
        const Value scene = generateScene({seed});
        RandomSteps random(seed, Role::player);
        Value::List entries;
        std::optional<Census> before;
        for (int restart = 0; restart < 4; ++restart) {
            RoomProcess room(scene, entries);
            if (before) {
                ASSERT_EQ(room.fullCensus(), *before) << "seed " << seed << ", restart " << restart;
            }
            room.play(random, 50);
            before = room.fullCensus();
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", restart " << restart;
        }
    }
}

TEST(RoomRestarts, KeepWhatPlayersCarryIfAndOnlyIfSavesCoverIt) {
    for (const std::uint64_t seed : seeds(12)) {
        const Value scene = generateScene({.seed = seed, .hasPartialSaves = true});
        const bool keepsBags = contains(scene["save"]["include"].elements(), Value("inventory"));
        RandomSteps random(seed, Role::player);
        Value::List entries;
        std::map<std::string, Census> before;
        for (int restart = 0; restart < 4; ++restart) {
            RoomProcess room(restart < 2 ? scene : generatePatch(scene, seed, Patching::addsOnly).scene,
                             entries);
            room.fullCensus();
            for (const std::string& name : guests) {
                ASSERT_EQ(carriedBy(room.session().world(), name), keepsBags ? before[name] : Census())
                    << "seed " << seed << ", restart " << restart << ", " << name;
            }
            room.play(random, 50);
            room.fullCensus();
            for (const std::string& name : guests) {
                before[name] = carriedBy(room.session().world(), name);
            }
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", restart " << restart;
        }
    }
}

TEST(RoomRestarts, LoseNothingToAPatch) {
    for (const std::uint64_t seed : seeds(12)) {
        const Value scene = generateScene({seed});
        const Patch patch = generatePatch(scene, seed, Patching::alsoShrinks);
        RandomSteps random(seed, Role::player);
        Value::List entries;
        RoomProcess room(scene, entries);
        room.play(random, 80);
        const Census expected = withAdditions(room.fullCensus(), patch);
        ASSERT_EQ(RoomProcess(patch.scene, entries).fullCensus(), expected) << "seed " << seed;
        ASSERT_EQ(RoomProcess(patch.scene, entries).fullCensus(), expected) << "seed " << seed;
    }
}

TEST(RoomRestarts, KeepEveryCopyAndCoinOnceThroughMistakesInTheScene) {
    for (const std::uint64_t seed : seeds(24)) {
        const Value scene = generateScene({seed});
        RandomSteps random(seed, Role::player);
        Value::List entries;
        RoomProcess room(scene, entries);
        room.play(random, 80);
        room.fullCensus();
        const auto expected = copiesAndCoinsIn(room.session().world());
        for (std::uint64_t edit = 0; edit < 2; ++edit) {
            RoomProcess mistaken(generateMistakes(scene, seed * 2 + edit), entries);
            if ((seed + edit) % 3 != 0) {
                mistaken.fullCensus();
            }
        }
        for (int restart = 0; restart < 2; ++restart) {
            RoomProcess mended(scene, entries);
            mended.fullCensus();
            ASSERT_EQ(copiesAndCoinsIn(mended.session().world()), expected) << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace satchel::test
