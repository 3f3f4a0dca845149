#include "batch/action_table.hpp"

#include "language/parser.hpp"
#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "session/trials.hpp"

namespace satchel::core {

class ActionTable::Builder {
public:
    Builder(ActionTable& table, const CensusOfTasks& census, const Session& task)
        : table_(table), census_(census), world_(task.world()), language_(task.language()) {}

    void build() {
        for (const char* step : {"wait 1", "give-up"}) {
            table_.unconditional_.push_back(add(step));
        }
        for (const std::string& slot : census_.selectableSlots) {
            table_.unconditional_.push_back(add("select " + slot));
        }
        table_.firstCraft_ = table_.actions_.size();
        for (const Recipe& recipe : world_.catalog().recipes) {
            add("craft " + quoted(recipe.id));
        }
        for (const std::string& exit : census_.exits) {
            addOnOther("go ", exit);
        }
        for (const auto& [id, forms] : census_.things) {
            addOnThing(id, forms);
        }
        for (const Kind& kind : census_.kinds) {
            addOnKind(kind);
        }
        for (const Kind& kind : census_.kinds) {
            const std::string& shown = table_.wordsOfKinds_.size() < world_.catalog().items.size()
                                           ? world_[kind.items.front()].displayName
                                           : kind.name;
            const WordId own = table_.find(foldCase(kind.name));
            const WordId other = table_.find(foldCase(shown));
            table_.wordsOfKinds_.push_back({own, other == own ? WordId() : other});
        }
    }

private:
    std::string quoted(const std::string& name) const {
        return isBareName(name) && !census_.equipmentSlots.contains(foldCase(name)) ? name : inQuotes(name);
    }

    WordId wordFor(const std::string& name) {
        const auto [word, isNew] = table_.words_.emplace(foldCase(name), WordId(table_.uses_.size()));
        table_.uses_.resize(table_.words_.size());
        return word->second;
    }

    std::uint32_t add(std::string step, WordId object = {}) {
        if (table_.actions_.size() == limits::indexedActions) {
            fail(Code::limit, "the tasks pass the limit of {} actions by index; use Env",
                 limits::indexedActions);
        }
        table_.actions_.push_back({parseStep(language_, step), object});
        table_.names_.push_back(std::move(step));
        return static_cast<std::uint32_t>(table_.actions_.size() - 1);
    }

    void addOnOther(const std::string& verb, const std::string& name) {
        const WordId word = wordFor(name);
        table_.uses_[word.index()].ofOthers.push_back(add(verb + quoted(name)));
    }

    void addOnOwn(const std::string& verb, const Kind& kind, const std::string& keyword = {},
                  const std::string& object = {}) {
        const WordId word = wordFor(kind.name);
        const std::uint32_t action =
            keyword.empty() ? add(verb + quoted(kind.name))
                            : add(verb + quoted(kind.name) + keyword + quoted(object), wordFor(object));
        table_.uses_[word.index()].ofOwn.push_back(action);
    }

    template <class Test>
    bool mayBe(const Kind& kind, Test test) const {
        return std::ranges::any_of(kind.items,
                                   [&](ItemId item) { return static_cast<bool>(test(world_[item])); });
    }

    void addOnThing(const std::string& id, const std::vector<const Entity*>& forms) {
        const auto isEver = [&](auto test) {
            return std::ranges::any_of(forms,
                                       [&](const Entity* form) { return static_cast<bool>(test(*form)); });
        };
        if (isEver([](const Entity& thing) { return thing.lid; })) {
            addOnOther("open ", id);
            addOnOther("close ", id);
        }
        const bool lives = isEver([](const Entity& thing) { return thing.health; });
        if (lives) {
            addOnOther("hit ", id);
        }
        hasShops_ = hasShops_ || isEver([](const Entity& thing) { return thing.traits().shop; });
        const bool holds =
            isEver([](const Entity& thing) { return thing.holder && thing.holder->canPutInto; });
        const bool isATarget = isEver([](const Entity& thing) { return thing.isTarget(); });
        for (const Kind& kind :
             holds || isATarget || lives ? std::span(census_.kinds) : std::span<const Kind>()) {
            if (holds) {
                addOnOwn("put ", kind, " in ", id);
            }
            const auto isMeantForIt = [&](const ItemDef& item) {
                return (lives && item.use && item.use->others) ||
                       (isATarget && isEver([&](const Entity& thing) { return thing.accepts(item); }));
            };
            if (mayBe(kind, isMeantForIt)) {
                addOnOwn("use ", kind, " on ", id);
            }
        }
    }

    void addOnKind(const Kind& kind) {
        using Test = bool (*)(const ItemDef&);
        constexpr auto verbs = std::to_array<std::pair<const char*, Test>>({
            {"drop ", [](const ItemDef& /*item*/) { return true; }},
            {"use ",
             [](const ItemDef& item) {
                 return !item.use.orEmpty().effects.empty() || item.hooks.contains(ItemHook::use);
             }},
            {"wear ", [](const ItemDef& item) { return !!item.equip; }},
            {"unequip ", [](const ItemDef& item) { return !!item.equip; }},
            {"learn ", [](const ItemDef& item) { return !item.teaches.empty(); }},
            {"salvage ", [](const ItemDef& item) { return !item.salvage.empty(); }},
            {"unsocket ", [](const ItemDef& item) { return item.sockets.has_value(); }},
        });
        addOnOther("take ", kind.name);
        for (const auto& [verb, applies] : verbs) {
            if (mayBe(kind, applies)) {
                addOnOwn(verb, kind);
            }
        }
        if (kind.name != world_[kind.items.front()].id) {
            addOnOwn("identify ", kind);
        }
        if (hasShops_ && mayBe(kind, [](const ItemDef& item) { return item.price; })) {
            addOnOther("buy ", kind.name);
            addOnOwn("sell ", kind);
        }
        for (const Kind& host : mayBe(kind, [](const ItemDef& item) { return item.gem; })
                                    ? std::span(census_.kinds)
                                    : std::span<const Kind>()) {
            if (mayBe(host, [](const ItemDef& item) { return item.sockets; })) {
                addOnOwn("socket ", kind, " in ", host.name);
            }
        }
    }

    ActionTable& table_;
    const CensusOfTasks& census_;
    const World& world_;
    const Language& language_;
    bool hasShops_ = false;
};

/// Finds the words that mean something now. It may take too many, but never too few.
class ActionTable::Marker {
public:
    Marker(const ActionTable& table, const World& world, const Sight& sight, EntityId player)
        : table_(table), world_(world) {
        own.reserve(2 * sight.stacks.size());
        others.reserve(2 * (sight.stacks.size() + sight.things.size()));
        for (const Sight::Copies& copies : sight.stacks) {
            std::vector<WordId>& words = copies.where <= Sight::Where::worn ? own : others;
            std::ranges::for_each(table.wordsOfKinds_[copies.kind.index()],
                                  [&](WordId word) { note(word, words); });
            if (copies.entity) {
                noteEntity(copies.entity, words);
            }
        }
        for (const EntityId thing : sight.things) {
            noteEntity(thing, others);
        }
        notePlayer(player);
    }

    std::vector<WordId> own;
    std::vector<WordId> others;

private:
    static void note(WordId word, std::vector<WordId>& words) {
        if (word && !contains(words, word)) {
            words.push_back(word);
        }
    }

    void noteEntity(EntityId id, std::vector<WordId>& words) const {
        const Entity& entity = world_[id];
        note(table_.find(entity.id), words);
        if (const std::string& name = entity.traits().name;
            !name.empty() && !equalsIgnoringCase(name, entity.id)) {
            note(table_.find(foldCase(name)), words);
        }
    }

    void notePlayer(EntityId player) {
        noteEntity(player, others);
        const Storage& storage = world_[player].containers();
        for (const ContainerId container : storage.all) {
            note(table_.find(world_[container].name), others);
        }
        for (const auto& order : storage.orders) {
            note(table_.find(order.first), others);
        }
        const EntityId place = world_[player].at;
        for (const auto& [name, exit] :
             (place ? world_[place].traits().place : Shared<Place>()).orEmpty().exits) {
            note(table_.find(foldCase(name)), others);
            if (const EntityId beyond = world_.findEntity(exit.to)) {
                noteEntity(beyond, others);
            }
        }
    }

    const ActionTable& table_;
    const World& world_;
};

ActionTable::ActionTable(const CensusOfTasks& census, const Session& anyTask) {
    Builder(*this, census, anyTask).build();
}

ActionTable::WordId ActionTable::find(std::string_view folded) const {
    const auto found = words_.find(folded);
    return found == words_.end() ? WordId() : found->second;
}

void ActionTable::fillMask(Session& session, const Sight& sight, std::span<bool> mask) const {
    std::ranges::fill(mask, false);
    World& world = session.world();
    const EntityId player = session.player();
    if (!player) {
        return;
    }
    Trials trials(session, player, Playing::forTheOutcome);
    const auto attempt = [&](std::size_t action) {
        const Undoing undoing(world);
        mask[action] = trials.play(actions_[action].step);
    };
    std::ranges::for_each(unconditional_, attempt);
    const Marker marked(*this, world, sight, player);
    for (const WordId word : marked.own) {
        for (const std::uint32_t action : uses_[word.index()].ofOwn) {
            if (const WordId object = actions_[action].object;
                !object || contains(marked.others, object) || contains(marked.own, object)) {
                attempt(action);
            }
        }
    }
    for (const WordId word : marked.others) {
        std::ranges::for_each(uses_[word.index()].ofOthers, attempt);
    }
    const MoveKind* crafting = session.language().moves().withPurpose(Purpose::followsARecipe);
    Offers::offerAll(world, player, std::span(&crafting, world.catalog().recipes.empty() ? 0 : 1),
                     [&](const Move& move) {
                         const Undoing undoing(world);
                         return mask[firstCraft_ + move.recipe.index()] = trials.play(move);
                     });
}

}  // namespace satchel::core
