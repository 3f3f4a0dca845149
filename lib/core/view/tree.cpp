#include "view/tree.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "view/dump_text.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core {

class TreeWriter final : private Hints {
public:
    TreeWriter(Tree& tree, const World& shown, EntityId viewer, const MoveTable& moves, RecentWords* recent)
        : Hints(shown, viewer),
          tree_(tree),
          out_(tree.text_),
          moves_(moves),
          phrasing_(shown, viewer, recent) {}

    void write() {
        writeActor();
        if (const EntityId place = placeOf(world, actor)) {
            writeThing(place);
        }
        listThingsInView(world, actor, tree_.things_);
        for (const EntityId thing : tree_.things_) {
            writeThing(thing);
        }
    }

private:
    using Role = Tree::Piece::Role;

    template <class Write>
    [[gnu::always_inline]] void piece(Role role, std::string_view before, Write write,
                                      std::string_view after) {
        if (!before.empty()) {
            out_ += before;
        }
        const std::size_t begin = out_.size();
        write();
        const Tree::Piece written{role, begin, out_.size()};
        tree_.pieces_.push_back(written);
        for (const char byte : after) {
            out_ += byte;
        }
    }

    void node(EntityId entity, std::string_view is) {
        piece(
            Role::is, "", [&] { out_ += is; }, "");
        piece(
            Role::id, " (", [&] { out_ += world[entity].id; }, ")\n");
    }

    template <class... Parts>
    void fact(const Parts&... parts) {
        piece(
            Role::fact, "  ", [&] { (out_.append(parts), ...); }, "\n");
    }

    void stackFact(std::string_view lead, const Stack& stack, bool withCount = true) {
        const auto write = [&] { appendStackInProse(out_.append(lead), world, stack, withCount); };
        piece(Role::fact, "  ", write, "\n");
    }

    void stackFacts(std::string_view lead, ContainerId container) {
        const bool isWorn = world[container].isWorn();
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            stackFact(isWorn ? "wearing " : lead, stack, !isWorn);
        });
    }

    void add(Move move) override {
        move.kind = hinting_;
        if (!world[actor].isDead()) {
            piece(
                Role::action, "  > ", [&] { phrasing_.appendMove(out_, move); }, "\n");
        }
    }

    void healthFact(EntityId entity) {
        if (world[entity].health) {
            fact("health ", formatNumber(world[entity].health->current), "/",
                 formatNumber(maximumHealth(world, entity)));
        }
        if (world[entity].isDead()) {
            fact("dead");
        }
    }

    /// Names the item in a buff's source or a cooldown's key, without revealing an unidentified item.
    std::string_view causeOf(std::string_view key, std::string_view prefix) const {
        const ItemId item =
            key.starts_with(prefix) ? world.catalog().findItem(key.substr(prefix.size())) : ItemId();
        return item ? nameOf(world[item], {}) : key;
    }

    void timerFacts(const Timers& timers) {
        const auto timeLeft = [&](Millis deadline) {
            return formatNumber(toSeconds(deadline - world.now())) + "s";
        };
        for (const auto& [stat, buffs] : timers.buffs) {
            for (const Buff& buff : buffs) {
                fact("buff ", stat, " ", modifierText(buff), " from ", causeOf(buff.source, "use:"),
                     buff.until ? " for " + timeLeft(*buff.until) : "");
            }
        }
        for (const auto& [key, deadline] : timers.cooldowns) {
            fact("cooldown ", causeOf(key, "item:"), " ", timeLeft(deadline));
        }
    }

    void gearFacts() {
        const IdleSlots idle = idleSlotsOf(world, actor);
        for (const SlotRef slot : idle) {
            stackFact("inactive ", world[slot], false);
        }
        for (const WornSet& worn : setsWornBy(world, actor, idle)) {
            const ItemSet& set = world.catalog()[worn.set];
            if (!set.bonuses.empty() && worn.pieces >= set.bonuses.begin()->first) {
                fact("set bonus of ", set.displayName, " for ", std::to_string(worn.pieces), " worn");
            }
        }
    }

    void writeActor() {
        const Entity& self = world[actor];
        const Storage& storage = self.containers();
        node(actor, "you");
        healthFact(actor);
        if (self.wallet) {
            fact("coins ", std::to_string(self.wallet->coins));
        }
        for (const ContainerId container : storage.carried) {
            stackFacts("carrying ", container);
        }
        if (storage.equipment) {
            stackFacts("wearing ", storage.equipment);
        }
        if (const auto hand = slotInHand(world, actor); hand && world[*hand]) {
            stackFact("holding ", world[*hand], false);
        }
        if (world.catalog().hasGearRules()) {
            gearFacts();
        }
        timerFacts(self.timers.orEmpty());
        forEachKindOfStack(world, storage.carried, [&](SlotRef slot, const Stack& /*stack*/) {
            for (const MoveKind* kind : moves_.hintedForStacks) {
                if ((hinting_ = kind)->isHintedFor(world, slot)) {
                    add({.stack = slot});
                }
            }
        });
    }

    void placeFacts(const Place& place) {
        fact("you are here");
        for (const auto& [name, exit] : place.exits) {
            const EntityId door = exit.door.empty() ? EntityId() : world.findEntity(exit.door);
            const bool isDoorSeen = door && perceives(world, actor, door, Sense::sight);
            fact("exit ", name, isDoorSeen ? " through " + nameOf(world, door) : "");
        }
    }

    void thingFacts(EntityId id) {
        const Entity& thing = world[id];
        if (thing.heldIn) {
            const EntityId holder = world[thing.heldIn].owner;
            fact("held by ", holder == actor ? "you" : nameOf(world, holder));
        } else if (const Stack lying = thing.loot.value_or(thing.item)) {
            stackFact("lying here: ", lying);
        }
        healthFact(id);
        if (thing.lock) {
            fact(thing.lock->open ? "unlocked" : "locked");
        }
        if (thing.lid) {
            fact(thing.lid->open ? "open" : "closed");
        }
        if (thing.isOpenForTrade()) {
            for (const Ware& ware : waresOf(world, id)) {
                piece(
                    Role::fact, "  ", [&] { appendWareInProse(out_ += "sells ", world, ware); }, "\n");
            }
        }
        const Storage& storage = thing.containers();
        for (const ContainerId container : storage.carried) {
            if (barrierTo(world, actor, container, Sense::sight) == Code::none) {
                stackFacts("holds ", container);
            }
        }
        if (storage.equipment && barrierTo(world, actor, storage.equipment, Sense::sight) == Code::none) {
            stackFacts("wearing ", storage.equipment);
        }
    }

    void writeThing(EntityId id) {
        node(id, nameOf(world, id));
        if (id == placeOf(world, actor)) {
            placeFacts(world[id].traits().place.orEmpty());
        }
        thingFacts(id);
        const bool isInReach = !world[id].heldIn || perceives(world, actor, id, Sense::touch);
        for (const auto& [hint, kind] : moves_.thingHints) {
            if (isInReach || !hint.needsReach) {
                hinting_ = kind;
                hint.add(*this, id);
            }
        }
    }

    Tree& tree_;
    std::string& out_;
    const MoveTable& moves_;
    const MoveKind* hinting_ = nullptr;
    Phrasing phrasing_;
};

void Tree::render(const World& world, EntityId actor, const MoveTable& moves, RecentWords* recent) {
    text_.clear();
    pieces_.clear();
    if (actor) {
        TreeWriter(*this, world, actor, moves, recent).write();
    }
}

Nodes Tree::nodes() const {
    Nodes all;
    for (auto piece = pieces_.begin(); piece != pieces_.end();) {
        Node& node = all.emplace_back();
        node.is = textOf(*piece++);
        node.id = textOf(*piece++);
        for (; piece != pieces_.end() && piece->role != Piece::Role::is; ++piece) {
            (piece->role == Piece::Role::fact ? node.facts : node.actions).emplace_back(textOf(*piece));
        }
    }
    return all;
}

bool Tree::hasFact(std::string_view fact) const {
    const std::string folded = foldCase(fact);
    return std::any_of(pieces_.begin(), pieces_.end(), [&](const Piece& piece) {
        return piece.role == Piece::Role::fact && foldCase(textOf(piece)) == folded;
    });
}

}  // namespace satchel::core
