#include <gtest/gtest.h>

#include "economy/census.hpp"
#include "fuzzer/invariants.hpp"
#include "fuzzer/random_steps.hpp"
#include "room/ledger.hpp"
#include "room/mirror.hpp"
#include "serialization/json.hpp"
#include "session/guests.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
#include "view/dump.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr std::size_t playerCount = 8;

/// Each player has a keepsake that cannot be dropped or put away, so that no other ever holds it.
std::string tavern() {
    std::string scene =
        "items:\n  coin: {maxStack: 5}\n  cap: {equip: {slot: head, modifiers: {luck: {flat: 1}}}}\n"
        "  purse: {entity: {container: {open: true}, holder: {}, inventory: {slots: 2}}}\n";
    for (std::size_t number = 0; number < playerCount; ++number) {
        scene += formatted("  keepsake-of-p{}: {{tags: [keepsake]}}\n", number);
    }
    return scene + R"(
entities:
  hero:
    character: {bagSlots: 3}
    stats: {luck: 1}
    sections: {locket: {slots: 1, filters: [{tags: [keepsake]}, {when: remove, deny: true}]}}
  chest: {container: {open: true}, inventory: {contents: [{item: coin, count: 12}, cap, purse]}}
  hoard: {loot: {item: coin, count: 20}}
  hat: {loot: cap}
  satchel: {item: purse}
)";
}

class Simulation {
public:
    explicit Simulation(std::uint64_t seed)
        : game_(tavern()), random_(seed, Role::player), ledger_(session()) {
        publish({});
    }

    void step() {
        const std::string name = formatted("p{}", random_.below(playerCount));
        const EntityId player = world().findEntity(name);
        if (!player) {
            join(name);
        } else if (random_.below(12) == 0) {
            session().performBare([&](Act& act) { dismissPlayer(act, session(), name); });
            mirrors_.erase(name);
            publish({});
        } else {
            const Words actions = legalActions(session(), player);
            const bool snoops = random_.below(6) == 0;
            session().runText(snoops ? formatted("take p{}.locket:0", random_.below(playerCount))
                                     : actions[random_.below(actions.size())],
                              Role::player, player);
            publish({resultFor(name, session().result())});
        }
    }

    /// With everyone back in the room.
    Value finalDump() {
        for (std::size_t number = 0; number < playerCount; ++number) {
            if (const std::string name = formatted("p{}", number); !world().findEntity(name)) {
                join(name);
            }
        }
        return dumpWorld(world());
    }

    Session& session() { return game_.session(); }
    World& world() { return session().world(); }
    const Value::List& entries() const { return entries_; }

private:
    void join(const std::string& name) {
        const bool isNew = world().globals().guests.find(name) == nullptr;
        ASSERT_TRUE(
            session()
                .performBare([&](Act& act) { EXPECT_TRUE(admitPlayer(act, session(), name).empty()); })
                .isDone());
        if (isNew) {
            game_.run(formatted("add keepsake-of-{0} to {0}.locket", name));
        }
        publish({});
    }

    void publish(const std::vector<Delivery>& results) {
        std::vector<Delivery> deliveries;
        if (const Value entry = ledger_.record(room_.publish(world(), deliveries)); !entry.isNull()) {
            entries_.push_back(parseJson(toJson(entry)));
        }
        deliveries.insert(deliveries.end(), results.begin(), results.end());
        for (const Delivery& delivery : deliveries) {
            if (!delivery.to.empty()) {
                mirrors_[delivery.to];
            }
            for (auto& [name, mirror] : mirrors_) {
                if (delivery.to.empty() || delivery.to == name) {
                    receive(name, mirror, delivery.message);
                }
            }
        }
        for (const auto& [name, mirror] : mirrors_) {
            ASSERT_EQ(mirror.self(), dumpEntity(world(), world().findEntity(name))) << name;
        }
    }

    static void receive(const std::string& name, Mirror& mirror, const Value& message) {
        const std::string bytes = toJson(message);
        for (std::size_t at = bytes.find("keepsake-of-"); at != std::string::npos;
             at = bytes.find("keepsake-of-", at + 1)) {
            ASSERT_EQ(bytes.substr(at + std::string_view("keepsake-of-").size(), name.size()), name) << bytes;
        }
        mirror.apply(message);
        if (const Value* hash = message.find("hash")) {
            ASSERT_EQ(mirror.hash(), hash->text()) << name << " after " << bytes;
        }
    }

    Game game_;
    RandomSteps random_;
    Room room_;
    Ledger ledger_;
    std::map<std::string, Mirror> mirrors_;
    Value::List entries_;
};

TEST(RoomSimulation, EightPlayersLoseNothingAndLearnNothing) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Simulation simulation(seed);
        Census expected = takeCensus(simulation.world());
        for (int count = 0; count < 250 && !HasFailure(); ++count) {
            simulation.step();
        }
        const Value dump = simulation.finalDump();
        for (std::size_t number = 0; number < playerCount; ++number) {
            expected[simulation.world().catalog().findItem(formatted("keepsake-of-p{}", number))] = 1;
        }
        EXPECT_EQ(takeCensus(simulation.world()), expected) << "seed " << seed;
        EXPECT_FALSE(findUnsoundState(simulation.world()));

        Game restarted(tavern());
        Ledger ledger(restarted.session());
        std::for_each(simulation.entries().begin(), simulation.entries().end(),
                      [&](const Value& entry) { ledger.fold(entry); });
        EXPECT_TRUE(ledger.applyTo(restarted.session()).empty());
        for (std::size_t number = 0; number < playerCount; ++number) {
            restarted.run(formatted("join p{}", number));
        }
        EXPECT_EQ(restarted.value("dump"), dump) << "seed " << seed;
    }
}

TEST(RoomInAScript, GoingBackInTimeDuplicatesNothing) {
    Game game(tavern());
    game.run("checkpoint empty\njoin ana\nsend ana take hat\nsync\nleave ana\nrestore empty\njoin ana");
    EXPECT_EQ(game.stacks("ana"), "");
    game.run("send ana take hat\nsync\nleave ana\njoin ana\nundo\njoin ana");
    EXPECT_EQ(game.stacks("ana"), "0: cap ×1");
    EXPECT_EQ(game.at("hat"), Value());
}

TEST(RoomInAScript, RejectsBadNamesAndCommands) {
    Game game(tavern());
    game.run("join ana");
    for (const char* name : {"ana", "chest", "../x", "inventory", "constructor", "9lives"}) {
        EXPECT_EQ(game.outcome(std::string("join ") + name), "error bad-argument") << name;
    }
    for (const char* step : {"add coin", "as hero drop 0", "wait 1", "can add coin", "sync"}) {
        EXPECT_EQ(game.outcome(std::string("send ana ") + step), "error not-allowed") << step;
    }
    EXPECT_EQ(game.outcome("send bo look"), "error unknown-entity");
    game.run("add cap to ana");
    EXPECT_EQ(game.outcome("send ana wear cap"), "refused not-found");
    game.run("sync\nsend ana wear cap");
}

TEST(RoomInAScript, OnlyASendThatHappensIsQueued) {
    Game game(tavern());
    game.run("join ana\nsend ana take hat\nreset\njoin ana\ncan send ana take hat\nsync");
    EXPECT_EQ(game.stacks("ana"), "");
}

TEST(RoomLedger, APlayerWhomAHookRemovesKeepsNoSave) {
    Game game(tavern());
    Room room;
    Ledger ledger(game.session());
    for (const char* step : {"add cap to ana", "despawn ana"}) {
        if (!game.session().world().hasGuest("ana")) {
            game.session().performBare([&](Act& act) { admitPlayer(act, game.session(), "ana"); });
        }
        game.run(step);
        std::vector<Delivery> unused;
        ledger.record(room.publish(game.session().world(), unused));
    }
    EXPECT_EQ(ledger.whole()["players"], Value::map());
    EXPECT_EQ(ledger.whole()["entities"]["loot-2"]["loot"]["item"], Value("cap"));
}

TEST(RoomInAScript, ASnapshotKeepsThoseWhoLeft) {
    Game game(tavern());
    game.run("join ana\nadd coin 2 to ana\nleave ana");
    Game later(game.snapshot());
    later.run("join ana");
    EXPECT_EQ(later.stacks("ana"), "0: coin ×2");
}

}  // namespace
}  // namespace satchel::test
