#include "batch/action_table.hpp"

#include "language/parser.hpp"
#include "model/name_quoting.hpp"
#include "model/undoing.hpp"
#include "session/trials.hpp"

namespace satchel::core {

class ActionTable::Builder {
public:
    Builder(ActionTable& table, const CensusOfTasks& census, const Session& task)
        : table_(table), census_(census), world_(task.world()), language_(task.language()) {}

    void build() {
        table_.uses_.resize(census_.words.size());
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
    }

private:
    std::string quoted(const std::string& name) const {
        return isBareName(name) && !census_.equipmentSlots.contains(foldCase(name)) ? name : inQuotes(name);
    }

    WordId wordFor(const std::string& name) const { return census_.find(foldCase(name)); }

    static const MoveKind* plainMoveOf(const Step& step) {
        constexpr auto plain = std::to_array({Purpose::fetches, Purpose::setsDown, Purpose::putsAway,
                                              Purpose::hasEffects, Purpose::opens, Purpose::hits});
        const VerbTraits& traits = step.verb->traits;
        if (traits.effect == VerbEffect::closes) {
            return step.verb->language->moves().withPurpose(Purpose::opens);
        }
        return traits.move != nullptr && contains(plain, traits.move->purpose) ? traits.move : nullptr;
    }

    std::uint32_t add(std::string step, WordId object = {}) {
        if (table_.actions_.size() == limits::indexedActions) {
            fail(Code::limit, "the tasks pass the limit of {} actions by index; use Env",
                 limits::indexedActions);
        }
        const Step parsed = parseStep(language_, step);
        table_.actions_.push_back(
            {parsed, object, plainMoveOf(parsed), parsed.verb->traits.effect == VerbEffect::closes});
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
        if (isEver(forms, [](const Entity& thing) { return thing.lid; })) {
            addOnOther("open ", id);
            addOnOther("close ", id);
        }
        const bool lives = isEver(forms, [](const Entity& thing) { return thing.health; });
        if (lives) {
            addOnOther("hit ", id);
        }
        hasShops_ = hasShops_ || isEver(forms, [](const Entity& thing) { return thing.traits().shop; });
        const bool holds =
            isEver(forms, [](const Entity& thing) { return thing.holder && thing.holder->canPutInto; });
        const bool isATarget = isEver(forms, [](const Entity& thing) { return thing.isTarget(); });
        if (holds || isATarget || lives) {
            for (const Kind& kind : census_.kinds) {
                if (holds) {
                    addOnOwn("put ", kind, " in ", id);
                }
                const auto isMeantForIt = [&](const ItemDef& item) {
                    return (lives && item.use && item.use->others) ||
                           (isATarget &&
                            isEver(forms, [&](const Entity& thing) { return thing.accepts(item); }));
                };
                if (mayBe(kind, isMeantForIt)) {
                    addOnOwn("use ", kind, " on ", id);
                }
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
        if (!mayBe(kind, [](const ItemDef& item) { return item.gem; })) {
            return;
        }
        for (const Kind& host : census_.kinds) {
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

/// Fills the mask by trying each action whose names refer to something that the player has or sees now.
class ActionTable::Masker {
public:
    Masker(const ActionTable& table, Session& session, const Sight& sight, std::span<bool> mask)
        : table_(table),
          session_(session),
          world_(session.world()),
          sight_(sight),
          mask_(mask),
          trials_(session, session.player(), Playing::forTheOutcome) {}

    void fill() {
        for (const std::uint32_t action : table_.unconditional_) {
            tryStep(action);
        }
        for (const Sight::Meaning& meaning : sight_.meanings()) {
            const Uses& uses = table_.uses_[meaning.word.index()];
            if (meaning.own.isMeant) {
                for (const std::uint32_t action : uses.ofOwn) {
                    tryOnOwn(action, meaning.own);
                }
            }
            if (meaning.other.isMeant || meaning.thing || meaning.isAName) {
                for (const std::uint32_t action : uses.ofOthers) {
                    tryOnOther(action, meaning);
                }
            }
        }
        if (!world_.catalog().recipes.empty()) {
            const MoveKind* crafting = session_.language().moves().withPurpose(Purpose::followsARecipe);
            Offers::offerAll(world_, session_.player(), std::span(&crafting, 1), [&](const Move& move) {
                return tryMove(table_.firstCraft_ + move.recipe.index(), move);
            });
        }
    }

private:
    void tryStep(std::size_t action) {
        const Undoing undoing(world_);
        mask_[action] = trials_.play(table_.actions_[action].step);
    }

    bool tryMove(std::size_t action, const Move& move) {
        const Undoing undoing(world_);
        return mask_[action] = trials_.play(move);
    }

    void tryOnOwn(std::uint32_t index, const Sight::Candidate& own) {
        const Action& action = table_.actions_[index];
        const Sight::Meaning* object = action.object ? sight_.find(action.object) : nullptr;
        if (action.object && object == nullptr) {
            return;
        }
        if (action.kind == nullptr || own.isInDoubt ||
            (object != nullptr && (!object->thing || object->isAName))) {
            return tryStep(index);
        }
        tryMove(index, {.kind = action.kind,
                        .stack = own.spot.slot,
                        .entity = object != nullptr ? object->thing : EntityId()});
    }

    void tryOnOther(std::uint32_t index, const Sight::Meaning& meaning) {
        const Action& action = table_.actions_[index];
        if (action.kind == nullptr || meaning.isAName) {
            return tryStep(index);
        }
        if (action.kind->purpose == Purpose::fetches) {
            const Spot spot = meaning.other.spot;
            const bool isPlain = meaning.other.isMeant && !meaning.other.isInDoubt &&
                                 (!meaning.thing || meaning.thing == spot.lying);
            if (isPlain) {
                tryMove(index, {.kind = action.kind, .stack = spot.slot, .entity = spot.lying});
            } else {
                tryStep(index);
            }
            return;
        }
        if (!meaning.thing) {
            return tryStep(index);
        }
        if (action.kind->purpose != Purpose::opens || action.closes != world_[meaning.thing].isClosed()) {
            tryMove(index, {.kind = action.kind, .entity = meaning.thing});
        }
    }

    const ActionTable& table_;
    Session& session_;
    World& world_;
    const Sight& sight_;
    std::span<bool> mask_;
    Trials trials_;
};

ActionTable::ActionTable(const CensusOfTasks& census, const Session& anyTask) {
    Builder(*this, census, anyTask).build();
}

void ActionTable::fillMask(Session& session, const Sight& sight, std::span<bool> mask) const {
    std::ranges::fill(mask, false);
    if (session.player()) {
        Masker(*this, session, sight, mask).fill();
    }
}

}  // namespace satchel::core
