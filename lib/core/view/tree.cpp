#include "view/tree.hpp"

#include <set>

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

    void writeWholeWorld() {
        showsHidden_ = true;
        write();
        std::set<EntityId> written(tree_.things_.begin(), tree_.things_.end());
        written.insert({actor, placeOf(world, actor)});
        // The entities are grouped by place, and a place comes before the things in it.
        std::vector<EntityId> unseen = world.entitiesById();
        std::erase_if(unseen, [&](EntityId entity) { return written.contains(entity); });
        std::ranges::stable_sort(unseen, {}, [&](EntityId entity) {
            const bool isAPlace = !!world[entity].traits().place;
            const EntityId place = isAPlace ? entity : placeOf(world, entity);
            return std::pair(place ? std::string_view(world[place].id) : std::string_view(), !isAPlace);
        });
        for (const EntityId entity : unseen) {
            writeUnseen(entity);
        }
    }

private:
    using Role = Tree::Piece::Role;

    bool showsContentsOf(ContainerId container) const {
        return showsHidden_ || barrierTo(world, actor, container, Sense::sight) == Code::none;
    }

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

    void exitFacts(const Place& place) {
        for (const auto& [name, exit] : place.exits) {
            const EntityId door = exit.door.empty() ? EntityId() : world.findEntity(exit.door);
            const bool isDoorSeen = door && (showsHidden_ || perceives(world, actor, door, Sense::sight));
            const EntityId beyond = showsHidden_ ? world.findEntity(exit.to) : EntityId();
            fact("exit ", name, beyond ? " to " + nameOf(world, beyond) : "",
                 isDoorSeen ? " through " + nameOf(world, door) : "");
        }
    }

    void writeUnseen(EntityId id) {
        node(id, nameOf(world, id));
        if (world[id].traits().place) {
            fact(world[id].traits().place->exits.empty() ? "a place with no exit" : "a place");
            exitFacts(*world[id].traits().place);
        } else if (const EntityId place = placeOf(world, id)) {
            fact("in ", nameOf(world, place));
        }
        thingFacts(id);
    }

    void thingFacts(EntityId id) {
        const Entity& thing = world[id];
        if (thing.heldIn) {
            const EntityId holder = world[thing.heldIn].owner;
            fact("held by ", holder == actor ? "you" : nameOf(world, holder));
        } else if (const Stack lying = thing.asStack()) {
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
            if (showsContentsOf(container)) {
                stackFacts("holds ", container);
            }
        }
        if (storage.equipment && showsContentsOf(storage.equipment)) {
            stackFacts("wearing ", storage.equipment);
        }
    }

    void writeThing(EntityId id) {
        node(id, nameOf(world, id));
        if (id == placeOf(world, actor)) {
            fact("you are here");
            exitFacts(world[id].traits().place.orEmpty());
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
    bool showsHidden_ = false;
};

void Tree::render(const World& world, EntityId actor, const MoveTable& moves, RecentWords* recent) {
    text_.clear();
    pieces_.clear();
    if (actor) {
        TreeWriter(*this, world, actor, moves, recent).write();
    }
}

void Tree::renderWholeWorld(const World& world, EntityId actor, const MoveTable& moves) {
    text_.clear();
    pieces_.clear();
    TreeWriter(*this, world, actor, moves, nullptr).writeWholeWorld();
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
