#include "view/tree.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "moves/phrasing.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "rules/using.hpp"
#include "view/dump_text.hpp"

namespace satchel::core {

class TreeWriter {
public:
    TreeWriter(Tree& tree, const World& world, EntityId actor)
        : tree_(tree), out_(tree.text_), world_(world), actor_(actor), phrasing_(world, actor) {}

    void write() {
        writeActor();
        if (const EntityId place = placeOf(world_, actor_)) {
            writeThing(place);
        }
        listThingsInView(world_, actor_, tree_.things_);
        for (const EntityId thing : tree_.things_) {
            writeThing(thing);
        }
    }

private:
    using Role = Tree::Piece::Role;

    /// For a few bytes this is quicker than append, which is not inlined.
    void appendFew(std::string_view bytes) {
        for (const char byte : bytes) {
            out_ += byte;
        }
    }

    template <class Write>
    void piece(Role role, std::string_view before, Write write, std::string_view after) {
        appendFew(before);
        const std::size_t begin = out_.size();
        write();
        tree_.pieces_.emplace_back() = {role, begin, out_.size()};
        appendFew(after);
    }

    void node(EntityId entity, std::string_view is) {
        piece(
            Role::is, "", [&] { out_ += is; }, "");
        piece(
            Role::id, " (", [&] { out_ += world_[entity].id; }, ")\n");
    }

    template <class... Parts>
    void fact(const Parts&... parts) {
        piece(
            Role::fact, "  ", [&] { (out_.append(parts), ...); }, "\n");
    }

    void stackFact(std::string_view lead, const Stack& stack, bool withCount = true) {
        const auto write = [&] { appendStackInProse(out_.append(lead), world_, stack, withCount); };
        piece(Role::fact, "  ", write, "\n");
    }

    void stackFacts(std::string_view lead, ContainerId container) {
        const bool isWorn = world_[container].isWorn();
        world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            stackFact(isWorn ? "wearing " : lead, stack, !isWorn);
        });
    }

    void action(const Move& move) {
        if (!world_[actor_].isDead()) {
            piece(
                Role::action, "  > ", [&] { phrasing_.appendMove(out_, move); }, "\n");
        }
    }

    void healthFact(EntityId entity) {
        if (world_[entity].health) {
            fact("health ", formatNumber(world_[entity].health->current), "/",
                 formatNumber(maximumHealth(world_, entity)));
        }
        if (world_[entity].isDead()) {
            fact("dead");
        }
    }

    /// The item that a buff's source or a cooldown's key names, by a name that tells no secret.
    std::string_view causeOf(std::string_view key, std::string_view prefix) const {
        const ItemId item =
            key.starts_with(prefix) ? world_.catalog().findItem(key.substr(prefix.size())) : ItemId();
        return item ? nameOf(world_[item], {}) : key;
    }

    void timerFacts(const Timers& timers) {
        const auto timeLeft = [&](Millis deadline) {
            return formatNumber(toSeconds(deadline - world_.now())) + "s";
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

    void writeActor() {
        const Entity& self = world_[actor_];
        const Storage& storage = self.containers();
        node(actor_, "you");
        healthFact(actor_);
        if (self.wallet) {
            fact("coins ", std::to_string(self.wallet->coins));
        }
        for (const ContainerId container : storage.carried) {
            stackFacts("carrying ", container);
        }
        if (storage.equipment) {
            stackFacts("wearing ", storage.equipment);
        }
        if (const auto hand = slotInHand(world_, actor_); hand && world_[*hand]) {
            stackFact("holding ", world_[*hand], false);
        }
        timerFacts(self.timers.orEmpty());
        forEachKindOfStack(world_, storage.carried, [&](SlotRef slot, const Stack& stack) {
            const ItemDef& item = world_[stack.item];
            if (item.use || !item.tags.empty() || item.hooks.contains(ItemHook::use)) {
                action({Move::Kind::use, slot});
            }
            if (item.equip && !world_[slot.container].isWorn()) {
                action({Move::Kind::wear, slot});
            }
        });
    }

    void placeFacts(const Place& place) {
        fact("you are here");
        for (const auto& [name, exit] : place.exits) {
            const EntityId door = exit.door.empty() ? EntityId() : world_.findEntity(exit.door);
            const bool isDoorSeen = door && perceives(world_, actor_, door, Sense::sight);
            fact("exit ", name, isDoorSeen ? " through " + nameOf(world_, door) : "");
        }
    }

    void thingFacts(EntityId id) {
        const Entity& thing = world_[id];
        if (thing.heldIn) {
            const EntityId holder = world_[thing.heldIn].owner;
            fact("held by ", holder == actor_ ? "you" : nameOf(world_, holder));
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
        const Storage& storage = thing.containers();
        for (const ContainerId container : storage.carried) {
            if (barrierTo(world_, actor_, container, Sense::sight) == Code::none) {
                stackFacts("holds ", container);
            }
        }
        if (storage.equipment && barrierTo(world_, actor_, storage.equipment, Sense::sight) == Code::none) {
            stackFacts("wearing ", storage.equipment);
        }
    }

    void takingActions(const Entity& thing, std::span<const ContainerId> containers) {
        const bool isWithheld = thing.holder && !thing.holder->canTakeFrom && !thing.isDead();
        if (!containers.empty() && !isWithheld &&
            barrierTo(world_, actor_, containers.front(), Sense::touch) == Code::none) {
            forEachKindOfStack(world_, containers, [&](SlotRef slot, const Stack& /*stack*/) {
                action({Move::Kind::take, slot});
            });
        }
    }

    void thingActions(EntityId id) {
        const Entity& thing = world_[id];
        if (!thing.heldIn && (thing.loot || thing.item)) {
            action({.kind = Move::Kind::take, .entity = id});
        }
        if (thing.lid) {
            action({.kind = thing.lid->open ? Move::Kind::close : Move::Kind::open, .entity = id});
        }
        const Storage& storage = thing.containers();
        takingActions(thing, storage.carried);
        takingActions(thing, std::span(&storage.equipment, storage.equipment ? 1 : 0));
        if (thing.traits().target || thing.isLocked()) {
            forEachKindOfStack(world_, world_[actor_].containers().carried,
                               [&](SlotRef slot, const Stack& stack) {
                                   if (accepts(thing, world_[stack.item])) {
                                       action({Move::Kind::use, slot, id});
                                   }
                               });
        }
        if (thing.isAlive()) {
            action({.kind = Move::Kind::hit, .entity = id});
        }
    }

    void writeThing(EntityId id) {
        const bool isOwnPlace = id == placeOf(world_, actor_);
        const Place& place = world_[id].traits().place.orEmpty();
        node(id, nameOf(world_, id));
        if (isOwnPlace) {
            placeFacts(place);
        }
        thingFacts(id);
        for (auto exit = place.exits.begin(); isOwnPlace && exit != place.exits.end(); ++exit) {
            action({.kind = Move::Kind::go, .exit = exit->first});
        }
        if (perceives(world_, actor_, id, Sense::touch)) {
            thingActions(id);
        }
    }

    Tree& tree_;
    std::string& out_;
    const World& world_;
    EntityId actor_;
    Phrasing phrasing_;
};

void Tree::render(const World& world, EntityId actor) {
    text_.clear();
    pieces_.clear();
    if (actor) {
        TreeWriter(*this, world, actor).write();
    }
}

Value Tree::toValue() const {
    Value nodes = Value::list();
    for (auto piece = pieces_.begin(); piece != pieces_.end();) {
        const std::string_view is = textOf(*piece++);
        const std::string_view id = textOf(*piece++);
        Value facts = Value::list();
        Value actions = Value::list();
        for (; piece != pieces_.end() && piece->role != Piece::Role::is; ++piece) {
            (piece->role == Piece::Role::fact ? facts : actions).push(textOf(*piece));
        }
        nodes.push(Value::map()
                       .add("id", id)
                       .add("is", is)
                       .add("facts", std::move(facts))
                       .add("actions", std::move(actions)));
    }
    return nodes;
}

bool Tree::hasFact(std::string_view fact) const {
    const std::string folded = foldCase(fact);
    return std::any_of(pieces_.begin(), pieces_.end(), [&](const Piece& piece) {
        return piece.role == Piece::Role::fact && foldCase(textOf(piece)) == folded;
    });
}

}  // namespace satchel::core
